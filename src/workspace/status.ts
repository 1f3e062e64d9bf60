// Uncommitted work as the owner's git sees it. Moot's git runs no filter, so to it a filtered file
// differs from what is stored even when nobody has changed it.
import { createHash } from "node:crypto";
import { constants } from "node:fs";
import { lstat } from "node:fs/promises";
import { join } from "node:path";
import { type FilterKind, filterKinds } from "./filters.ts";
import { git, type GitOptions, type Repo, splitNames } from "./git.ts";
import { outputStripper } from "./notebooks.ts";
import { openFile, readBytes } from "./open_file.ts";
import { relativePath } from "./paths.ts";

/** Modified, staged, deleted and untracked paths, relative to the folder. A new repository ends in a slash. */
export async function changedPaths(repo: Repo, folder: string = repo.root): Promise<string[]> {
  const status = [
    "status",
    "--porcelain",
    "-z",
    "--untracked-files=all",
    "--no-renames",
    "--",
    ".",
  ];
  const rows = splitNames(await git(repo, status, { cwd: folder }));
  const modified = rows.filter((row) => row.startsWith(" M ")).map((row) => row.slice(3));
  const same = await unchangedUnderFilter(repo, modified);
  return rows.map((row) => row.slice(3)).filter((path) => !same.has(path))
    .map((path) => relativePath(folder, join(repo.root, path)) + (path.endsWith("/") ? "/" : ""));
}

/** The files that have conflicts, relative to the working tree. */
export async function unmergedPaths(repo: Repo, options?: GitOptions): Promise<string[]> {
  const entries = splitNames(await git(repo, ["ls-files", "--unmerged", "-z"], options));
  return [...new Set(entries.map((entry) => entry.slice(entry.indexOf("\t") + 1)))];
}

export const isDirty = async (repo: Repo): Promise<boolean> =>
  (await changedPaths(repo)).length > 0;

/** Of paths that git calls modified, relative to the working tree, those that only a filter makes so. */
export async function unchangedUnderFilter(repo: Repo, paths: string[]): Promise<Set<string>> {
  const same = new Set<string>();
  const kinds = await filterKinds(repo, repo.root, paths);
  if (!kinds.size) return same;
  const index = await indexEntries(repo);
  for (const [path, kind] of kinds) {
    const entry = index.get(path);
    if (entry && await matches(repo, path, kind, entry).catch(() => false)) same.add(path);
  }
  return same;
}

interface IndexEntry {
  executable: boolean;
  id: string;
  /** The file's time and size when git last put it through the filter. */
  modifiedNs: bigint;
  size: bigint;
}

/** No other command prints the times that the index holds. An entry that reads otherwise counts as changed. */
const DEBUG_ENTRY =
  /100(644|755) (\w+) 0\t([^\0]*)\0 +ctime.*\n +mtime: (\d+):(\d+)\n.*\n.*\n +size: (\d+)/g;

async function indexEntries(repo: Repo): Promise<Map<string, IndexEntry>> {
  const listing = await git(repo, ["ls-files", "--stage", "--debug", "-z"]);
  return new Map(
    listing.matchAll(DEBUG_ENTRY).map(([, mode, id, path, seconds, nanoseconds, size]) => [path, {
      executable: mode === "755",
      id,
      modifiedNs: BigInt(seconds) * 1_000_000_000n + BigInt(nanoseconds),
      size: BigInt(size),
    }]),
  );
}

async function matches(
  repo: Repo,
  path: string,
  kind: FilterKind,
  entry: IndexEntry,
): Promise<boolean> {
  const file = join(repo.root, path);
  const stats = await lstat(file, { bigint: true });
  if (entry.executable !== Boolean(stats.mode & 0o100n)) return false;
  // Git compares whole seconds, and so distrusts the entry of a file that was checked out just now.
  const untouched = stats.size === entry.size &&
    stats.mtimeNs / 1_000_000n === entry.modifiedNs / 1_000_000n &&
    entry.modifiedNs % 1_000_000_000n > 0n;
  if (untouched) return true;
  if (kind !== "lfs" && kind !== "notebook") return false;
  const stored = await git(
    repo,
    ["cat-file", "blob", entry.id],
    kind === "lfs" ? { keep: 1024 } : {},
  );
  if (kind === "lfs") {
    return stored.includes(`\nsize ${stats.size}\n`) &&
      stored.includes(`\noid sha256:${await sha256(file)}\n`);
  }
  const strip = await outputStripper(repo);
  const saved = strip(new TextDecoder().decode(await readBytes(file)));
  return saved !== null && saved === strip(stored);
}

async function sha256(path: string): Promise<string> {
  await using file = await openFile(path, constants.O_RDONLY);
  const hash = createHash("sha256");
  const buffer = new Uint8Array(1024 * 1024);
  for (
    let { bytesRead } = await file.read(buffer);
    bytesRead;
    { bytesRead } = await file.read(buffer)
  ) {
    hash.update(buffer.subarray(0, bytesRead));
  }
  return hash.digest("hex");
}
