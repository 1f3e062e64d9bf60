// Takes diffs, leaves withheld files' content out, and keeps them in the meeting's folder.
import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { measureText } from "../prompts/measure.ts";
import { advice, Refusal, remedy } from "../rules/core/refusal.ts";
import type { Diff } from "../rules/core/workspace.ts";
import { type ChangedFile, changedFiles, type Comparison, literalPaths } from "./diff_files.ts";
import { readingOf } from "./diff_pieces.ts";
import { type FileSection, Sections } from "./diff_stream.ts";
import { decodedChange, decryptedChange, notebookChange, type TextChange } from "./diff_text.ts";
import { disguisedFiles } from "./disguised.ts";
import { type FilterKind, filterKinds } from "./filters.ts";
import { gitReason, tryGit } from "./git.ts";
import type { Withheld } from "./withheld.ts";

const MAX_CHARACTERS = 20_000_000;
/** With the files that are kept and not sent. */
const MAX_KEPT_CHARACTERS = 100_000_000;
const LARGEST_NAMED = 3;
const MAX_FILE_MB = 100;
const SUBMODULE = /^(index .*|new file mode) 160000$/;
const LFS_POINTER = /^[+-]oid sha256:[0-9a-f]{64}$/;
const NOTES = {
  withheld: "Withheld by the owner: its content is not shown.",
  binary: "Binary file: its content is not shown.",
  lfs: "Git LFS file: its content is not shown.",
  notebook: "Not a valid notebook, so its outputs cannot be left out: its content is not shown.",
};

// With --text, a repository's attributes cannot pass a changed source file off as binary.
const FLAGS = [
  ...["--text", "--relative", "--find-renames", "--unified=3", "--no-color", "--submodule=short"],
  ...["--src-prefix=a/", "--dst-prefix=b/", "-O/dev/null"],
];

export interface DiffRequest extends Comparison {
  withheld: Withheld;
  /** The encrypted files that the owner wants sent. */
  included?(path: string): boolean;
  /** Files to leave out, as another diff has them. */
  shown?: string[];
  /** Whether a changed file belongs in the diff. Renames from those that do not are still found. */
  wanted?(path: string): boolean;
  /** For a change under review: why each of these files is skipped, if it is. */
  skipReasons?(paths: string[]): Promise<Map<string, string>>;
}

export interface TakenDiff extends Pick<Diff, "files" | "withheld"> {
  text: string;
  /** For a change under review: each skipped file, with the reason. */
  skipped?: [string, string][];
}

/** What is known of the changed files before any is read. */
interface Plan {
  request: DiffRequest;
  files: Map<string, ChangedFile>;
  kinds: Map<string, FilterKind>;
  reasons: Map<string, string>;
}

export async function takeDiff(request: DiffRequest): Promise<TakenDiff> {
  const files = await changedFiles(request);
  const paths = [...files.keys()];
  const unwanted = paths.filter((path) => request.wanted?.(path) === false);
  const shown = new Set([...request.shown ?? [], ...unwanted]);
  if (paths.every((path) => shown.has(path))) return { text: "", files: [], withheld: [] };
  const [kinds, reasons = new Map<string, string>()] = await Promise.all([
    filterKinds(request.repo, request.folder, paths),
    request.skipReasons?.(paths),
  ]);
  const plan = { request, files, kinds, reasons };
  const large = paths.filter((path) => megabytes(files.get(path)) > MAX_FILE_MB);
  for (const path of large) {
    if (shown.has(path) || isWithheld(plan, path) || plan.kinds.get(path) === "lfs") continue;
    const size = Math.round(megabytes(files.get(path)));
    throw tooLarge(`${path} has ${size} MB, and a changed file may have ${MAX_FILE_MB}.`, path);
  }
  const sections = [...await readSections(plan, shown, large), ...large.map(bareSection)];
  for (const path of disguisedFiles(sections, reasons)) reasons.delete(path);
  const parts: TakenDiff[] = [];
  const skipped = new Map<string, string>();
  let characters = 0;
  for (const section of sections.filter(({ path }) => !shown.has(path))) {
    const part = await present(plan, section);
    const reason = !part.withheld.length && skipReason(plan, section);
    if (reason) skipped.set(section.path, reason);
    else characters += part.text.length;
    if (characters > MAX_CHARACTERS) throw overflowed(plan);
    parts.push(part);
  }
  return {
    text: parts.map((part) => part.text).join(""),
    files: [...new Set(parts.flatMap((part) => part.files))],
    withheld: [...new Set(parts.flatMap((part) => part.withheld))],
    ...request.skipReasons && { skipped: [...skipped] },
  };
}

