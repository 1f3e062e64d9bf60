// What reading a change in parts adds to a review's estimate.
import { plural } from "../../lib/format.ts";
import { type Estimate, estimateOf, type PlannedCall } from "../core/estimate.ts";
import type { Seat } from "../core/seat.ts";
import { tokensFor } from "../core/text_size.ts";
import type { Packed } from "./packing.ts";

const SEARCH_TOKENS = { rules: 2000, shortReply: 400, longReply: 4000 };
const EXCERPT_TOKENS_PER_PART = 3000;

/** A guess at the code that findings concern, which is all that later steps are sent. */
export const excerptTokens = (parts: Packed[], seat: Seat): number =>
  Math.min(EXCERPT_TOKENS_PER_PART * parts.length, seat.contextTokens / 3);

/** `rest` is the estimate for a change of `excerptTokens`, which has one opening for each member. */
export function withParts(
  rest: Estimate,
  parts: Packed[],
  briefTokens: (seat: Seat) => number,
  maxOutput: number | null,
): Estimate {
  const plan = (output: number): PlannedCall[] =>
    parts.flatMap(({ readers, size }) =>
      readers.map(({ seat }) => (
        {
          seat,
          output,
          cacheWrite: SEARCH_TOKENS.rules + briefTokens(seat) + tokensFor(seat, size),
        }
      ))
    );
  const cheapest = plan(SEARCH_TOKENS.shortReply);
  const seats = [...new Set(cheapest.map(({ seat }) => seat))];
  const { typicalCalls, allowance, low, high } = estimateOf(seats, {
    typicalCalls: cheapest.length - seats.length,
    allowance: 2 * cheapest.length,
    cheapest,
    dearest: plan(SEARCH_TOKENS.longReply),
  }, maxOutput);
  const characters = parts.reduce((sum, { size }) => sum + size.characters, 0);
  const split = `This change is large: ${plural(characters, "character")}, read in ${
    plural(parts.length, "part")
  } by two members or more. Skip any files that need no review.`;
  return {
    ...rest,
    parts: parts.length,
    typicalCalls: rest.typicalCalls + typicalCalls,
    allowance: rest.allowance + allowance,
    low: rest.low + low,
    high: rest.high + high,
    warnings: [...rest.warnings, split],
  };
}
