// How text is compared in a search: what a term is, and where one stands.
import type { Hit } from "../../contract/history_responses.ts";
import { withoutEmphasis } from "../../lib/markdown_marks.ts";
import { normalize } from "../../lib/unicode.ts";
import { Refusal } from "../../rules/core/refusal.ts";

export const LONGEST_TERM = 500;
export const MOST_TERMS = 32;
const BEFORE = 32;
const AFTER = 100;

export type Piece = Pick<Hit, "field" | "ref"> & { text: string };

/** The form in which text is kept and shown: one Unicode form, and single spaces. */
export const tidy = (text: string): string =>
  normalize(text.toWellFormed(), "NFKC").replace(/\s{2,}|[^\S ]/g, " ");

const ALIKE: Record<string, string> = { "ς": "σ", "ı": "i", "‘": "'", "’": "'" };

/** Drops case from tidy text. It keeps the length, so a position holds in both. */
export const foldForSearch = (tidied: string): string =>
  tidied.replaceAll("İ", "i").toLowerCase().replace(/[ςı‘’]/g, (letter) => ALIKE[letter]);

/** The words and quoted phrases, folded. An open quote runs to the end, as while it is typed. */
export function termsOf(search: string): string[] {
  const found = foldForSearch(tidy(withoutEmphasis(search))).matchAll(
    /["“”„]([^"“”„]*)["“”„]?|[^ "“”„]+/g,
  );
  const terms = new Set(Array.from(found, ([word, phrase]) => (phrase ?? word).trim()));
  terms.delete("");
  if (terms.size > MOST_TERMS || [...terms].some((term) => term.length > LONGEST_TERM)) {
    throw new Refusal(
      "invalid",
      `A search can have ${MOST_TERMS} words or phrases of ${LONGEST_TERM} characters. Shorten it.`,
    );
  }
  return [...terms];
}

/** Pieces are searched as one folded text, a line each, so that no phrase spans two. */
export const foldPieces = (pieces: Piece[]): string =>
  foldForSearch(pieces.map((piece) => piece.text).join("\n"));

/** Describes the match at a position in `foldPieces(pieces)`. */
export function hitAt(pieces: Piece[], position: number, length: number): Hit {
  let index = 0;
  while (position > pieces[index].text.length) position -= pieces[index++].text.length + 1;
  const { text, ...where } = pieces[index];
  const from = Math.max(0, position - BEFORE);
  const end = position + length;
  const cut = (start: number, stop: number) => text.slice(start, stop).replace(/\p{Cs}/gu, "");
  return {
    ...where,
    before: from ? `…${cut(from, position).replace(/^\S{0,12} /, "")}` : cut(0, position),
    match: text.slice(position, end),
    after: cut(end, end + AFTER) + (end + AFTER < text.length ? "…" : ""),
  };
}
