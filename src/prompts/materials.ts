// The room in a model's context, and the documents that go into it.
import type { ShownDocument } from "../rules/core/document.ts";
import { type Advice, advice, withEdit } from "../rules/core/refusal.ts";
import type { Seat } from "../rules/core/seat.ts";
import { frame } from "./markup.ts";
import { estimateTokens } from "./prompt.ts";

export interface Excerpt {
  name: string;
  text: string;
  whole: boolean;
}

/** A part of a prompt, measured once. */
export interface Block {
  text: string;
  tokens: number;
}

export const block = (text: string): Block => ({ text, tokens: estimateTokens(text) });

export const tokensOf = (blocks: Block[]): number =>
  blocks.reduce((sum, { tokens }) => sum + tokens, 0);

/** The tokens that a seat's prompt may take, leaving room for its reply. */
export function promptRoom(seat: Seat, maxOutput: number): number {
  const reply = Math.min(maxOutput, seat.maxOutputTokens ?? Infinity, seat.contextTokens / 4);
  return Math.floor(seat.contextTokens - reply);
}

export function tooSmall(seat: Seat, what: string): { unfit: Advice } {
  const cause = `Its context of ${
    seat.contextTokens.toLocaleString("en")
  } tokens cannot hold ${what}.`;
  const edit = withEdit("--context");
  return { unfit: advice`${cause} Seat a larger model, or set the true size${edit} and resume.` };
}

const RULES_AND_TAIL_TOKENS = 1700;

/** What documents may take of the smallest context, beside the brief and the debate to come. */
export function documentBudget(
  { seats, settings }: { seats: Seat[]; settings: { maxOutput: number } },
  brief: string,
  debateTokens: number,
): number {
  const smallest = Math.min(...seats.map((seat) => promptRoom(seat, settings.maxOutput)));
  const free = Math.max(0, smallest - RULES_AND_TAIL_TOKENS - estimateTokens(brief));
  return Math.floor(free - Math.min(free / 2, debateTokens));
}

export function documentBlocks(excerpts: Excerpt[], shown: ShownDocument[]): Block[] {
  return shown.map(({ name, problem, warnings }) => {
    const excerpt = excerpts.find((each) => each.name === name);
    if (!excerpt) {
      return block(frame("document", { name, shown: "nothing" }, `Not read. ${problem}`));
    }
    const extent = excerpt.whole ? "whole" : "only the passages most relevant to the brief";
    return block(
      frame(
        "document",
        { name, shown: extent, warnings: warnings.join(" ") || undefined },
        excerpt.text,
      ),
    );
  });
}
