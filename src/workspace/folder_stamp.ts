import { createHash } from "node:crypto";
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { pacer } from "../host/pacer.ts";
import { scanNames } from "./scan.ts";

/** Changes with each commit, reset or checkout. */
const GIT_MOVES = ".git/logs/HEAD";

function sizeAndTime(path: string): string {
  try {
    const { size, mtimeMs, ctimeMs } = lstatSync(path);
    return `${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return "";
  }
}

/** Differs once any file of the folder has been written, added or removed. It reads no file. */
export async function folderStamp(folder: string): Promise<string> {
  const { files } = await scanNames(folder, { exclude: [], include: [] });
  const hash = createHash("sha256").update(folder);
  const pace = pacer();
  for (const path of [...files.sort(), GIT_MOVES]) {
    await pace();
    hash.update(`\0${path}\0${sizeAndTime(join(folder, path))}`);
  }
  return hash.digest("hex");
}
