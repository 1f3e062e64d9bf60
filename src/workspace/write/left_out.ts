// What the implementer wrote and git does not commit: ignored files, installs and submodules.
import { existsSync, lstatSync, readdirSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { git, type Repo, splitNames } from "../git.ts";
import { realLocation } from "../paths.ts";
import { removeTree, submodulesOf } from "./checkout.ts";
import type { DraftCheckout } from "./draft.ts";

/** Running a project's tests writes these, and nobody wants them back. */
const CACHE =
  /(^|\/)(\.git|__pycache__|\.(pytest|mypy|ruff)_cache|\.cc-writes|node_modules\/\.(cache|vite|vite-temp|vitest))(\/|$)/;
/** Past this many files, as after a build, their folders are named instead. */
const NAMED_SINGLY = 50;

/** A sandbox that is killed leaves the empty, read-only files that it had mounted over. */
export function isMountPoint(path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats?.isFile() === true && stats.size === 0 && (stats.mode & 0o222) === 0;
}

/** Call it once everything else is staged. Paths are relative to the checkout. */
export async function findLeftOut(
  { checkout, dependencies, copiedAt }: DraftCheckout,
): Promise<string[]> {
  const copies = [...new Set([...dependencies, ...await submodulesOf(checkout)])];
  const untracked = await listUntracked(checkout, copies, []);
  const ignored = untracked.length > NAMED_SINGLY
    ? await listUntracked(checkout, copies, ["--directory", "--no-empty-directory"])
    : untracked;
  const changed = copiedAt === undefined ? [] : copies.flatMap((copy) => {
    const files = writtenSince(checkout.root, copy, copiedAt);
    return files.length > NAMED_SINGLY ? [`${copy}/`] : files;
  });
  return [...ignored, ...changed].sort();
}

async function listUntracked(checkout: Repo, copies: string[], flags: string[]): Promise<string[]> {
  const others = copies.map((path) => `:(exclude,literal)${path}`);
  const listing = await git(checkout, ["ls-files", "--others", "-z", ...flags, "--", ...others]);
  return splitNames(listing)
    .filter((path) => !CACHE.test(path) && !isMountPoint(join(checkout.root, path)));
}

/** Goes by times, as git must not run inside a submodule. A copy keeps the owner's times. */
function writtenSince(root: string, path: string, time: number): string[] {
  const place = join(root, path);
  const stats = CACHE.test(path) ? undefined : lstatSync(place, { throwIfNoEntry: false });
  if (!stats) return [];
  if (stats.isDirectory()) {
    return readdirSync(place).flatMap((name) => writtenSince(root, `${path}/${name}`, time));
  }
  const modified = stats.mtime.getTime();
  return modified > time && modified <= Date.now() + 1 && !isMountPoint(place) ? [path] : [];
}

/** Moves the paths from a checkout that is about to go. Returns whether any was still there. */
export async function keepLeftOut(checkout: Repo, paths: string[], to: string): Promise<boolean> {
  for (const path of paths.map((each) => each.replace(/\/$/, ""))) {
    const source = join(checkout.root, path);
    const target = join(to, path);
    // A later, unfinished draft may have removed it, or put a link above it.
    if (!existsSync(source) || realLocation(dirname(source)) !== dirname(source)) continue;
    await mkdir(dirname(target), { recursive: true, mode: 0o700 });
    await removeTree(target);
    await rename(source, target);
  }
  return existsSync(to);
}
