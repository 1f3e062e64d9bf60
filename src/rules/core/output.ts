// How many tokens a member may write in one call, thinking included.
import type { Seat } from "./seat.ts";

export const PLAIN_OUTPUT = 8192;
/** OpenAI's guide says to reserve this much for a model that reasons. */
export const THINKING_OUTPUT = 25_000;

export const withinModel = (seat: Seat, tokens: number): number =>
  Math.min(tokens, seat.maxOutputTokens ?? Infinity);

/** What a long reply takes, which is what a prompt must leave free. */
export const longReply = (seat: Seat, maxOutput: number | null): number =>
  withinModel(seat, maxOutput ?? seat.thinkingTokens ?? PLAIN_OUTPUT);