/** Moving a file into a skipped folder does not hide it. */
const skipReason = ({ reasons }: Plan, { path, oldPath }: FileSection): string | undefined =>
  reasons.has(oldPath) ? reasons.get(path) : undefined;

const megabytes = (file?: ChangedFile): number =>
  Math.max(file?.before?.size ?? 0, file?.after?.size ?? 0) / 1_000_000;

const isWithheld = ({ request, kinds }: Plan, path: string): boolean =>
  request.withheld(path) || (kinds.get(path) === "encrypted" && !request.included?.(path));

/** Git reads none of the `large` files. */
async function readSections(
  plan: Plan,
  shown: Set<string>,
  large: string[],
): Promise<FileSection[]> {
  const { repo, folder, revisions, env } = plan.request;
  const sections = new Sections(({ path, oldPath }) =>
    !shown.has(path) &&
    [path, oldPath].every((one) =>
      !isWithheld(plan, one) && (plan.kinds.get(one) ?? "other") === "other"
    ), (section) => !!skipReason(plan, section));
  const tooMuchToRead = () => sections.characters - sections.skippedCharacters > MAX_CHARACTERS;
  const overflow = new AbortController();
  const skipped = large.map((path) => `:(exclude,literal)${path}`);
  const pathspecs = [...literalPaths(plan.request), ...skipped];
  const result = await tryGit(repo, ["diff", ...FLAGS, ...revisions, "--", ...pathspecs], {
    cwd: folder,
    env,
    signal: overflow.signal,
    keep: 2000,
    onStdout(text) {
      sections.add(text);
      if (tooMuchToRead() || sections.characters > MAX_KEPT_CHARACTERS) overflow.abort();
    },
  });
  if (tooMuchToRead()) throw overflowed(plan);
  if (overflow.signal.aborted) {
    const [path] = largestFiles(plan);
    const problem = "With its skipped files, the diff is over 100 million characters.";
    throw tooLarge(`${problem} Its largest file is ${path}.`, path);
  }
  if (result.code !== 0) throw new Refusal("conflict", `git diff failed: ${gitReason(result)}`);
  return sections.finish();
}

