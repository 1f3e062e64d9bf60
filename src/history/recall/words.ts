// A question as the words that bear its meaning, whatever their order, case, accents or number.
import { normalize } from "../../lib/unicode.ts";
import { foldForSearch, tidy } from "../search/text.ts";

const FILLERS = new Set(
  ("a about an and are as at be by can could did do does for from how i in is it me my of on or " +
    "our please s shall should that the these this those to us use using versus vs was we what " +
    "which will with would you your").split(" "),
);

/** Scripts that put no space between words, or join particles to them. */
const UNSPACED = ["Han", "Katakana", "Hiragana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"];
const UNSPACED_LETTER = `[${UNSPACED.map((script) => `\\p{sc=${script}}`).join("")}]`;
const IS_UNSPACED = new RegExp(`^${UNSPACED_LETTER}`, "u");
const LETTER = `[[\\p{L}\\p{N}\\p{M}]--${UNSPACED_LETTER}]`;
const WORD = new RegExp(
  [
    ...UNSPACED.map((script) => `\\p{sc=${script}}[\\p{sc=${script}}ー]*`),
    // A version number, C++ and C# are each one word.
    `${LETTER}+(?:(?<=\\d)\\.\\d+)*(?:\\+\\+|#)?`,
  ].join("|"),
  "gv",
);
const CHINESE_FILLERS = /还是|還是|或者|应该|應該|[的或和吗嗎呢用]/g;
/** Short runs of hiragana, and a Korean syllable alone, are particles and endings. */
const PARTICLE = /^(?:\p{sc=Hiragana}{1,3}|\p{sc=Hangul})$/u;

/** Drops a plural's ending, and what the plural changes. What is left starts both forms. */
const stemOf = (word: string): string =>
  word.replace(/(?<=..[^s])s$/, "").replace(/(?<=...)(?:ie|e|y)$/, "").replace(/(?<=..u)s$/, "");

function pairsIn(run: string): string[] {
  const letters = [...run];
  return letters.length < 2 ? letters : letters.slice(1).map((next, at) => letters[at] + next);
}

export const foldedWords = (text: string): string[] =>
  foldForSearch(tidy(text)).replace(CHINESE_FILLERS, " ").match(WORD) ?? [];

/** Each is a substring of the text as the search index holds it. */
export function stemsOf(text: string): string[] {
  const stems = foldedWords(text).flatMap((token) => {
    if (!IS_UNSPACED.test(token)) return FILLERS.has(token) ? [] : stemOf(token);
    return PARTICLE.test(token) ? [] : pairsIn(token);
  });
  return [...new Set(stems)];
}

const ACCENTS = /[\u0300-\u036f]/g;
const PLAIN_LETTERS: Record<string, string> = { ß: "ss", ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe" };

const withoutAccents = (text: string): string =>
  normalize(text, "NFKD").replace(ACCENTS, "").toLowerCase()
    .replace(/[ßøłđæœ]/g, (letter) => PLAIN_LETTERS[letter]);

export const keywordsOf = (text: string): string[] => stemsOf(withoutAccents(text));
