// What anydoc misses in a .doc file. Offsets and names are those of Microsoft's [MS-DOC].
import { byteString, section } from "./reading.ts";

const FIB = { ccpText: 0x4c, fcPlcfBteChpx: 0xfa, fcClx: 0x1a2 };
/** The stories follow each other in this order, as do their lengths in the FIB. */
const STORIES = [
  ...[null, null, "Page headers and footers", null],
  ...["Comments", null, "Text boxes", "Text boxes in headers"],
];
const [SPRM_DELETED, SPRM_STRIKE] = [0x0800, 0x0837];
/** By a property's top three bits. Zero means that the operand states its own size. */
const OPERAND_BYTES = [1, 1, 2, 4, 2, 2, 0, 3];
const PAGE_BYTES = 512;
const EIGHT_BIT = 0x40000000;

const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const uint32 = (bytes: Uint8Array, at: number): number => viewOf(bytes).getUint32(at, true);

/** Every story's characters, put together from the piece table. */
function allText(word: Uint8Array, table: Uint8Array): string {
  let clx = uint32(word, FIB.fcClx);
  while (table[clx] === 1) clx += 3 + viewOf(table).getUint16(clx + 1, true);
  const [pieces, plc] = [(uint32(table, clx + 1) - 4) / 12, clx + 5];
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

/** Marks tracked deletions in `file` as struck out, lest they read as standing text. */
export function strikeDeletions(file: Uint8Array, word: Uint8Array, table: Uint8Array): void {
  const plc = uint32(word, FIB.fcPlcfBteChpx);
  const pages = (uint32(word, FIB.fcPlcfBteChpx + 4) - 4) / 8;
  let whole: string | undefined;
  for (let index = 0; index < pages; index++) {
    const start = (uint32(table, plc + 4 * (pages + 1 + index)) & 0x3fffff) * PAGE_BYTES;
    const page = word.subarray(start, start + PAGE_BYTES);
    const before = byteString(page);
    const runs = page[PAGE_BYTES - 1];
    for (const half of page.subarray(4 * (runs + 1), 4 * (runs + 1) + runs).filter(Boolean)) {
      strikeRun(page.subarray(2 * half + 1, 2 * half + 1 + page[2 * half]));
    }
    // A page of properties fills one sector, so it stands in the file unbroken.
    const place = byteString(page) === before ? -1 : (whole ??= byteString(file)).indexOf(before);
    if (place >= 0) file.set(page, place);
  }
}

function strikeRun(properties: Uint8Array): void {
  const view = viewOf(properties);
  for (let at = 0; at + 2 < properties.length;) {
    const sprm = view.getUint16(at, true);
    if (sprm === SPRM_DELETED && properties[at + 2] & 1) view.setUint16(at, SPRM_STRIKE, true);
    at += 2 + (OPERAND_BYTES[sprm >> 13] || 1 + properties[at + 2]);
  }
}
