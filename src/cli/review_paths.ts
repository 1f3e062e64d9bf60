// What `moot review`'s arguments name: a range, a folder to work in, or files.
import { existsSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { Refusal } from "../rules/core/refusal.ts";
import type { Context } from "./context.ts";

export interface Named {
  path: string;
  range?: string;
  files?: string[];
}

/** Two dots that are no part of a path, as they are in `../shop` or `app/[...slug]`. */
const isRange = (word: string): boolean =>
  word.includes("..") && !/^(\.?[\\/]|~|\.+$)|[\\/]\.\.|\.\.[\\/]|\[/.test(word);

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

function holds(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && !/^\.\.($|[\\/])/.test(way);
}

function repositoryOf(path: string): string | undefined {
  if (existsSync(join(path, ".git"))) return path;
  return path === dirname(path) ? undefined : repositoryOf(dirname(path));
}

/** The shell's own folder where it can be, so that other flags' patterns start there. */
function folderFor(files: string[]): string {
  const here = resolve();
  const root = repositoryOf(files[0]);
  if (root) return holds(root, here) && files.every((file) => holds(here, file)) ? here : root;
  let folder = dirname(files[0]);
  while (!files.every((file) => holds(folder, file)) && folder !== dirname(folder)) {
    folder = dirname(folder);
  }
  return folder;
}

/** In a hook, `git commit -a` and `git commit FILE` name an index of their own. */
export function indexOfHook({ remote }: Context): string | undefined {
  const index = Deno.env.get("GIT_INDEX_FILE");
  return index && !remote ? resolve(index) : undefined;
}

export function namedIn(
  context: Context,
  words: string[],
  flags: { path?: string; range?: string; playbook?: string },
): Named {
  const [range, another] = [
    ...words.filter(isRange),
    ...flags.range === undefined ? [] : [flags.range],
  ];
  if (another !== undefined) throw new Refusal("invalid", "Give one range to review, not two.");
  const files = words.filter((word) => !isRange(word)).map((word) => context.folder(word));
  if (!files.length) return { path: flags.path ?? ".", range };
  if (flags.path !== undefined) return { path: flags.path, range, files };
  // With MOOT_URL the paths are another machine's, and files need --path.
  if (files.length > 1 || !context.remote && !isFolder(files[0])) {
    return { path: folderFor(files), range, files };
  }
  const mayBeWhole = (flags.playbook ?? "changes") === "changes" && files[0] !== resolve();
  return { path: files[0], range, files: mayBeWhole ? files : undefined };
}
