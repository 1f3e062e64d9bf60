import { dirname, join } from "node:path";
import { ifMissing, messageOf } from "../lib/errors.ts";
import { Refusal } from "../rules/core/refusal.ts";

export const makeFolder = (path: string): Promise<void> =>
  Deno.mkdir(path, { recursive: true, mode: 0o700 });

export const remove = (path: string): Promise<void> =>
  Deno.remove(path, { recursive: true }).catch(ifMissing);

export const namesIn = async (folder: string): Promise<string[]> =>
  (await Array.fromAsync(Deno.readDir(folder))).map((entry) => entry.name);

// SQLite reports a full disk as an I/O error when it cannot grow its shared-memory file.
export const isDiskFull = (error: unknown): boolean =>
  /disk is full|no space left|not enough space|quota exceeded|disk I\/O error/i
    .test(messageOf(error));

/** For `catch` around a write. */
export function refuseIfFull(error: unknown): never {
  if (!isDiskFull(error)) throw error;
  throw new Refusal(
    "no-room",
    "The disk that holds Moot's data is full or cannot be written. Free some space and try again.",
  );
}

/** Makes a folder's list of files durable. Windows has no such call, and needs none. */
export async function syncFolder(path: string): Promise<void> {
  if (Deno.build.os === "windows") return;
  using folder = await Deno.open(path);
  await folder.sync();
}

/** Replaces a private file, durably and whole or not at all. One writer to a path at a time. */
export async function replaceFile(path: string, text: string): Promise<void> {
  const draft = `${path}.new`;
  try {
    const { writeFile } = process.getBuiltinModule("node:fs/promises");
    await writeFile(draft, text, { mode: 0o600, flush: true });
    await Deno.rename(draft, path);
    await syncFolder(dirname(path));
  } catch (error) {
    await remove(draft);
    refuseIfFull(error);
  }
}

export async function sizeOf(path: string): Promise<number> {
  const info = await Deno.lstat(path).catch(ifMissing);
  if (!info?.isDirectory) return info?.size ?? 0;
  const names = await namesIn(path).catch(ifMissing) ?? [];
  const sizes = await Promise.all(names.map((name) => sizeOf(join(path, name))));
  return sizes.reduce((sum, size) => sum + size, 0);
}
