// What an image file says of how it is to be shown, which the decoder does not tell.
import { byteString } from "./reading.ts";

/** EXIF as JPEG, PNG and WebP introduce it, up to its own header. */
const EXIF = /(?:Exif\0\0|eXIf|EXIF[^]{4})(?=II\*\0|MM\0\*)/;
/** It comes before the pixels or, in WebP, after them. */
const SEARCHED_BYTES = 256 * 1024;
const ORIENTATION_TAG = 0x112;

function orientationIn(exif: DataView): number | undefined {
  const little = exif.getUint8(0) === 0x49;
  const table = exif.getUint32(4, little);
  if (table + 2 > exif.byteLength) return;
  const end = Math.min(table + 2 + 12 * exif.getUint16(table, little), exif.byteLength);
  for (let at = table + 2; at + 12 <= end; at += 12) {
    if (exif.getUint16(at, little) === ORIENTATION_TAG) return exif.getUint16(at + 8, little);
  }
}

/** From 1 to 8, as EXIF numbers them. */
export function orientationOf(file: Uint8Array): number {
  // What trails a JPEG may be another picture, with an orientation of its own.
  const isWebp = file[0] === 0x52;
  const searched = isWebp ? file.slice(-SEARCHED_BYTES) : file.slice(0, SEARCHED_BYTES);
  const found = EXIF.exec(byteString(searched.subarray(0, -8)));
  return found && orientationIn(new DataView(searched.buffer, found.index + found[0].length)) || 1;
}

export function isAnimated(file: Uint8Array): boolean {
  const head = byteString(file.subarray(0, 4096));
  if (!head.startsWith("GIF")) return /^(RIFF[^]{26}ANIM|\x89PNG[^]*?\0\0\0[\b]acTL)/.test(head);
  // deno-lint-ignore no-control-regex
  return [...byteString(file).matchAll(/\x21\xf9\x04[^]{4}\0\x2c/g).take(2)].length > 1;
}
