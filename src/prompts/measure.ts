// Counts a text's tokens in one pass, with no tokenizer: docs/performance.md says why.
import table from "../../data/token_table.json" with { type: "json" };
import type { TextSize } from "../rules/core/text_size.ts";

/** Longer text is not worth measuring to see whether it fits. */
export const MOST_CHARACTERS_PER_TOKEN = 8;

/** Fitted so that no sample of prose, code, data or 21 languages counts lower than by o200k. */
const WEIGHTS = {
  /** A letter that ends three which no frequent word has: a foreign word, a hash, base64. */
  rareLetter: 0.62,
  secondCapital: 0.65,
  /** The second and third marks of a run usually join the first. */
  laterMark: 0.72,
  repeat: 0.07,
};

const LOWER = 0;
const UPPER = 1;
const DIGIT = 2;
const BLANK = 3;
const LINE_END = 4;
const MARK = 5;
const OTHER = 6;

const ASCII_KINDS = Uint8Array.from({ length: 128 }, (_, code) => {
  const kinds = [/[a-z]/, /[A-Z]/, /\d/, /[ \t]/, /[\r\n]/, /[!-~]/, /./s];
  return kinds.findIndex((kind) => kind.test(String.fromCharCode(code)));
});

/** The last three letters, five bits each, whatever their case. */
const withLetter = (triple: number, code: number): number => (triple << 5 | code & 31) & 0x7fff;

const FREQUENT_TRIPLES = new Uint8Array(0x8000);
for (const triple of table.triples.split(" ")) {
  FREQUENT_TRIPLES[[...triple].map((letter) => letter.charCodeAt(0)).reduce(withLetter, 0)] = 1;
}

const IN_VOCABULARY = new Uint8Array(0x10000);
for (const character of table.characters) IN_VOCABULARY[character.charCodeAt(0)] = 1;

/** For a control, or a UTF-16 unit beyond ASCII. One that the vocabulary lacks is spelt in bytes. */
function otherWeight(code: number): number {
  const isSurrogate = code >= 0xd800 && code < 0xe000;
  if (!IN_VOCABULARY[code]) return code < 0x80 ? 1 : code < 0x800 || isSurrogate ? 1.5 : 2.4;
  // An accented letter already costs the new word that is counted after it.
  if (code < 0x370 || code >= 0x1e00 && code < 0x1f00) return 0.1;
  return code < 0x2000 ? 0.42 : 0.95;
}

/** What smaller vocabularies take on top, for Greek and the scripts of South Asia above all. */
function otherSurcharge(code: number): number {
  if (code >= 0x2000) return 0;
  return code >= 0x370 && code < 0x400 || code >= 0x900 && code < 0x1e00 ? 0.7 : 0.1;
}

export function measureText(text: string): TextSize {
  let tokens = 0;
  let surcharge = 0;
  let lastKind = LINE_END;
  let lastCode = 0;
  /** How many characters of this word, number or run came before. */
  let run = 0;
  let triple = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const kind = code < 128 ? ASCII_KINDS[code] : OTHER;
    run = kind === lastKind || kind === LOWER && lastKind === UPPER ? run + 1 : 0;
    if (kind === LOWER || kind === UPPER) {
      triple = withLetter(triple, code);
      if (run === 0) tokens += lastKind === MARK ? 1.05 : 1;
      else if (run === 1) tokens += kind === UPPER ? WEIGHTS.secondCapital : 0;
      else if (!FREQUENT_TRIPLES[triple]) tokens += WEIGHTS.rareLetter;
      else if (run > 12) tokens += 0.4; // Words have been run together.
    } else if (kind === DIGIT) {
      if (lastCode === 32) tokens += 1; // A space joins a word, but never a number.
      if (run % 3 === 0) tokens += 1;
      else surcharge += 1;
    } else if (kind === BLANK) {
      const isNew = run === 0 ? code === 9 : run === 1 || code !== lastCode;
      tokens += isNew ? 1 : run && WEIGHTS.repeat;
    } else if (kind === LINE_END) {
      if (run) tokens += WEIGHTS.repeat;
      else if (lastKind === MARK) surcharge += 1;
      else tokens += 1;
    } else if (kind === MARK) {
      if (run === 0) tokens += 1;
      else if (code === lastCode) tokens += WEIGHTS.repeat;
      else if (run > 2) tokens += WEIGHTS.laterMark;
    } else {
      tokens += otherWeight(code);
      surcharge += otherSurcharge(code);
    }
    lastKind = kind;
    lastCode = code;
  }
  return { characters: text.length, tokens: Math.ceil(tokens), surcharge: Math.ceil(surcharge) };
}