function bareSection(path: string): FileSection {
  const names = ["a", "b"].map((side) => `${side}/${path}`)
    .map((name) => /[\p{Cc}"\\]/u.test(name) ? JSON.stringify(name) : name);
  return { path, oldPath: path, header: [`diff --git ${names.join(" ")}`], hunks: null };
}

const largestFiles = (plan: Plan): string[] =>
  [...plan.files]
    .filter(([path]) => !isWithheld(plan, path) && plan.kinds.get(path) !== "lfs")
    .sort(([, a], [, b]) => megabytes(b) - megabytes(a)).map(([path]) => path);

function overflowed(plan: Plan): Refusal {
  const paths = largestFiles(plan).filter((path) => !plan.reasons.has(path));
  const named = paths.slice(0, LARGEST_NAMED)
    .map((path) => `${path} (${megabytes(plan.files.get(path)).toFixed(1)} MB)`);
  const problem = `The diff is over 20 million characters. Its largest files: ${named.join(", ")}.`;
  if (!plan.request.skipReasons) return tooLarge(problem, paths[0]);
  const skip = remedy("set", `--skip ${shellWord(paths[0])}`, "skip");
  return new Refusal("too-large", advice`${problem} Leave files unread with ${skip}.`);
}

const shellWord = (path: string): string =>
  /^\w[\w./-]*$/.test(path) ? path : `'./${path.replaceAll("'", "'\\''")}'`;

function tooLarge(problem: string, path: string): Refusal {
  const exclude = remedy("set", `--exclude ${shellWord(path)}`, "exclude");
  const how = advice`Leave it out with ${exclude} or, if it is untracked, have git ignore it.`;
  return new Refusal("too-large", advice`${problem} ${how}`);
}

/** One file's part of the diff, as members are shown it. */
async function present(plan: Plan, section: FileSection): Promise<TakenDiff> {
  const { path, oldPath, header, hunks } = section;
  const part = (lines: string[], withheld: string[]): TakenDiff => ({
    text: `${lines.join("\n").replaceAll("\0", "␀")}\n`,
    files: [path],
    withheld,
  });
  // The `index` line goes too, as a short secret can be guessed from its hash.
  const bare = header.filter((line) => !/^(index|---|\+\+\+) /.test(line));
  const secret = [oldPath, path].filter((one) => isWithheld(plan, one));
  if (secret.length) return part([...bare, NOTES.withheld], [...new Set([...secret, path])]);
  const kind = [path, oldPath].map((one) => plan.kinds.get(one)).find((one) =>
    one && one !== "other"
  );
  if (kind === "lfs") return part([...bare, NOTES.lfs], [path]);
  const change = await textChange(plan, section, kind);
  if (change) {
    const names = change.hunks.length ? header.filter((line) => /^(---|\+\+\+) /.test(line)) : [];
    return part([...bare, change.note, ...names, ...change.hunks], []);
  }
  if (!hunks) return part([...bare, kind === "notebook" ? NOTES.notebook : NOTES.binary], [path]);
  if (header.some((line) => SUBMODULE.test(line))) return part([...header, ...hunks], [`${path}/`]);
  const pointer = hunks.length < 10 && hunks.some((line) => LFS_POINTER.test(line));
  return part([...header, ...hunks], pointer ? [path] : []);
}

/** Null where git's own hunks serve, or nothing does. */
async function textChange(
  { request: { repo, folder, revisions }, files }: Plan,
  { path, oldPath, hunks }: FileSection,
  kind?: FilterKind,
): Promise<TextChange | null> {
  const file = {
    before: files.get(oldPath)?.before ?? null,
    after: files.get(path)?.after ?? null,
  };
  if (kind === "notebook") return await notebookChange(repo, file);
  if (kind === "encrypted") {
    return revisions.length === 1 ? await decryptedChange(join(folder, path)) : null;
  }
  if (hunks && !hunks.some((line) => /[\0\uFFFD]/.test(line))) return null;
  return await decodedChange(repo, file, hunks?.some((line) => line.includes("\r")) ?? true);
}

export type DiffFacts = Omit<Diff, "name" | "sha256">;

export function factsOf({ text, files, withheld, skipped }: TakenDiff): DiffFacts {
  const reading = skipped ? readingOf(text, files, new Map(skipped)) : { size: measureText(text) };
  return { characters: text.length, files, withheld, ...reading };
}

/** `name` is the file's name in the meeting's folder, such as `change.diff`. */
export async function keepDiff(
  meetingFolder: string,
  name: string,
  taken: TakenDiff,
): Promise<Diff> {
  await mkdir(meetingFolder, { recursive: true, mode: 0o700 });
  await writeFile(join(meetingFolder, name), taken.text, { flush: true });
  return { name, sha256: sha256(taken.text), ...factsOf(taken) };
}

export async function readDiff(meetingFolder: string, diff: Diff): Promise<string> {
  const text = await readFile(join(meetingFolder, diff.name), "utf8").catch(() => "");
  if (sha256(text) === diff.sha256) return text;
  throw new Refusal(
    "conflict",
    `The kept ${diff.name} is missing or altered. Start a new meeting.`,
  );
}

const sha256 = (text: string): string => createHash("sha256").update(text).digest("hex");
