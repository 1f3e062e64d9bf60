// The files as they were reviewed, and the look-up of quotes in them. The owner may go on editing.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { lineAt, locateQuote } from "../rules/quotes.ts";
import type { Lookup, WorkspaceFacts } from "../rules/workspace.ts";
import { locate, type Reach, readText } from "./files.ts";
import { findRepo, tryGit } from "./git.ts";
import { relativePath } from "./paths.ts";
import type { FileQuote } from "./workspace.ts";

const SNAPSHOT = "reviewed.json.gz";
const KEPT = { files: 5000, fileBytes: 1_000_000, characters: 20_000_000 };
const CONTEXT_LINES = 3;
const EXCERPT = { lines: 40, lineCharacters: 400 };
const NOT_FOUND: Lookup = { evidence: "not-found", line: null };

/** Keeps the text of files that no commit holds. A deleted or unreadable one is kept as empty. */
export async function keepReviewed(
  meetingFolder: string,
  reach: Reach,
  paths: string[],
): Promise<void> {
  const kept: [string, string][] = [];
  let characters = 0;
  for (const path of paths.slice(0, KEPT.files)) {
    const text = characters < KEPT.characters ? await liveText(reach, path, KEPT.fileBytes) : "";
    characters += text.length;
    kept.push([path, text]);
  }
  await mkdir(meetingFolder, { recursive: true, mode: 0o700 });
  await writeFile(join(meetingFolder, SNAPSHOT), await promisify(gzip)(JSON.stringify(kept)));
}

async function liveText(reach: Reach, path: string, limit?: number): Promise<string> {
  try {
    return await readText(locate(reach, path), limit);
  } catch {
    return "";
  }
}

/** Gives a file's texts that members may have read, the one under review first. */
export type Versions = (path: string) => Promise<string[]>;

export const liveVersions =
  (reach: Reach): Versions => async (path) => [await liveText(reach, path)];

export async function reviewedVersions(
  meetingFolder: string,
  facts: WorkspaceFacts,
  reach: Reach,
): Promise<Versions> {
  const packed = await readFile(join(meetingFolder, SNAPSHOT)).catch(() => null);
  const kept = new Map<string, string>(packed && JSON.parse(`${await promisify(gunzip)(packed)}`));
  const repo = await findRepo(facts.path);
  const committed = async (path: string): Promise<string> => {
    if (!repo || !facts.head) return "";
    const blob = ["cat-file", "blob", `${facts.head}:./${path}`];
    const { stdout } = await tryGit(repo, blob, { cwd: facts.path });
    return stdout.slice(0, 8000).includes("\0") ? "" : stdout;
  };
  return async (path) => [
    ...facts.change?.base || !kept.has(path) ? [await committed(path)] : [],
    kept.get(path) ?? "",
    await liveText(reach, path),
  ];
}

export async function lookUpAll(
  quotes: FileQuote[],
  reach: Reach,
  versions: Versions,
): Promise<Lookup[]> {
  const texts = new Map<string, string[]>();
  for (const file of new Set(quotes.map((quote) => quote.file))) {
    const path = readablePath(reach, file);
    texts.set(file, path ? [...new Set(await versions(path))] : []);
  }
  return quotes.map(({ file, line, quote }) => {
    // Lines copied from a diff come with its plus signs.
    const wordings = new Set([quote, quote.replace(/^\+/gm, "")]);
    const found = texts.get(file)!.flatMap((text) =>
      [...wordings].flatMap((wording) => lookUp(text, wording, line) ?? [])
    );
    return found[0] ?? NOT_FOUND;
  });
}

function readablePath(reach: Reach, file: string): string | null {
  try {
    return relativePath(reach.folder, locate({ ...reach, others: [] }, file));
  } catch {
    return null;
  }
}

/** Of several places, takes the one nearest to the line that was claimed. */
function lookUp(text: string, quote: string, claimed: number | null): Lookup | null {
  let [offset, line] = [0, 1];
  const advance = (to: number): number => {
    line += lineAt(text.slice(offset, to), to - offset) - 1;
    offset = to;
    return line;
  };
  const places = locateQuote(text, quote, Infinity).map(({ start, end }) => {
    const [first, last] = [advance(start), advance(end)];
    const distance = claimed === null ? 0 : Math.max(first - claimed, claimed - last, 0);
    return { first, last, distance };
  });
  if (!places.length) return null;
  const { first, last, distance } = places.reduce((a, b) => b.distance < a.distance ? b : a);
  const firstLine = Math.max(first - CONTEXT_LINES, 1);
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/)
    .slice(firstLine - 1, last + CONTEXT_LINES).slice(0, EXCERPT.lines)
    .map((one) =>
      one.length > EXCERPT.lineCharacters ? `${one.slice(0, EXCERPT.lineCharacters)}…` : one
    );
  const excerpt = { firstLine, text: lines.join("\n") };
  return { evidence: distance ? "moved" : "verified", line: first, excerpt };
}
