// Whether a new question is one that has been asked before. When in doubt, it is not.
import { foldedWords, keywordsOf } from "./words.ts";

/** "t" is what is left of "don't". */
const NEGATION = /^(?:not|no|never|without|cannot|t)$|[不没沒未]|ない|ません|^안$|않/;
/** After these, the order of two things is the question. */
const DIRECTIONS = ["from", "than", "over", "before", "after", "replace"];

/** Words in one question only, at most, as a share of the longer. */
const MOST_ADDED = 0.4;
const FEWEST_SHARED = 3;
/** In a long brief, one word in this many may be swapped for another. */
const WORDS_PER_SWAP = 40;

const negationsIn = (tokens: string[]): number =>
  tokens.filter((token) => NEGATION.test(token)).length;

function wordAfter(direction: string, tokens: string[]): string | undefined {
  const at = tokens.indexOf(direction);
  return at < 0 ? undefined : keywordsOf(tokens.slice(at + 1, at + 4).join(" "))[0];
}

function areOpposed(one: string[], other: string[]): boolean {
  return negationsIn(one) !== negationsIn(other) || DIRECTIONS.some((direction) => {
    const [mine, theirs] = [one, other].map((tokens) => wordAfter(direction, tokens));
    return mine && theirs && mine !== theirs;
  });
}

/** In sums and versions, every figure and sign counts, and so does their order. */
const figuresIn = (text: string): string =>
  text.match(/\d+(?:\.\d+)*|(?<=\d ?)[-+*\/^<>=%]/g)?.join(" ") ?? "";

/** The A of "plan A" is no filler. */
const lettersIn = (text: string): string =>
  text.match(/(?<=\p{Ll} )[A-HJ-Z]\b(?![+#])/gu)?.sort().join("") ?? "";

/** One may add a little to the other. A word in place of another makes it another question. */
export function areAlike(one: string, other: string): boolean {
  const [shorter, longer] = [one, other].map((text) => new Set(keywordsOf(text)))
    .sort((a, b) => a.size - b.size);
  const swapped = shorter.difference(longer).size;
  if (!shorter.size || areOpposed(foldedWords(one), foldedWords(other))) return false;
  if ([figuresIn, lettersIn].some((marksIn) => marksIn(one) !== marksIn(other))) return false;
  if (!swapped && shorter.size === longer.size) return true;
  return shorter.size >= FEWEST_SHARED && swapped <= shorter.size / WORDS_PER_SWAP &&
    longer.difference(shorter).size <= MOST_ADDED * longer.size;
}
