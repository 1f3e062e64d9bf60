// Opens files without following a link, in folders that others can change meanwhile.
import { constants } from "node:fs";
import { type FileHandle, lstat, open } from "node:fs/promises";
import { realLocation } from "./paths.ts";

const MAX_BYTES = 64 * 1024 * 1024;

/** Opens a regular file at a real location, and fails if a link has been put on the way since. */
export async function openFile(path: string, flags: number): Promise<FileHandle> {
  const file = await open(path, flags | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const opened = await file.stat();
    const named = await lstat(path);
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

export async function readStart(path: string, length: number): Promise<Uint8Array> {
  await using file = await openFile(path, constants.O_RDONLY);
  const { buffer, bytesRead } = await file.read(new Uint8Array(length));
  return buffer.subarray(0, bytesRead);
}
