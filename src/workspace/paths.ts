// Which folders may be a workspace.
import { existsSync, realpathSync } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, parse, relative, sep } from "node:path";
import { variables } from "../host/environment.ts";
import { workFolder } from "../host/folders.ts";
import { Refusal } from "../rules/core/refusal.ts";

/** Refused with all that is below them. */
const SYSTEM_TREES = [
  ...["/bin", "/boot", "/dev", "/etc", "/lib", "/lib32", "/lib64", "/proc", "/sbin", "/sys"],
  ...["/usr", "/run", "/System", "/Library", "/Applications"],
  ...Object.values(variables(["SystemRoot", "ProgramFiles", "ProgramData"])),
];
/** Places within those where projects do live. */
const PROJECT_TREES = ["/usr/src", "/usr/local/src", "/run/media"];
/** Refused themselves, while a project below one is fine. */
const SYSTEM_FOLDERS = [
  ...["/home", "/Users", "/Volumes", "/media", "/mnt", "/opt", "/private", "/root", "/srv"],
  ...["/tmp", "/var", "/var/lib", "/var/log", "/var/tmp", ...PROJECT_TREES],
];

/** Where in the home folder macOS keeps Dropbox, OneDrive, Google Drive and iCloud Drive. */
export const CLOUD_FOLDERS = ["Library/CloudStorage", "Library/Mobile Documents"];

/** Whether a path, relative to the home folder, is for programs' data and not the owner's files. */
export const belongsToPrograms = (inHome: string): boolean =>
  /^(\.|(Library|AppData)(\/|$))/.test(inHome) &&
  !CLOUD_FOLDERS.some((folder) => inHome.startsWith(`${folder}/`));

/** Whether `path` is `folder` or lies below it. */
export const within = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);

export const relativePath = (folder: string, path: string): string =>
  relative(folder, path).replaceAll(sep, "/");

/** Resolves the links in as much of a path as exists. */
export function realLocation(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path === dirname(path) ? path : join(realLocation(dirname(path)), basename(path));
  }
}

export const expandHome = (path: string): string => path.replace(/^~(?=$|[\\/])/, () => homedir());

/** Why a folder, with links resolved, cannot be a workspace; null when it can. */
export function objectionTo(path: string, dataDir: string): string | null {
  const home = realLocation(homedir());
  const below = (folders: string[]) => folders.some((folder) => within(realLocation(folder), path));
  if (path === home) return "it is your home folder";
  if (path === parse(path).root || SYSTEM_FOLDERS.map(realLocation).includes(path)) {
    return "it is a system folder";
  }
  if (within(path, home)) return "it holds your home folder";
  if (below(SYSTEM_TREES) && !below([...PROJECT_TREES, home])) return "it is a system folder";
  if (within(home, path) && belongsToPrograms(relativePath(home, path))) {
    return "it is a hidden folder of your home, where programs keep their credentials";
  }
  const own = [dataDir, workFolder(dataDir)].map(realLocation);
  if (below(own)) return "it is part of Moot's own data";
  return own.some((folder) => within(path, folder)) ? "it holds Moot's data folder" : null;
}

/** The nearest folder with a `.git`, as `findRepo` finds it, for where git may not be run. */
export function nearestGitFolder(folder: string): string | null {
  if (folder === homedir() || folder === dirname(folder)) return null;
  return existsSync(join(folder, ".git")) ? folder : nearestGitFolder(dirname(folder));
}

/** A folder as the owner typed it, made real. */
export async function existingFolder(typed: string): Promise<string> {
  // A pasted path often has spaces or quotation marks round it, though a folder's name may too.
  const pasted = typed.trim().replace(/^(["'])(.*)\1$/, "$2");
  const path = expandHome(existsSync(expandHome(typed)) ? typed : pasted);
  if (!isAbsolute(path)) {
    throw new Refusal("invalid", `${typed} is not a full path. Start it with / or ~.`);
  }
  const real = await realpath(path).catch(() => null);
  if (!real) throw new Refusal("not-found", `There is no folder ${path}. Check the path.`);
  if ((await stat(real)).isDirectory()) return real;
  throw new Refusal("invalid", `${path} is a file. Give its folder, or attach it as a document.`);
}

export async function workspaceFolder(typed: string, dataDir: string): Promise<string> {
  const path = await existingFolder(typed);
  const objection = objectionTo(path, dataDir);
  if (!objection) return path;
  throw new Refusal(
    "forbidden",
    `${path} cannot be a workspace: ${objection}. Choose a project's own folder.`,
  );
}
