// One check for quotes from entries, documents and files.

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

/** A piece at a time: putting a long run of combining marks in order takes quadratic time. */
const decompose = (text: string): string =>
  text.replace(/[^\0-~]{1,256}/gu, (piece) => piece.normalize("NFKD"));

const compact = (blanked: string): string =>
  decompose(blanked.replaceAll(GAP, "")).replace(/[‐‑]/g, "-").replace(/\s+/g, " ");

export const fold = (text: string): string => compact(blank(text)).trim();

function isTrivial(folded: string): boolean {
  const letters = folded.replace(/[^\p{L}\p{N}]+/gu, "").normalize("NFC");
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

/** Where a verified quote stands in the text, up to `limit` places; none if it is not verified. */
export function locateQuote(text: string, quote: string, limit = 1): Span[] {
  if (checkQuote(text, quote) !== "verified") return [];
  const blanked = blank(text);
  const [whole, part] = [compact(blanked), fold(quote)];
  const spans: Span[] = [];
  const cursor = offsetCursor(blanked);
  for (let at = whole.indexOf(part); at >= 0 && spans.length < limit;) {
    spans.push({ start: cursor(at).start, end: cursor(at + part.length - 1).end });
    at = whole.indexOf(part, at + part.length);
  }
  return spans;
}

/** Maps rising offsets in the compacted text to the characters that they came from. */
function offsetCursor(blanked: string): (offset: number) => Span {
  let [start, end, produced, inSpace] = [0, 0, 0, false];
  return (offset) => {
    while (produced <= offset && end < blanked.length) {
      const character = String.fromCodePoint(blanked.codePointAt(end)!);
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
