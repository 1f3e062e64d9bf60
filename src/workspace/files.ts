// Opens files for members and for look-ups, under the same denials as the sandbox.
import { constants } from "node:fs";
import { type FileHandle, lstat, open } from "node:fs/promises";
import { resolve } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { realLocation, relativePath, within } from "./paths.ts";
import type { Withheld } from "./withheld.ts";

const MAX_BYTES = 64 * 1024 * 1024;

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

/** Opens a regular file at a real location, and fails if a link has been put on the way since. */
export async function openFile(path: string, flags: number): Promise<FileHandle> {
  const file = await open(path, flags | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const [opened, named] = [await file.stat(), await lstat(path)];
    if (!opened.isFile()) throw new Error("That is not a file.");
    if (realLocation(path) !== path || opened.ino !== named.ino) {
      throw new Error("The file was moved while it was being opened.");
    }
    return file;
  } catch (error) {
    await file.close();
    throw error;
  }
}

export async function readBytes(path: string, limit: number = MAX_BYTES): Promise<Uint8Array> {
  await using file = await openFile(path, constants.O_RDONLY);
  const { size } = await file.stat();
  if (size > limit) throw new Error(`The file is too large to open (${size} bytes).`);
  return await file.readFile();
}

export async function readText(path: string, limit?: number): Promise<string> {
  const bytes = await readBytes(path, limit);
  const text = legacyHookDecode(bytes); // UTF-8, or UTF-16 where the file says so.
  if (text.slice(0, 8000).includes("\0")) {
    throw new Error(`A binary file of ${bytes.length} bytes.`);
  }
  return text;
}
