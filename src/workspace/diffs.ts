// Takes diffs, leaves withheld files' content out, and keeps them in the meeting's folder.
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Refusal } from "../rules/refusal.ts";
import type { Diff } from "../rules/workspace.ts";
import { gitReason, type Repo, tryGit } from "./git.ts";
import type { Withheld } from "./withheld.ts";

const MAX_CHARACTERS = 20_000_000;
const SECTION = "diff --git ";
/** A file is binary when this much of its start is, and not for one NUL, which could hide code. */
const BINARY = { characters: 8000, share: 0.1 };
const NOT_TEXT = /[^\P{Cc}\s]|\uFFFD/gu;
const SUBMODULE = /^(index .*|new file mode) 160000$/;

// With --text, a repository's attributes cannot pass a changed source file off as binary.
const FLAGS = [
  ...["--text", "--relative", "--find-renames", "--unified=3", "--no-color", "--submodule=short"],
  ...["--src-prefix=a/", "--dst-prefix=b/", "-O/dev/null"],
];

export interface DiffRequest {
  repo: Repo;
  /** The diff covers this folder of the working tree, and its paths are relative to it. */
  folder: string;
  /** Two commits; or one, to compare it with the working tree or, after `--cached`, the index. */
  revisions: string[];
  withheld: Withheld;
  env?: Record<string, string>;
  /** Files to leave out, as another diff has them. */
  shown?: string[];
}

export interface TakenDiff extends Pick<Diff, "files" | "withheld"> {
  text: string;
}

export async function takeDiff(request: DiffRequest): Promise<TakenDiff> {
  const sections = new Sections(request.withheld, new Set(request.shown));
  const overflow = new AbortController();
  const result = await tryGit(request.repo, ["diff", ...FLAGS, ...request.revisions, "--"], {
    cwd: request.folder,
    env: request.env,
    signal: overflow.signal,
    keep: 2000,
    onStdout(text) {
      sections.add(text);
      if (sections.characters > MAX_CHARACTERS) overflow.abort();
    },
  });
  if (overflow.signal.aborted) {
    throw new Refusal(
      "too-large",
      "The diff is over 20 million characters. Leave generated files out with --exclude.",
    );
  }
  if (result.code !== 0) throw new Refusal("conflict", `git diff failed: ${gitReason(result)}`);
  return sections.finish();
}

/** `name` is the file's name in the meeting's folder, such as `change.diff`. */
export async function keepDiff(
  meetingFolder: string,
  name: string,
  { text, files, withheld }: TakenDiff,
): Promise<Diff> {
  await mkdir(meetingFolder, { recursive: true, mode: 0o700 });
  await writeFile(join(meetingFolder, name), text, { flush: true });
  return { name, sha256: sha256(text), characters: text.length, files, withheld };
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

/** Reads git's output a line at a time, so that what is left out is never held in memory. */
class Sections {
  characters = 0;
  #kept: string[] = [];
  #files = new Set<string>();
  #omitted = new Set<string>();
  #partial = "";
  #header: string[] = [];
  #body: string[] = [];
  #bodySize = 0;
  #path = "";
  #state: "header" | "body" | "skipping" = "skipping";

  constructor(private withheld: Withheld, private shown: Set<string>) {}

  add(text: string): void {
    const lines = text.split("\n");
    lines[0] = this.#partial + lines[0];
    this.#partial = lines.pop()!;
    for (const line of lines) this.#addLine(line);
  }

  finish(): TakenDiff {
    this.#endSection();
    return { text: this.#kept.join(""), files: [...this.#files], withheld: [...this.#omitted] };
  }

  #addLine(line: string): void {
    if (line.startsWith(SECTION)) {
      this.#endSection();
      this.#state = "header";
    }
    if (this.#state === "header" && line.startsWith("@@")) this.#endHeader();
    if (this.#state === "header") this.#header.push(line);
    else if (this.#state === "body") this.#addToBody(line);
  }

  #addToBody(line: string): void {
    const atStart = this.#bodySize < BINARY.characters;
    this.#body.push(line);
    this.#bodySize += line.length + 1;
    this.characters += line.length + 1;
    if (atStart && this.#bodySize >= BINARY.characters) this.#omitIfBinary();
  }

  #omitIfBinary(): void {
    const start = this.#body.slice(1).join("\n").slice(0, BINARY.characters)
      .replaceAll("\n\\ No newline at end of file", "");
    if (!start.includes("\0") || start.match(NOT_TEXT)!.length < start.length * BINARY.share) {
      return;
    }
    this.characters -= this.#bodySize;
    this.#omitted.add(this.#path);
    this.#omit("Binary file: its content is not shown.");
  }

  #endHeader(): void {
    const paths = pathsOf(this.#header);
    this.#path = paths.at(-1)!;
    if (this.shown.has(this.#path)) {
      [this.#header, this.#state] = [[], "skipping"];
      return;
    }
    const secret = paths.filter(this.withheld);
    this.#files.add(this.#path);
    if (this.#header.some((line) => SUBMODULE.test(line))) this.#omitted.add(`${this.#path}/`);
    this.#header = this.#header.map(readable);
    this.#state = "body";
    if (!secret.length) return;
    for (const path of secret) this.#omitted.add(path);
    this.#omit("Withheld by the owner: its content is not shown.");
  }

  /** The `index` line goes too, as a short secret can be guessed from its hash. */
  #omit(note: string): void {
    this.#header = this.#header.filter((line) => !/^(index|---|\+\+\+) /.test(line));
    this.#body = [note];
    this.#state = "skipping";
  }

  #endSection(): void {
    if (this.#state === "header") this.#endHeader();
    if (this.#state === "body" && this.#bodySize < BINARY.characters) this.#omitIfBinary();
    const text = [...this.#header, ...this.#body, ""].join("\n").replaceAll("\0", "␀");
    if (this.#header.length) this.#kept.push(text);
    [this.#header, this.#body, this.#bodySize] = [[], [], 0];
  }
}

/** A section's path; for a rename, the old one and then the new. */
function pathsOf(header: string[]): string[] {
  const renamed = header.flatMap((line) =>
    line.match(/^(?:rename|copy) (?:from|to) (.*)/)?.[1] ?? []
  );
  if (renamed.length) return renamed.map(unquote);
  const twice = header[0].slice(SECTION.length);
  return [unquote(twice.slice(0, (twice.length - 1) / 2)).slice("a/".length)];
}

const ESCAPES: Record<string, string> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** Git writes the bytes of a name beyond ASCII in octal, which a model would copy into findings. */
const readable = (line: string): string =>
  line.replace(/\\\\|(?:\\[23][0-7]{2})+/g, (run) => run === "\\\\" ? run : unquote(`"${run}"`));

function unquote(name: string): string {
  if (!name.startsWith('"')) return name;
  const bytes = name.slice(1, -1).replace(
    /\\([0-7]{3}|.)/g,
    (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : ESCAPES[code] ?? code,
  );
  return Buffer.from(bytes, "latin1").toString();
}
