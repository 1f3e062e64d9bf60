import { Refusal } from "../rules/refusal.ts";

export const MB = 1024 * 1024;
export const MAX_FILE_BYTES = 50 * MB;
export const MAX_FILES = 20;
export const MAX_TOTAL_BYTES = 200 * MB;

/** A compressed file may unpack to no more text than the largest plain file could hold. */
export const MAX_CHARACTERS = MAX_FILE_BYTES;
export const READ_SECONDS = 120;
export const READ_MEMORY_BYTES = 1536 * MB;

export const TOO_LARGE = `It is over ${MAX_FILE_BYTES / MB} MB. Split it, or attach a part.`;

export function refuseOversize(name: string, bytes: number): void {
  if (bytes > MAX_FILE_BYTES) throw new Refusal("too-large", `${name}: ${TOO_LARGE}`);
}
