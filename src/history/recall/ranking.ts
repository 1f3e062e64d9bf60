// Ranks meetings by how much of a query their questions hold. It reads only the catalog.
import type { Summary } from "../../contract/history_responses.ts";
import { giveWay } from "../../lib/queue.ts";
import { keywordsOf } from "./words.ts";

const CARDS_AT_A_TIME = 500;

export interface QuestionMatch {
  summary: Summary;
  /** The share of the query that it holds, where a rare word counts for more. */
  coverage: number;
  /** The share of its own words that the query has. */
  focus: number;
}

/** One string between spaces takes a fraction of a set's memory. */
const cardWords = new WeakMap<Summary, { spaced: string; count: number }>();

function wordsOn(summary: Summary): { spaced: string; count: number } {
  return cardWords.getOrInsertComputed(summary, ({ subject, name, sessions = [] }) => {
    const words = keywordsOf(
      [subject, name, ...sessions.map(({ question }) => question)].join(" "),
    );
    return { spaced: ` ${words.join(" ")} `, count: words.length };
  });
}

/** Those that have any of the keywords, the best first, and then in the order of `among`. */
export async function matchQuestions(
  among: Summary[],
  keywords: string[],
): Promise<QuestionMatch[]> {
  const sought = keywords.map((word) => ({ spaced: ` ${word} `, holders: 0 }));
  const found = [];
  let unread = 0;
  for (const summary of among) {
    if (!cardWords.has(summary) && ++unread % CARDS_AT_A_TIME === 0) await giveWay();
    const { spaced, count } = wordsOn(summary);
    const held = sought.filter((word) => spaced.includes(word.spaced));
    for (const word of held) word.holders++;
    if (held.length) found.push({ summary, held, focus: held.length / count });
  }
  const weightOf = (words: typeof sought) =>
    words.reduce((sum, { holders }) => sum + Math.log(1 + among.length / (holders || 1)), 0);
  const whole = weightOf(sought);
  return found.map(({ summary, held, focus }) => ({
    summary,
    coverage: weightOf(held) / whole,
    focus,
  }))
    .sort((a, b) => b.coverage - a.coverage || b.focus - a.focus);
}
