// Finds quotes in prose: entries and documents. Code has a stricter check, in code_quotes.ts.
import { normalize } from "../../lib/unicode.ts";

const TRIVIAL_BELOW = 12;
/** A CJK character carries about as much as two or three letters. */
const DENSE_WEIGHT = 2.5;
const DENSE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

/** Markdown marks, quotation marks and invisible characters. An underscore within a word stays. */
const IGNORED = new RegExp(
  [
    /^[ \t]*(?:(?:#{1,6}|[-+*])[ \t]+|>[ \t]?)+/u,
    /\[(?=[^\[\]\n]{0,300}\]\([^()\s]{0,2000}\))|\]\([^()\s]{0,2000}\)/u,
    /(?<![\p{L}\p{N}_])_+|(?<!_)_+(?![\p{L}\p{N}_])|~~/u,
    /[*`"'“”„‟‘’‚‛«»‹›「」『』＂＇\p{Cf}]/u,
  ].map((pattern) => pattern.source).join("|"),
  "gmu",
);

/** Offsets into the unfolded text; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Stands in for an ignored mark, so that offsets hold until the last step. */
const GAP = "\u0000";

const blank = (text: string): string => text.replace(IGNORED, (mark) => GAP.repeat(mark.length));

const compact = (blanked: string): string =>
  normalize(blanked.replaceAll(GAP, ""), "NFKD").replace(/[‐‑]/g, "-").replace(/\s+/g, " ");

export const fold = (text: string): string => compact(blank(text)).trim();

/** Whether a quote is too short to prove anything. */
export function isTrivial(folded: string): boolean {
  const letters = normalize(folded.replace(/[^\p{L}\p{N}]+/gu, ""), "NFC");
  const dense = letters.match(DENSE)?.length ?? 0;
  return [...letters].length + dense * (DENSE_WEIGHT - 1) < TRIVIAL_BELOW;
}

export type QuoteStatus = "verified" | "trivial" | "not-found";

/** For many quotes from one text, which is folded once. */
export function quoteChecker(text: string): (quote: string) => QuoteStatus {
  const whole = fold(text);
  return (quote) => {
    const part = fold(quote);
    if (!part || !whole.includes(part)) return "not-found";
    return part !== whole && isTrivial(part) ? "trivial" : "verified";
  };
}

export const checkQuote = (text: string, quote: string): QuoteStatus => quoteChecker(text)(quote);

/** Gives where a verified quote stands, up to `limit` places; none if it is not verified. */
export function quoteLocator(text: string): (quote: string, limit?: number) => Span[] {
  const blanked = blank(text);
  const whole = compact(blanked);
  return (quote, limit = 1) => {
    const part = fold(quote);
    if (!part || (part !== whole.trim() && isTrivial(part))) return [];
    const spans: Span[] = [];
    const cursor = offsetCursor(blanked);
    for (let at = whole.indexOf(part); at >= 0 && spans.length < limit;) {
      spans.push({ start: cursor(at).start, end: cursor(at + part.length - 1).end });
      at = whole.indexOf(part, at + part.length);
    }
    return spans;
  };
}

export const locateQuote = (text: string, quote: string): Span[] => quoteLocator(text)(quote);

/** Maps rising offsets in the compacted text to the characters that they came from. */
function offsetCursor(blanked: string): (offset: number) => Span {
  let start = 0;
  let end = 0;
  let produced = 0;
  let inSpace = false;
  return (offset) => {
    while (produced <= offset && end < blanked.length) {
      const [character] = blanked.slice(end, end + 2);
      [start, end] = [end, end + character.length];
      const piece = character > " " && character <= "~" ? character : compact(character);
      if (!piece) continue;
      produced += piece.length - (inSpace && piece.startsWith(" ") ? 1 : 0);
      inSpace = piece.endsWith(" ");
    }
    return { start, end };
  };
}

/** The line, from 1, that holds an offset. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}
