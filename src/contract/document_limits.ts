// Clients check these too, so as not to send what would be refused.
import { Refusal } from "../rules/core/refusal.ts";

export const MB = 1024 * 1024;
export const MAX_FILE_BYTES = 50 * MB;
export const MAX_TOTAL_BYTES = 200 * MB;
const MAX_FILES = 20;
/** Within a folder, an archive or a mail. */
export const MAX_ENCLOSED_FILES = 2000;
/** Starts the comment of a zip's entry that stands for a file which was left out of a folder. */
export const LEFT_OUT_MARK = "Left out by Moot: ";

export const OVERSIZE = `It is over ${MAX_FILE_BYTES / MB} MB. Split it, or attach a part.`;

export function refuseOversize(name: string, bytes: number): void {
  if (bytes > MAX_FILE_BYTES) throw new Refusal("too-large", `${name}: ${OVERSIZE}`);
}

/** Takes each file's size. */
export function refuseOverLimits(sizes: number[]): void {
  if (sizes.length > MAX_FILES) {
    throw new Refusal("too-large", `A meeting takes ${MAX_FILES} files. Zip some of them.`);
  }
  const total = sizes.reduce((sum, size) => sum + size, 0);
  if (total > MAX_TOTAL_BYTES) {
    const limit = `A meeting takes ${MAX_TOTAL_BYTES / MB} MB of files or of their text.`;
    throw new Refusal("too-large", `${limit} Leave some out.`);
  }
}
