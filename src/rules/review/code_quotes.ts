// Finds quotes in code, where every character counts but white space and line ends.
import { normalize } from "../../lib/unicode.ts";
import { isTrivial } from "../core/quotes.ts";

/** Indexes of the first and last lines that a quote touches. */
export interface LineRange {
  first: number;
  last: number;
}

/** Gives each place where the quote stands. With `atLineStart`, it must begin a line. */
export type CodeFinder = (quote: string, atLineStart?: boolean) => LineRange[];

/**
 * A run of white space counts as one space, since `/ tmp` is not `/tmp`. Within brackets and at a
 * comma it counts as none, so that a call laid out over several lines can be quoted on one.
 */
const NEEDLESS_SPACE = /(?<=[([{,]) | (?=[)\]},])/g;
const WORD_CHARACTERS = /^\w\w$/;

const compact = (code: string): string =>
  normalize(code, "NFC").replace(/\s+/g, " ").trim().replace(NEEDLESS_SPACE, "");

/** For many quotes from one text, which is prepared once. */
export function codeFinder(lines: string[]): CodeFinder {
  const placed: { index: number; start: number; end: number }[] = [];
  const pieces: string[] = [];
  let length = 0;
  for (const [index, line] of lines.entries()) {
    const code = compact(line);
    if (!code) continue;
    const gap = `${pieces.at(-1)?.at(-1) ?? "("} ${code[0]}`.search(NEEDLESS_SPACE) < 0 ? " " : "";
    placed.push({ index, start: length + gap.length, end: length + gap.length + code.length });
    pieces.push(gap + code);
    length += gap.length + code.length;
  }
  const whole = pieces.join("");
  // `limit = 30` is no quote of `limit = 300`, nor `verify(x)` of `skip_verify(x)`.
  const splitsWord = (at: number) => at > 0 && WORD_CHARACTERS.test(whole.slice(at - 1, at + 1));

  return (quote, atLineStart = false) => {
    const part = compact(quote);
    if (!part || !whole.includes(part)) return [];
    const mustBeWholeLines = isTrivial(part);
    const places: LineRange[] = [];
    let first = 0;
    for (let start = whole.indexOf(part); start >= 0;) {
      const end = start + part.length;
      while (placed[first].end <= start) first++;
      let last = first;
      while (placed[last].end < end) last++;
      const beginsLine = placed[first].start === start;
      const stands = mustBeWholeLines
        ? beginsLine && placed[last].end === end
        : (beginsLine || !atLineStart) && !splitsWord(start) && !splitsWord(end);
      if (stands) places.push({ first: placed[first].index, last: placed[last].index });
      // One place to a line is enough, and a place that stands is not searched again.
      const resumeAt = stands ? placed[last].end : Math.min(end, placed[first].end);
      start = whole.indexOf(part, resumeAt);
    }
    return places;
  };
}
