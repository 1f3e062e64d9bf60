// What anydoc misses in a .doc file. Offsets and names are those of Microsoft's [MS-DOC].
import { byteString, section } from "./reading.ts";

const FIB = { ccpText: 0x4c, fcPlcfBteChpx: 0xfa, fcClx: 0x1a2 };
/** The stories follow each other in this order, as do their lengths in the FIB. */
const STORIES = [
  ...[null, null, "Page headers and footers", null],
  ...["Comments", null, "Text boxes", "Text boxes in headers"],
];
const SPRM = { deleted: 0x0800, hidden: 0x083c, strike: 0x0837 };
/** By a property's top three bits. Zero means that the operand states its own size. */
const OPERAND_BYTES = [1, 1, 2, 4, 2, 2, 0, 3];
const SECTOR_BYTES = 512;
const EIGHT_BIT = 0x40000000;

export const dataView = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
export const uint32 = (bytes: Uint8Array, at: number): number =>
  dataView(bytes).getUint32(at, true);

interface Piece {
  start: number;
  end: number;
  characterBytes: 1 | 2;
}

/** Where in `word` the stories' characters are, in their order. */
export function piecesOf(word: Uint8Array, table: Uint8Array): Piece[] {
  let clx = uint32(word, FIB.fcClx);
  while (table[clx] === 1) clx += 3 + dataView(table).getUint16(clx + 1, true);
  const count = (uint32(table, clx + 1) - 4) / 12;
  const plc = clx + 5;
  return Array.from({ length: count }, (_, piece) => {
    const length = uint32(table, plc + 4 * piece + 4) - uint32(table, plc + 4 * piece);
    const fc = uint32(table, plc + 4 * (count + 1) + 8 * piece + 2);
    const characterBytes = fc & EIGHT_BIT ? 1 : 2;
    const start = fc & EIGHT_BIT ? (fc - EIGHT_BIT) / 2 : fc;
    return { start, end: start + length * characterBytes, characterBytes };
  });
}

export const allText = (word: Uint8Array, table: Uint8Array): string =>
  piecesOf(word, table).map(({ start, end, characterBytes }) =>
    new TextDecoder(characterBytes === 1 ? "windows-1252" : "utf-16le", { ignoreBOM: true })
      .decode(word.subarray(start, end))
  ).join("");

/** Without fields' instructions, which run from U+0013 to U+0014, or other control marks. */
function paragraphs(story: string): string[] {
  // deno-lint-ignore no-control-regex
  const shown = story.replace(/\x13[^\x13-\x15]*/g, "").replace(/[\x07\t\v]/g, " ");
  return shown.split("\r").map((paragraph) => paragraph.replace(/\p{Cc}/gu, ""));
}

export function sideStories(word: Uint8Array, table: Uint8Array): string {
  const text = allText(word, table);
  let end = 0;
  return STORIES.map((title, at) => {
    const story = text.slice(end, end += uint32(word, FIB.ccpText + 4 * at));
    return title ? section(title, paragraphs(story)) : "";
  }).join("");
}

/** Every stretch of characters, with the bytes that give its formatting. Both are views of `word`. */
export function* characterRuns(
  word: Uint8Array,
  table: Uint8Array,
): Generator<[Uint8Array, Uint8Array]> {
  const plc = uint32(word, FIB.fcPlcfBteChpx);
  const pages = (uint32(word, FIB.fcPlcfBteChpx + 4) - 4) / 8;
  for (let index = 0; index < pages; index++) {
    const start = (uint32(table, plc + 4 * (pages + 1 + index)) & 0x3fffff) * SECTOR_BYTES;
    const page = word.subarray(start, start + SECTOR_BYTES);
    const runs = page[SECTOR_BYTES - 1];
    for (let run = 0; run < runs; run++) {
      const at = 2 * page[4 * (runs + 1) + run];
      const characters = word.subarray(uint32(page, 4 * run), uint32(page, 4 * run + 4));
      if (at) yield [characters, page.subarray(at + 1, at + 1 + page[at])];
    }
  }
}

/** Each property's code and operand, as views. A later one overrides an earlier. */
export function propertiesOf(bytes: Uint8Array): Map<number, Uint8Array> {
  const properties = new Map<number, Uint8Array>();
  for (let at = 0; at + 2 < bytes.length;) {
    const sprm = dataView(bytes).getUint16(at, true);
    properties.set(
      sprm,
      bytes.subarray(at, at += 2 + (OPERAND_BYTES[sprm >> 13] || 1 + bytes[at + 2])),
    );
  }
  return properties;
}

/** Amends `word` so that tracked deletions and hidden text read as struck out. */
export function amendRuns(word: Uint8Array, table: Uint8Array): void {
  for (const [, bytes] of characterRuns(word, table)) {
    const properties = propertiesOf(bytes);
    for (const unshown of [properties.get(SPRM.deleted), properties.get(SPRM.hidden)]) {
      if (unshown && unshown[2] & 1) dataView(unshown).setUint16(0, SPRM.strike, true);
    }
  }
}

/** Writes an amended stream back into the file that holds it. */
export function writeBack(file: Uint8Array, unamended: Uint8Array, word: Uint8Array): void {
  const original = byteString(unamended);
  const amended = byteString(word);
  const whole = byteString(file);
  // A stream is scattered over the file, but each of its sectors stands unbroken.
  for (let start = 0; start < word.length; start += SECTOR_BYTES) {
    const sector = original.slice(start, start + SECTOR_BYTES);
    const place = amended.startsWith(sector, start) ? -1 : whole.indexOf(sector);
    if (place >= 0) file.set(word.subarray(start, start + SECTOR_BYTES), place);
  }
}
