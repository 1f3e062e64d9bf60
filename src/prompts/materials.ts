// The room in a model's context, and the documents that go into it.
import type { ShownDocument } from "../rules/core/document.ts";
import { imagesFor, type Pictured, tokensOfImages } from "../rules/core/images.ts";
import { longReply } from "../rules/core/output.ts";
import { type Advice, advice, withEdit } from "../rules/core/refusal.ts";
import type { Seat } from "../rules/core/seat.ts";
import { addSizes, proseOf, type TextSize, tokensFor } from "../rules/core/text_size.ts";
import { frame } from "./markup.ts";
import { measureText } from "./measure.ts";

export interface Excerpt {
  name: string;
  text: string;
  whole: boolean;
}

/** A part of a prompt, measured once. */
export interface Block {
  text: string;
  size: TextSize;
}

export const block = (text: string): Block => ({ text, size: measureText(text) });

export const tokensOf = (seat: Seat, blocks: Block[]): number =>
  blocks.reduce((sum, { size }) => sum + tokensFor(seat, size), 0);

/** The tokens that a seat's prompt may take, leaving room for its reply. */
export function promptRoom(seat: Seat, maxOutput: number | null): number {
  const reply = Math.min(longReply(seat, maxOutput), seat.contextTokens / 4);
  return Math.floor(seat.contextTokens - reply);
}

export function tooSmall(seat: Seat, what: string): { unfit: Advice } {
  const cause = `Its context of ${
    seat.contextTokens.toLocaleString("en")
  } tokens cannot hold ${what}.`;
  const edit = withEdit("--context");
  return { unfit: advice`${cause} Seat a larger model, or set the true size${edit} and resume.` };
}

const RULES_AND_TAIL = proseOf(6000);

/** The room for documents. Seats count differently, so a text costs what it does the tightest. */
export interface DocumentBudget {
  tokens: number;
  count(size: TextSize): number;
}

/** What documents may take of every context, beside the brief and the debate to come. */
export function documentBudget(
  { seats, settings, documents = [] }: {
    seats: Seat[];
    settings: { maxOutput: number | null };
    documents?: Pictured[];
  },
  brief: string,
  debateTokens: number,
): DocumentBudget {
  const fixed = addSizes(RULES_AND_TAIL, measureText(brief));
  const rooms = seats.map((seat) => {
    const taken = tokensFor(seat, fixed) + tokensOfImages(imagesFor(seat, documents));
    const free = Math.max(0, promptRoom(seat, settings.maxOutput) - taken);
    const debate = tokensFor(seat, proseOf(4 * debateTokens));
    return { seat, room: Math.max(1, Math.floor(free - Math.min(free / 2, debate))) };
  });
  const tokens = Math.min(...rooms.map(({ room }) => room));
  return {
    tokens,
    count: (size) =>
      Math.max(...rooms.map(({ seat, room }) => tokensFor(seat, size) * tokens / room)),
  };
}

export function documentBlocks(excerpts: Excerpt[], shown: ShownDocument[]): Block[] {
  return shown.map(({ name, problem, warnings, source }) => {
    const excerpt = excerpts.find((each) => each.name === name);
    if (!excerpt) {
      return block(frame("document", { name, shown: "nothing" }, `Not read. ${problem}`));
    }
    const extent = excerpt.whole ? "whole" : "only the passages most relevant to the brief";
    return block(
      frame(
        "document",
        {
          name,
          url: source?.url,
          fetched: source?.fetchedAt,
          shown: extent,
          warnings: warnings.join(" ") || undefined,
        },
        excerpt.text,
      ),
    );
  });
}
