import { byteSize } from "../lib/format.ts";
import { Refusal } from "../rules/core/refusal.ts";

export const MAX_QUESTION_FILE_BYTES = 10 * 1024 * 1024;
export const QUESTION_FILE_LIMIT = `A question file may be ${byteSize(MAX_QUESTION_FILE_BYTES)}.`;

export function refuseLargeQuestionFile(bytes: number): void {
  if (bytes > MAX_QUESTION_FILE_BYTES) throw new Refusal("too-large", QUESTION_FILE_LIMIT);
}

/** How many of a repository's fixes an eval reviews. */
export const DEFAULT_FIXES = 20;
export const MAX_FIXES = 200;
