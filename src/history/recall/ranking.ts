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

const cardWords = new WeakMap<Summary, string[]>();

const wordsOn = ({ subject, name, sessions = [] }: Summary): string[] =>
  keywordsOf([subject, name, ...sessions.map(({ question }) => question)].join(" "));

/** Those that have any of the keywords, in the order of `among`. */
export async function matchQuestions(
  among: Summary[],
  keywords: string[],
): Promise<QuestionMatch[]> {
  const holders = new Map(keywords.map((word): [string, QuestionMatch[]] => [word, []]));
  const found: QuestionMatch[] = [];
  let unread = 0;
  for (const summary of among) {
    if (!cardWords.has(summary) && ++unread % CARDS_AT_A_TIME === 0) await giveWay();
    const words = cardWords.getOrInsertComputed(summary, wordsOn);
    const match = { summary, coverage: 0, focus: 0 };
    let held = 0;
    for (const word of words) if (holders.get(word)?.push(match)) held++;
    match.focus = held / words.length;
    if (held) found.push(match);
  }
  let whole = 0;
  for (const matches of holders.values()) {
    const weight = Math.log(1 + among.length / (matches.length || 1));
    whole += weight;
    for (const match of matches) match.coverage += weight;
  }
  for (const match of found) match.coverage /= whole;
  return found;
}

export const closestFirst = (a: QuestionMatch, b: QuestionMatch): number =>
  b.coverage - a.coverage || b.focus - a.focus;
