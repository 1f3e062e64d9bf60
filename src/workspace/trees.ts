// Makes git trees from files, by way of an index of its own.
import { lstatSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { git, type GitOptions, type Repo } from "./git.ts";
import { realLocation } from "./paths.ts";
import { removeTree } from "./write/checkout.ts";

export async function temporaryFolder(): Promise<AsyncDisposable & { path: string }> {
  const path = realLocation(await mkdtemp(join(tmpdir(), "moot-tree-")));
  return { path, [Symbol.asyncDispose]: () => removeTree(path) };
}

/** A file or a link, as git would store it: nothing behind a linked folder counts. */
export function storable(path: string): boolean {
  try {
    const stats = lstatSync(path);
    return (stats.isFile() || stats.isSymbolicLink()) &&
      realLocation(dirname(path)) === dirname(path);
  } catch {
    return false;
  }
}

/** Makes the paths in an index what they are in the working tree, and returns the index's tree. */
export async function stagePaths(
  repo: Repo,
  paths: string[],
  options: Pick<GitOptions, "env">,
): Promise<string> {
  const { gone = [], present = [] } = Object.groupBy(
    paths,
    (path) => storable(join(repo.root, path)) ? "present" : "gone",
  );
  const update = (flags: string[], names: string[]) =>
    git(repo, ["update-index", ...flags, "-z", "--stdin"], {
      ...options,
      stdin: names.map((name) => `${name}\0`).join(""),
    });
  if (gone.length) await update(["--force-remove"], gone);
  if (present.length) await update(["--add", "--replace"], present);
  return (await git(repo, ["write-tree"], options)).trim();
}

/** The tree of `start`, with the paths as they are in the working tree. */
export async function treeWith(repo: Repo, start: string | null, paths: string[]): Promise<string> {
  await using scratch = await temporaryFolder();
  const env = { GIT_INDEX_FILE: join(scratch.path, "index") };
  await git(repo, ["read-tree", start ?? "--empty"], { env });
  return await stagePaths(repo, paths, { env });
}
