// What anydoc misses in a .doc file. Offsets and names are those of Microsoft's [MS-DOC].
import { byteString, raised, section } from "./reading.ts";

const FIB = { ccpText: 0x4c, fcPlcfBteChpx: 0xfa, fcClx: 0x1a2 };
/** The stories follow each other in this order, as do their lengths in the FIB. */
const STORIES = [
  ...[null, null, "Page headers and footers", null],
  ...["Comments", null, "Text boxes", "Text boxes in headers"],
];
const SPRM = { deleted: 0x0800, strike: 0x0837, script: 0x2a48 };
/** By a property's top three bits. Zero means that the operand states its own size. */
const OPERAND_BYTES = [1, 1, 2, 4, 2, 2, 0, 3];
const SECTOR_BYTES = 512;
const EIGHT_BIT = 0x40000000;

const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const uint32 = (bytes: Uint8Array, at: number): number => viewOf(bytes).getUint32(at, true);

/** Every story's characters, put together from the piece table. */
function allText(word: Uint8Array, table: Uint8Array): string {
  let clx = uint32(word, FIB.fcClx);
  while (table[clx] === 1) clx += 3 + viewOf(table).getUint16(clx + 1, true);
  const pieces = (uint32(table, clx + 1) - 4) / 12;
  const plc = clx + 5;
  let text = "";
  for (let piece = 0; piece < pieces; piece++) {
    const length = uint32(table, plc + 4 * piece + 4) - uint32(table, plc + 4 * piece);
    const fc = uint32(table, plc + 4 * (pieces + 1) + 8 * piece + 2);
    const [encoding, start, size] = fc & EIGHT_BIT
      ? ["windows-1252", (fc - EIGHT_BIT) / 2, length]
      : ["utf-16le", fc, 2 * length];
    text += new TextDecoder(encoding, { ignoreBOM: true })
      .decode(word.subarray(start, start + size));
  }
  return text;
}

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
function* runsOf(word: Uint8Array, table: Uint8Array): Generator<[Uint8Array, Uint8Array]> {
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

/** Windows-1252, in which a run may be stored, has raised forms of only 1, 2 and 3. */
function raiseDigits(characters: Uint8Array): void {
  const text = byteString(characters);
  if (/^[123]+$/.test(text)) characters.set([...raised(text)].map((digit) => digit.charCodeAt(0)));
  else if (/^([-+\d]\0)+$/.test(text)) {
    [...raised(text.replaceAll("\0", ""))]
      .forEach((digit, at) => viewOf(characters).setUint16(2 * at, digit.charCodeAt(0), true));
  }
}

/** Amends `file` so that tracked deletions read as struck out, and raised digits as raised. */
export function amendRuns(file: Uint8Array, word: Uint8Array, table: Uint8Array): void {
  const original = byteString(word);
  for (const [characters, properties] of runsOf(word, table)) {
    for (let at = 0; at + 2 < properties.length;) {
      const sprm = viewOf(properties).getUint16(at, true);
      const operand = properties[at + 2];
      if (sprm === SPRM.deleted && operand & 1) viewOf(properties).setUint16(at, SPRM.strike, true);
      if (sprm === SPRM.script && operand === 1) raiseDigits(characters);
      at += 2 + (OPERAND_BYTES[sprm >> 13] || 1 + operand);
    }
  }
  const amended = byteString(word);
  const whole = byteString(file);
  // A stream is scattered over the file, but each of its sectors stands unbroken.
  for (let start = 0; start < word.length; start += SECTOR_BYTES) {
    const sector = original.slice(start, start + SECTOR_BYTES);
    const place = amended.startsWith(sector, start) ? -1 : whole.indexOf(sector);
    if (place >= 0) file.set(word.subarray(start, start + SECTOR_BYTES), place);
  }
}
