// Opens files for members and for look-ups, under the same denials as the sandbox.
import { stat } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { decodeSource, HEAD_BYTES, isBinary } from "./encodings.ts";
import { filterKinds } from "./filters.ts";
import { findRepo } from "./git.ts";
import { outputStripper } from "./notebooks.ts";
import { readBytes, readStart } from "./open_file.ts";
import { realLocation, relativePath, within } from "./paths.ts";
import type { Withheld } from "./withheld.ts";

export { openFile, readBytes } from "./open_file.ts";

/** What may be opened. */
export interface Reach {
  folder: string;
  /** Folders besides `folder` that can be read. */
  others: string[];
  /** Paths within `folder`. */
  denyRead: string[];
  withheld: Withheld;
}

export function isDenied({ folder, denyRead, withheld }: Reach, path: string): boolean {
  if (path === folder || !within(folder, path)) return false;
  return withheld(relativePath(folder, path)) || denyRead.some((place) => within(place, path));
}

/** The real location of a path as a member gave it. Throws, for the member, when it is off limits. */
export function locate(reach: Reach, given: string): string {
  const named = resolve(reach.folder, given);
  const path = realLocation(named);
  if (![reach.folder, ...reach.others].some((folder) => within(folder, path))) {
    throw new Error(`${given} is outside the workspace.`);
  }
  if (isDenied(reach, path) || isDenied(reach, named)) {
    throw new Error(`${given} is withheld by the owner.`);
  }
  return path;
}

/** A file's text as members are shown it, in a diff too. */
export async function readText(path: string, limit?: number): Promise<string> {
  if (await isBinary(await readStart(path, HEAD_BYTES))) {
    throw new Error(`A binary file of ${(await stat(path)).size} bytes.`);
  }
  const text = await decodeSource(await readBytes(path, limit));
  return path.endsWith(".ipynb") ? await notebookAsStored(path, text) : text;
}

async function notebookAsStored(path: string, text: string): Promise<string> {
  const repo = await findRepo(dirname(path));
  const kinds = repo && await filterKinds(repo, dirname(path), [basename(path)]);
  if (!repo || kinds?.get(basename(path)) !== "notebook") return text;
  const stripped = (await outputStripper(repo))(text);
  if (stripped !== null) return stripped;
  throw new Error("It is not a valid notebook, so the outputs that git strips cannot be left out.");
}
