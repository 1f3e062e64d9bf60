// Gives a checkout its own copy of what the owner has installed, so that it works offline.
import { Buffer, isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { git, type Repo, splitNames } from "../git.ts";
import { realLocation } from "../paths.ts";
import { removeTree, submodulesOf } from "./checkout.ts";
import {
  type FolderMove,
  mayNameItsFolder,
  retargetFile,
  retargetLink,
  snapshotOverride,
} from "./retarget.ts";

const INSTALLED =
  /(^|\/)(node_modules|bower_components|vendor(\/bundle)?|deps|Pods|\.bundle|[^/]+\.egg-info|\.yarn(\/[^/]+)?|\.pnp\.[\w.]+)$/;
/** A submodule's link to the owner's repository, and caches of results for the owner's code. */
const LEFT_BEHIND = /\/\.git$|\/node_modules\/\.(cache|vite|vitest)$/;
/** A larger file in a `bin` folder is a program, not a launcher script. */
const MAX_LAUNCHER_BYTES = 200_000;

/** Untracked installs and the contents of submodules, relative to the working tree. */
export async function findDependencies(owner: Repo): Promise<string[]> {
  const untracked = splitNames(await git(owner, ["ls-files", "--others", "--directory", "-z"]));
  const installed = untracked.map((path) => path.replace(/\/$/, ""))
    .filter((path) => INSTALLED.test(path) || isVirtualEnvironment(join(owner.root, path)));
  return [...installed, ...await submodulesOf(owner)]
    .filter((path) => existsSync(join(owner.root, path)));
}

export const isInstalled = (dependencies: string[], path: string): boolean =>
  dependencies.some((one) => `${path}/`.startsWith(`${one}/`));

export const isVirtualEnvironment = (folder: string): boolean =>
  existsSync(join(folder, "pyvenv.cfg"));

/** When an earlier copy began and ended. A file untouched on both sides since then is kept. */
export interface Copied {
  began: number;
  ended: number;
}

interface Copying extends FolderMove {
  earlier: Copied | null;
  signal?: AbortSignal;
}

/**
 * Makes each path in the checkout equal to the owner's. These are true copies, which share their
 * blocks on file systems that can: a link of either kind would let a write through to the owner's.
 */
export async function copyDependencies(paths: string[], copying: Copying): Promise<Copied> {
  const began = Date.now();
  for (const path of paths) {
    const [source, target] = [copying.from, copying.to].map((root) => join(root, path));
    // The candidate may have removed the folder above, or put a link there.
    const above = dirname(target);
    if (!existsSync(above) || realLocation(above) !== above) continue;
    await mirror(source, target, await Deno.stat(source), await infoOf(target), copying);
  }
  return { began, ended: Date.now() };
}

const infoOf = (path: string) => Deno.lstat(path).catch(() => null);

async function mirror(
  source: string,
  target: string,
  info: Deno.FileInfo,
  old: Deno.FileInfo | null,
  copying: Copying,
): Promise<void> {
  if (copying.signal?.aborted) return;
  if (info.isDirectory && old?.isDirectory) return await mirrorFolder(source, target, copying);
  if (old && isUntouched(info, old, copying.earlier)) return;
  if (old) await removeTree(target);
  if (info.isDirectory) {
    await Deno.mkdir(target);
    await mirrorFolder(source, target, copying);
  } else if (info.isSymlink) {
    await Deno.symlink(retargetLink(source, await Deno.readLink(source), copying), target);
  } else if (info.isFile) await copyFile(source, target, info, copying);
}

async function mirrorFolder(source: string, target: string, copying: Copying): Promise<void> {
  const [all, present] = await Promise.all([readdir(source), readdir(target)]);
  const wanted = new Set(all.filter((name) => !LEFT_BEHIND.test(`${source}/${name}`)));
  const extra = present.filter((name) => !wanted.has(name));
  await Promise.all(extra.map((name) => removeTree(join(target, name))));
  await Promise.all([...wanted].map(async (name) => {
    const from = join(source, name);
    const to = join(target, name);
    const [info, old] = await Promise.all([infoOf(from), present.length ? infoOf(to) : null]);
    if (info) await mirror(from, to, info, old, copying);
  }));
}

/** A program can set a file's modification time, but not its change time, which is in whole seconds. */
const unchangedSince = (info: Deno.FileInfo, time: number): boolean =>
  Number(info.ctime) + 1000 < time;

function isUntouched(info: Deno.FileInfo, old: Deno.FileInfo, earlier: Copied | null): boolean {
  return earlier !== null && info.isFile && old.isFile && info.size === old.size &&
    Math.abs(Number(info.mtime) - Number(old.mtime)) <= 1 &&
    unchangedSince(info, earlier.began) && unchangedSince(old, earlier.ended);
}

async function copyFile(source: string, target: string, info: Deno.FileInfo, move: FolderMove) {
  await Deno.copyFile(source, target);
  if (info.size < MAX_LAUNCHER_BYTES && mayNameItsFolder(source)) {
    if (await rewrite(source, target, info, move)) return;
  }
  // Python would compile every module again if its time changed.
  if (info.mtime) await Deno.utime(target, info.atime ?? info.mtime, info.mtime);
}

/** Returns whether the copy had to differ from its source. */
async function rewrite(source: string, target: string, info: Deno.FileInfo, move: FolderMove) {
  const bytes = await Deno.readFile(source);
  if (!isUtf8(bytes)) return false;
  const text = Buffer.from(bytes).toString();
  const override = source.endsWith(".dist-info/direct_url.json") && snapshotOverride(text, move);
  if (override) {
    const path = join(dirname(target), `../moot-${basename(dirname(target))}.pth`);
    await Deno.writeTextFile(path, override, { createNew: true });
  }
  const moved = retargetFile(source, text, move);
  if (moved === text) return false;
  await Deno.remove(target);
  await Deno.writeTextFile(target, moved, { mode: info.mode ?? undefined });
  return true;
}
