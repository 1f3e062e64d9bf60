// Hidden and open paths nest, and for any file the nearest one above it decides.
import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, isAbsolute, sep } from "node:path";
import { shellQuote } from "../lib/text.ts";

export interface Layers {
  hidden: string[];
  open: string[];
}

export const holds = (folder: string, path: string): boolean =>
  path !== folder && path.startsWith(folder.endsWith(sep) ? folder : folder + sep);

/** Drops each path that changes nothing. One in both lists is hidden. */
export function layers(hidden: string[], open: string[]): Layers {
  const isOpen = new Map([
    ...open.map((path) => [path, true] as const),
    ...hidden.map((path) => [path, false] as const),
  ]);
  const around = (path: string): boolean =>
    dirname(path) === path || (isOpen.get(dirname(path)) ?? around(dirname(path)));
  const changes = [...isOpen.keys()].filter((path) => isOpen.get(path) !== around(path));
  return {
    hidden: changes.filter((path) => !isOpen.get(path)),
    open: changes.filter((path) => isOpen.get(path)),
  };
}

/**
 * `denyRead` and `allowRead` for the sandbox library, which Claude Code uses too. On Linux it mounts
 * an open folder read-only over a writable one inside. Denying that one has it mounted again.
 */
export function libraryRules({ hidden, open }: Layers, writable: string[]) {
  const buried = writable.filter((path) =>
    Deno.build.os === "linux" && open.some((folder) => holds(folder, path))
  );
  return { denyRead: [...hidden, ...buried], allowRead: [...open, ...buried] };
}

/**
 * A link in a hidden folder is gone inside the sandbox, so programs are sought where they are.
 * A relative folder is left out: it would be the repository's, also before a sandbox has started.
 */
export const realSearchPath = (path: string = ""): string =>
  path.split(delimiter).filter((folder) => isAbsolute(folder) && existsSync(folder))
    .map((folder) => realpathSync(folder)).join(delimiter);

/** Shell text that sets variables once a sandbox has started. */
export const exportLines = (env: Record<string, string> = {}): string =>
  Object.entries(env).map(([name, value]) =>
    `export ${name}=${shellQuote(name === "PATH" ? realSearchPath(value) : value)}`
  ).join("\n");
