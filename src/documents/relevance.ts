// Scores passages against a query with BM25, in one pass and with no index to build or to erase.
import { normalize } from "../lib/unicode.ts";
import { measureText } from "../prompts/measure.ts";
import type { TextSize } from "../rules/core/text_size.ts";
import { cutIntoPassages, marked } from "./passages.ts";

/** Scripts whose words are not set apart by spaces, or carry their particles with them. */
const UNSPACED = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"]
  .map((script) => `\\p{sc=${script}}`).join("") + "ー";
const WORD = new RegExp(`[${UNSPACED}]+|[[\\p{L}\\p{N}\\p{M}]--[${UNSPACED}]]+`, "gv");
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "v");
const STEM_LETTERS = 5;
const MEMO_WORDS = 200_000;
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.5;

const wordsOf = (text: string): string[] => normalize(text, "NFKC").toLowerCase().match(WORD) ?? [];

/** A word counts as itself and as its first letters, which is stemming for any language. */
function termsOf(word: string): string[] {
  if (IS_UNSPACED.test(word)) {
    return word.length < 2 ? [word] : Array.from(word.slice(1), (_, at) => word.slice(at, at + 2));
  }
  if (/\d/.test(word)) return [word];
  const bare = normalize(word, "NFD").replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g, "");
  const stem = bare.replace(/^[وبك]?(?:ال|لل)(?=...)|(?<=...)(?:ing|ed|es|[seаеиоуыя])$/g, "");
  return [bare, `${stem.slice(0, STEM_LETTERS)}-`];
}

export interface Scored {
  number: number;
  score: number;
  /** What showing it costs, with its mark. */
  size: TextSize;
}

/** Gives, for a word, the indexes of the query's terms that it matches. */
function matcher(query: string): (word: string) => number[] {
  const terms = [...new Set(wordsOf(query).flatMap(termsOf))];
  const indexes = new Map(terms.map((term, index) => [term, index]));
  const memo = new Map<string, number[]>();
  return (word) => {
    const known = memo.get(word);
    if (known) return known;
    const found = termsOf(word).flatMap((term) => indexes.get(term) ?? []);
    if (memo.size < MEMO_WORDS && word.length < 13) memo.set(word, found);
    return found;
  };
}

/** Every passage's score, in document order. */
export async function scorePassages(path: string, query: string): Promise<Scored[]> {
  const matches = matcher(query);
  const passagesWith: number[] = [];
  const counted: { size: TextSize; terms: Uint32Array; counts: Uint16Array; length: number }[] = [];
  let totalLength = 0;
  for await (const passage of cutIntoPassages(path)) {
    const counts = new Map<number, number>();
    const place = `${passage.file ?? ""} ${passage.page ?? ""}`;
    for (const word of wordsOf(`${place} ${passage.text}`)) {
      for (const term of matches(word)) counts.set(term, (counts.get(term) ?? 0) + 1);
    }
    for (const term of counts.keys()) passagesWith[term] = (passagesWith[term] ?? 0) + 1;
    totalLength += passage.text.length;
    counted.push({
      size: measureText(`${marked([passage])}\n\n`),
      terms: Uint32Array.from(counts.keys()),
      counts: Uint16Array.from(counts.values()),
      length: passage.text.length,
    });
  }
  const rarity = passagesWith.map((n) => Math.log(1 + (counted.length - n + 0.5) / (n + 0.5)));
  return counted.map(({ size, terms, counts, length }, index) => {
    const relativeLength = length * counted.length / totalLength;
    const damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * relativeLength);
    const score = terms.reduce(
      (sum, term, at) => sum + rarity[term] * counts[at] / (counts[at] + damping),
      0,
    );
    return { number: index + 1, score, size };
  });
}

export const bestFirst = (a: Scored, b: Scored): number => b.score - a.score || a.number - b.number;
