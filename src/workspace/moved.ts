// A withheld file stays withheld under a new name, whether git was told of the move or not.
import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readBytes } from "./files.ts";
import { findRepo, type Repo, splitNames, tryGit } from "./git.ts";
import { type PathRules, type Withheld, withheldBy } from "./withheld.ts";

const COMMITS = 200;
const SEARCH_MS = 3000;
const MOST_BYTES = 1_000_000;
/** So that deleting a large excluded folder does not have all of it read. */
const MOST_GONE = 200;
const STAGED_FILE = /\d+ (?<blob>\w+) \d\t(?<path>[^\0]+)/g;
const RAW_CHANGE = /:\d+ \d+ (?<blob>\w+) \w+ (?<change>[AD])\0(?<path>[^\0]+)/g;
const COMMIT_START = "\0\0";

interface Moves {
  /** The blobs of withheld files that are no longer where they were. */
  gone: Set<string>;
  /** The files that appeared with or after their going. */
  arrived: Set<string>;
}

async function findMoves(repo: Repo, folder: string, withheld: Withheld): Promise<Moves> {
  const ask = async (...args: string[]) =>
    (await tryGit(repo, args, { cwd: folder, signal: AbortSignal.timeout(SEARCH_MS) })).stdout;
  const raw = ["--raw", "--no-abbrev", "-z", "--relative", "--no-renames"];
  const [index, staged, history] = await Promise.all([
    ask("ls-files", "--stage", "-z"),
    ask("diff", "--cached", ...raw),
    // A first commit lists every file, and can have moved none.
    ask("log", `--max-count=${COMMITS}`, "--min-parents=1", "--format=%x00", ...raw),
  ]);
  const moves: Moves = { gone: new Set(), arrived: new Set() };
  const note = ({ blob, path }: Record<string, string>) => {
    if (withheld(path) && !existsSync(join(folder, path))) moves.gone.add(blob);
  };
  for (const { groups = {} } of index.matchAll(STAGED_FILE)) note(groups);
  const added: string[] = [];
  let counted = 0;
  // Newest first, so `added` holds what this commit and the later ones added.
  for (const commit of [staged, ...history.split(COMMIT_START)]) {
    for (const { groups = {} } of commit.matchAll(RAW_CHANGE)) {
      if (groups.change === "A") added.push(groups.path);
      else note(groups);
    }
    if (moves.gone.size === counted) continue;
    counted = moves.gone.size;
    for (const path of added.splice(0)) moves.arrived.add(path);
  }
  if (!moves.gone.size) return moves;
  const untracked = splitNames(await ask("ls-files", "--others", "--exclude-standard", "-z"));
  return { ...moves, arrived: new Set([...moves.arrived, ...untracked]) };
}

const linesOf = (text: string): string[] =>
  text.split("\n").map((line) => line.trim()).filter(Boolean);

const lengthOf = (lines: string[]): number => lines.reduce((sum, { length }) => sum + length, 0);

/** The rules, with an exclusion for each file that holds most of a withheld file that has gone. */
export async function withMovedFiles<Rules extends PathRules>(
  folder: string,
  rules: Rules,
): Promise<Rules> {
  const repo = await findRepo(folder);
  if (!repo) return rules;
  const withheld = withheldBy(rules);
  const { gone, arrived } = await findMoves(repo, folder, withheld);
  if (!gone.size) return rules;
  const former: string[][] = [];
  for (const blob of [...gone].slice(0, MOST_GONE)) {
    const { stdout } = await tryGit(repo, ["cat-file", "blob", blob], { keep: MOST_BYTES });
    former.push(linesOf(stdout));
  }
  const moved: string[] = [];
  for (const path of [...arrived].filter((path) => !withheld(path))) {
    const bytes = await readBytes(join(folder, path), MOST_BYTES).catch(() => new Uint8Array());
    const lines = new Set(linesOf(Buffer.from(bytes).toString()));
    const holdsMostOf = (old: string[]) =>
      2 * lengthOf(old.filter((line) => lines.has(line))) > lengthOf(old);
    if (former.some(holdsMostOf)) moved.push(`/${path}`);
  }
  return { ...rules, exclude: [...rules.exclude, ...moved] };
}
