// Installed dependencies name the folder they were installed in. A copy must name its own.
import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { realLocation, within } from "../paths.ts";

export interface FolderMove {
  /** The owner's working tree. */
  from: string;
  /** The checkout. */
  to: string;
}

/** Launchers, editable installs and package managers' notes. */
const NAMES_ITS_FOLDER = new RegExp(
  [
    /\/\.?bin\/[^/]+$/,
    /\.(pth|egg-link)$/,
    /\/site-packages\/[^/]*editable[^/]*\.py$/,
    /\/(direct_url\.json|pyvenv\.cfg|\.modules\.yaml|\.pnpm-workspace-state[^/]*)$/,
  ].map((pattern) => pattern.source).join("|"),
);

export const mayNameItsFolder = (path: string): boolean => NAMES_ITS_FOLDER.test(path);

export const retargetPath = (path: string, { from, to }: FolderMove): string =>
  within(from, path) ? join(to, relative(from, path)) : path;

/** Replaces the folder's path where it stands whole: `/srv/shop`, but not `/srv/shop-old`. */
export const retargetText = (text: string, { from, to }: FolderMove): string =>
  text.replace(new RegExp(`(?<![\\w.-])${RegExp.escape(from)}(?![\\w.-])`, "g"), () => to);

/** What a copy of the link at `path` should point to. */
export function retargetLink(path: string, target: string, move: FolderMove): string {
  const named = resolve(dirname(path), target);
  const absolute = within(move.from, named) ? named : realLocation(named);
  if (!within(move.from, absolute)) return named;
  return relative(dirname(path), absolute) || ".";
}

export function retargetFile(path: string, text: string, move: FolderMove): string {
  if (path.endsWith("direct_url.json")) {
    const [from, to] = [move.from, move.to].map((folder) => pathToFileURL(folder).href);
    return retargetText(text, { from, to });
  }
  const [, interpreter, rest] = text.match(/^#!(\/[^\n]*\/python[\d.]*)\n(.*)$/s) ?? [];
  if (!interpreter || !within(move.from, interpreter)) {
    return retargetText(text, move);
  }
  // A first line cannot hold a space or a long path. This one is both shell and Python.
  return `#!/bin/sh\n'''exec' "${retargetPath(interpreter, move)}" "$0" "$@"\n' '''\n${rest}`;
}

/**
 * After `pip install .` an environment holds a snapshot of the owner's code. Returns the text of a
 * `.pth` file that puts the checkout's code before it, or null for any other kind of install.
 */
export function snapshotOverride(directUrl: string, move: FolderMove): string | null {
  const { url, dir_info: folder } = JSON.parse(directUrl);
  if (!folder || folder.editable || !url.startsWith("file:")) return null;
  const project = realLocation(fileURLToPath(url));
  if (!within(move.from, project)) return null;
  const code = existsSync(join(project, "src")) ? join(project, "src") : project;
  return `import sys; sys.path.insert(0, ${JSON.stringify(retargetPath(code, move))})\n`;
}
