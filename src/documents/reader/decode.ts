// Bytes to text, for documents and source files alike.
import { EncodingDetector } from "chardetng-wasm/dist/chardetng_wasm.js";
import { byteString } from "./reading.ts";

/** The detector is slow, and learns nothing from the ASCII before the first other byte. */
const SAMPLE = { before: 100, after: 100_000 };

/** The detector leaves UTF-16, which shows in a file's first bytes, to its caller. */
export function utf16Of(bytes: Uint8Array): "utf-16le" | "utf-16be" | null {
  const head = byteString(bytes.subarray(0, 16));
  if (/^\xff\xfe|^([^\0]\0){8}/.test(head)) return "utf-16le";
  return /^\xfe\xff|^(\0[^\0]){8}/.test(head) ? "utf-16be" : null;
}

/** Firefox's detector. */
export function encodingOf(bytes: Uint8Array): string {
  const wide = utf16Of(bytes);
  if (wide) return wide;
  const first = bytes.findIndex((byte) => byte > 0x7f);
  const start = Math.max(0, first - SAMPLE.before);
  const end = first + SAMPLE.after;
  const detector = EncodingDetector.new();
  detector.feed(bytes.subarray(start, end), end >= bytes.length);
  const encoding = detector.guess(undefined, true);
  detector.free();
  return encoding;
}

export const decodeText = (bytes: Uint8Array): string =>
  new TextDecoder(encodingOf(bytes)).decode(bytes);
