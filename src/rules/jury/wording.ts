// When two texts are the same words. Only form is set aside here, never anything that has a meaning.
import { normalize } from "../../lib/unicode.ts";

const EMPHASIS =
  /([*_`]{1,3})(?<![\p{L}\p{N}*_`]\1)(?=\S)((?:(?!\1).)+)(?<=\S)\1(?![\p{L}\p{N}])/gu;
const QUOTED =
  /^[*_]*(?:"([^"]+)"|'((?:[^']|\b'\b)+)'|[«»‹›「『]([^«»‹›」』]+)[«»‹›」』])[*_]*[.。]?$/;
const BULLET = /^[-*+•◦‣▪·–—] (?=[^\d\s])/;
const LIST_MARKER = /^(?:[-*+–—] (?:\[[ x]?\] )?|[•◦‣▪·] ?|\(?(?:\d{1,2}|[a-z])[.):] )/i;

/**
 * Equal for positions that differ only in case, spacing, emphasis or a closing full stop. Stored
 * juries are counted by it, so a change here is a change of the rules.
 */
export function wordingKey(position: string): string {
  return normalize(position, "NFC").toLowerCase().replace(/\s+/g, " ")
    .replace(EMPHASIS, "$2")
    .trim().replace(/(?<=[^.])[.。]$/, "");
}

export const sameWording = (a: string, b: string): boolean => wordingKey(a) === wordingKey(b);

export function among(wordings: string[], position: string): boolean {
  if (wordings.includes(position)) return true;
  const key = wordingKey(position);
  return wordings.some((wording) => wordingKey(wording) === key);
}

export const distinct = (positions: string[]): string[] =>
  [...Map.groupBy(positions, wordingKey).values()].map(([first]) => first);

/** A position as it is recorded: with plain punctuation, and no bullet or quotation marks round it. */
export function plainWords(position: string): string {
  const text = position.replace(/[\u00ad\u200b\u2060\ufeff]/g, "").replace(/\s+/g, " ").trim()
    .replace(/[‘’‚ʼ]/g, "'").replace(/[“”„]/g, '"').replace(/[‐‑−]/g, "-").replace(BULLET, "");
  const inside = QUOTED.exec(text)?.slice(1).find(Boolean) ?? "";
  // Round a number or a sign, the marks may be the very point: "1" is not 1.
  return /\p{L}/u.test(inside) ? inside.trim() : text;
}

const looseKey = (text: string): string =>
  wordingKey(
    plainWords(text).replace(/^"(.+)"$/, "$1").replace(/[–—]/g, "-").replaceAll("…", "..."),
  );

export const unlisted = (text: string): string => plainWords(text).replace(LIST_MARKER, "");

const unlistedKey = (text: string): string => looseKey(unlisted(text));

/** The one wording that `given` is a copy of, however either was typed or pasted. */
export function findWording(wordings: string[], given: string): string | undefined {
  const tests = [
    (wording: string) => sameWording(wording, given),
    (wording: string) => looseKey(wording) === looseKey(given),
    // A marker comes off one side only, as "1. Mai" is not "3. Mai".
    (wording: string) =>
      unlistedKey(wording) === looseKey(given) || looseKey(wording) === unlistedKey(given),
  ];
  const candidates = distinct(wordings);
  const found = tests.map((test) => candidates.filter(test)).find(({ length }) => length);
  return found?.length === 1 ? found[0] : undefined;
}
