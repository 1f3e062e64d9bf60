import { MAX_FILE_BYTES, MB } from "../../contract/document_limits.ts";

/** A compressed file may unpack to no more text than the largest plain file could hold. */
export const MAX_CHARACTERS = MAX_FILE_BYTES;
export const READ_SECONDS = 120;
export const READ_MEMORY_BYTES = 1536 * MB;
