import { MAX_FILE_BYTES, MB } from "../../contract/document_limits.ts";

/** A compressed file may unpack to no more text than the largest plain file could hold. */
export const MAX_CHARACTERS = MAX_FILE_BYTES;
export const READ_SECONDS = 120;
export const READ_MEMORY_BYTES = 1536 * MB;

/** A 50-megapixel photo passes. */
export const MAX_PIXELS = 64_000_000;
/** Anthropic's limit for a request with over 20 images. Neither coding CLI shrinks one this size. */
export const IMAGE_EDGE = 2000;
/** About 140 dots an inch on A4. */
export const PAGE_EDGE = 1600;
/** Twenty of these, in base64, fit the smallest limit on a request: Gemini's 20 MB. */
export const IMAGE_BYTES = 700_000;
export const MAX_SCANNED_PAGES = 20;
