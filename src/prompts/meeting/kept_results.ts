// Puts a member's own tool results into its prompt, each turn's where that turn's prompt ended.
import type { Seat } from "../../rules/core/seat.ts";
import { frame, lines } from "../markup.ts";
import { type Block, block, tokensOf } from "../materials.ts";
import type { Prompt } from "../prompt.ts";

const NAMED_WHEN_LEFT_OUT = 30;
const DETAIL_CHARACTERS = 80;

export interface ResultToShow {
  /** Counts the member's results from 1. */
  number: number;
  /** How many entries the meeting had when the tool was used. */
  after: number;
  /** Tells the member's calls apart. */
  call: number;
  tool: string;
  detail: string;
  text: string;
}

export interface WithResults<Result> {
  prompt: Prompt;
  tokens: number;
  shown: Result[];
}

const framed = new WeakMap<ResultToShow, Block>();

function resultBlock(result: ResultToShow): Block {
  const { number, tool, detail, text } = result;
  const made = framed.get(result) ??
    block(frame("tool-result", { id: `t${number}`, tool, for: detail }, text));
  framed.set(result, made);
  return made;
}

function leftOutBlock(results: ResultToShow[]): Block {
  const named = results.slice(-NAMED_WHEN_LEFT_OUT).map(({ tool, detail }) =>
    `${tool} ${detail.slice(0, DETAIL_CHARACTERS).toWellFormed().replace(/\s+/g, " ")}`
  );
  const unnamed = results.length - named.length;
  const body = lines(
    "Left out to fit your context. Use the tool again if you need one:",
    unnamed && `${unnamed} older results`,
    ...named,
  );
  return block(frame("tool-result", {}, body));
}

/** The newest that fit. The oldest go several at a time, so that the cache seldom breaks. */
function newestWithin<Result extends ResultToShow>(
  results: Result[],
  seat: Seat,
  budget: number,
): Result[] {
  const size = (result: Result) => tokensOf(seat, [resultBlock(result)]);
  const fitting = results.filter((result) => size(result) <= budget);
  const excess = tokensOf(seat, fitting.map(resultBlock)) - budget;
  if (excess <= 0) return fitting;
  // A power of two stays the same while the debate slowly takes the room.
  const stride = 2 ** Math.floor(Math.log2(budget / 4));
  let toFree = Math.ceil(excess / stride) * stride;
  let first = 0;
  while (toFree > 0 && first < fitting.length - 1) toFree -= size(fitting[first++]);
  return fitting.slice(first);
}

const entryNumber = (text: string): number => Number(/^<entry id="e(\d+)"/.exec(text)?.[1] ?? 0);

/** `room` is the most that the prompt may take. Results never crowd out an entry, or new reading. */
export function withResults<Result extends ResultToShow>(
  { prompt, tokens }: { prompt: Prompt; tokens: number },
  results: Result[],
  seat: Seat,
  room: number,
): WithResults<Result> {
  const free = room - tokens;
  const shown = newestWithin(results, seat, free - Math.min(room / 4, free / 2));
  const placed = [...Map.groupBy(shown, ({ call }) => call).values()]
    .map((results) => ({ after: results[0].after, parts: results.map(resultBlock) }));
  const added = () => tokensOf(seat, placed.flatMap(({ parts }) => parts));
  const leftOut = [...new Set(results).difference(new Set(shown))];
  if (leftOut.length) {
    placed.unshift({ after: leftOut[0].after, parts: [leftOutBlock(leftOut)] });
    if (added() > free) placed.shift();
  }
  const blocks = [...prompt.blocks];
  for (const { after, parts } of placed) {
    const next = blocks.findIndex((text) => entryNumber(text) > after);
    // One block for a call, as Anthropic looks back only 20 blocks for what it has cached.
    blocks.splice(next < 0 ? blocks.length : next, 0, parts.map(({ text }) => text).join("\n"));
  }
  return { prompt: { ...prompt, blocks }, tokens: tokens + added(), shown };
}

/** As in "t1 to t4, t7". */
function ranges(results: ResultToShow[]): string {
  const runs: { from: number; to: number }[] = [];
  for (const { number } of results) {
    const last = runs.at(-1);
    if (last?.to === number - 1) last.to = number;
    else runs.push({ from: number, to: number });
  }
  return runs.map(({ from, to }) => from === to ? `t${from}` : `t${from} to t${to}`).join(", ");
}

/** For the tail: a block that was once sent never changes, so it cannot say this itself. */
export function notesOnResults(results: ResultToShow[], outdated: ResultToShow[]): string[] {
  if (!results.length) return [];
  const own = "The tool results above are your own, and no other member sees them.";
  if (!outdated.length) return [`${own} They are current: do not fetch them again.`];
  return [
    `${own} Out of date, as the files have changed since: ${ranges(outdated)}. ` +
    "Use the tool again before you rely on one of those.",
  ];
}
