// Symbols, raised and lowered digits and form values in a .doc file. Names are those of [MS-DOC].
// Text cannot grow in place, so each gets a letter that the document lacks, swapped after reading.
import { tickBox, UNKNOWN_CHARACTER } from "./reading.ts";
import { inScript, type Script } from "./run_format.ts";
import { shownIn, signIn, symbolFont } from "./symbols.ts";
import { allText, characterRuns, dataView, piecesOf, propertiesOf, uint32 } from "./word_binary.ts";

const FC_FONTS = 0x112;
const FONT_NAME_AT = 40;
const SPRM = {
  symbol: 0x6a09,
  special: 0x0855,
  font: 0x4a4f,
  data: 0x0806,
  location: 0x6a03,
  script: 0x2a48,
};
const SCRIPTS: Script[] = ["none", "super", "sub"];
/** A revision's id, which takes as many bytes as a symbol and changes nothing. */
const HARMLESS_SPRM = 0x6816;
const FIELD = { data: 0x01, separator: 0x14, end: 0x15 };
const FORM = { tickBox: 1, dropDown: 2, asDefault: 25 };

const utf16 = (bytes: Uint8Array): string => new TextDecoder("utf-16le").decode(bytes);

function fontNames(word: Uint8Array, table: Uint8Array): string[] {
  const start = uint32(word, FC_FONTS);
  if (!uint32(word, FC_FONTS + 4)) return [];
  let at = start + 4;
  return Array.from({ length: dataView(table).getUint16(start, true) }, () => {
    const record = table.subarray(at, at += 1 + table[at]);
    return utf16(record.subarray(FONT_NAME_AT)).split("\0")[0];
  });
}

/** From a field's FFData. Empty for a text field, whose value is in the text. */
function formValue(data: Uint8Array, location: number): string {
  const view = dataView(data);
  let at = location + view.getUint16(location + 4, true);
  const next = (): number => view.getUint16((at += 2) - 2, true);
  const text = (): string => {
    const length = next();
    return utf16(data.subarray(at, at += 2 * length));
  };
  const skipTexts = (count: number): void => {
    while (count--) at += 2 * view.getUint16(at, true) + 4;
  };
  if (view.getInt32((at += 4) - 4, true) !== -1) return ""; // The data of a link, not of a form.
  const bits = next();
  const type = bits & 3;
  if (type !== FORM.tickBox && type !== FORM.dropDown) return "";
  at += 4;
  skipTexts(1);
  const byDefault = next();
  const result = bits >> 2 & 31;
  const state = result === FORM.asDefault ? byDefault : result;
  if (type === FORM.tickBox) return tickBox(state === 1);
  skipTexts(5);
  at += 2;
  const count = next();
  at += 2;
  return Array.from({ length: count }, text)[state] ?? UNKNOWN_CHARACTER;
}

/** Amends `word`, and returns the function that puts the signs into the text read from it. */
export function standInForSigns(
  word: Uint8Array,
  table: Uint8Array,
  data: Uint8Array,
): (text: string) => string {
  const pieces = piecesOf(word, table);
  const fonts = fontNames(word, table);
  const used = new Set(allText(word, table));
  const free = Array.from({ length: 94 }, (_, at) => String.fromCharCode(0xff - at))
    .filter((letter) => !used.has(letter) && letter !== "\xad");
  const letters = new Map<string, string>();
  function letterFor(sign: string): number {
    if (/^[ -~]$/.test(sign)) return sign.charCodeAt(0);
    const letter = letters.get(sign) ?? free.shift();
    if (letter) letters.set(sign, letter);
    return (letter ?? "?").charCodeAt(0);
  }

  const toClear: Uint8Array[] = [];
  for (const [characters, bytes] of characterRuns(word, table)) {
    const properties = propertiesOf(bytes);
    const [symbol, font, location] = [SPRM.symbol, SPRM.font, SPRM.location]
      .map((sprm) => properties.get(sprm)).map((property) => property && dataView(property));
    const fontName = fonts[(symbol ?? font)?.getUint16(2, true) ?? -1];
    const isForm = location && properties.has(SPRM.data);
    const script = SCRIPTS[properties.get(SPRM.script)?.[2] ?? 0] ?? "none";
    if (!symbol && !isForm && script === "none" && !symbolFont(fontName)) continue;
    const first = characters.byteOffset - word.byteOffset;
    const size = pieces.find(({ start, end }) => start <= first && first < end)?.characterBytes;
    if (!size) continue;
    const get = (at: number): number => word[at] | (size === 2 ? word[at + 1] << 8 : 0);
    const set = (at: number, code: number): void => word.set([code, 0].slice(0, size), at);

    if (isForm) {
      const value = get(first) === FIELD.data && formValue(data, location.getUint32(2, true));
      const end = [first + size, first + 2 * size].find((at) => get(at) === FIELD.end);
      if (!value || !end) continue;
      // The field's last two characters become its separator and its result.
      set(end - 2 * size, FIELD.separator);
      set(end - size, letterFor(value));
    } else {
      const stored = Array.from(
        { length: characters.length / size },
        (_, at) => String.fromCharCode(get(first + at * size)),
      );
      const signs = stored.map((letter) =>
        symbol ? signIn(fontName, symbol.getUint16(4, true)) : shownIn(fontName, letter)
      );
      const level = signs.join("");
      const scripted = inScript(level, script);
      stored.forEach((letter, at) => {
        const sign = scripted === level ? signs[at] : scripted[at];
        if (sign !== letter && letter > " ") set(first + at * size, letterFor(sign));
      });
    }
    if (symbol || isForm) toClear.push(bytes);
  }
  // Only now, as runs share their formatting.
  for (const properties of toClear.map(propertiesOf)) {
    properties.get(SPRM.special)?.fill(0, 2);
    const symbol = properties.get(SPRM.symbol);
    if (symbol) dataView(symbol).setUint16(0, HARMLESS_SPRM, true);
  }
  const signs = new Map([...letters].map(([sign, letter]) => [letter, sign]));
  return (text) => text.replace(/[\xa2-\xff]/g, (letter) => signs.get(letter) ?? letter);
}
