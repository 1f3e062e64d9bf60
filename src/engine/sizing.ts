// The room that a call gets, and what its reply shows of the room that the model has and needs.
import type { Slot } from "../rules/core/batch.ts";
import type { Overflow } from "../rules/core/call.ts";
import type { Replied } from "../rules/core/events.ts";
import type { Effort } from "../rules/core/levels.ts";
import { PLAIN_OUTPUT, THINKING_OUTPUT, withinModel } from "../rules/core/output.ts";
import type { BaseProceeding } from "../rules/core/proceeding.ts";
import type { Seat, Sizes } from "../rules/core/seat.ts";
import type { Limits } from "../rules/core/settings.ts";

const LEAST_OUTPUT = 256;
/** For a model that was still thinking when it was cut off, and for the highest efforts. */
const LONG_THINKING = 64_000;
const MOST_OUTPUT = 128_000;
const MAX_REFITS = 5;
const LEAST_CONTEXT = 1024;
/** Where a refusal names no size, the next of these is tried. */
const USUAL_CONTEXTS = [922_000, 400_000, 272_000, 200_000, 128_000, 65_536, 32_768, 16_384, 8192];

export const effortOf = (seat: Seat, { effort }: Limits): Effort | undefined =>
  effort === "default" ? seat.effort ?? undefined : effort;

function usualOutput(seat: Seat, settings: Limits): number {
  const effort = effortOf(seat, settings);
  const thinksLong = seat.thinkingTokens && (effort === "xhigh" || effort === "max");
  return Math.max(seat.outputTokens ?? PLAIN_OUTPUT, thinksLong ? LONG_THINKING : 0);
}

/** A cost limit must cover every call's whole room, so room that is only generous gives way. */
function affordableOutput({ settings, spent, seats }: BaseProceeding, seat: Seat): number {
  if (settings.costLimit === null || seat.subscription || !seat.price?.output) return Infinity;
  const share = (settings.costLimit - spent.cost - spent.unpricedExposure) / seats.length / 2;
  const least = seat.thinkingTokens ?? THINKING_OUTPUT;
  return Math.max(least, Math.floor(share * 1e6 / seat.price.output));
}

/** The output tokens to allow. A reply that was cut off gets at least twice the room. */
export function outputRoom(
  state: BaseProceeding,
  seat: Seat,
  slot: Slot,
  promptTokens: number,
): number {
  const { settings } = state;
  const factor = slot.replies.some(({ fault }) => fault?.kind === "cut-off") ? 2 : 1;
  const wanted = settings.maxOutput === null
    ? Math.min(usualOutput(seat, settings), factor * affordableOutput(state, seat))
    : factor * settings.maxOutput;
  const left = Math.max(LEAST_OUTPUT, seat.contextTokens - promptTokens);
  return Math.min(withinModel(seat, wanted), left);
}

interface Sent {
  seat: Seat;
  slot: Slot;
  settings: Limits;
  promptTokens: number;
  /** How many pictures the prompt held. */
  images: number;
}

export interface Sized {
  reply: Replied;
  /** What holds beyond this proceeding, for the connection to remember. */
  lasting?: Sizes;
}

/** The reply as it is to be recorded, with any change to its seat's sizes. */
export function withSizes(reply: Replied, sent: Sent): Sized {
  const { fault } = reply;
  if (fault?.maxImages !== undefined && fault.maxImages < sent.images) {
    return withFewerImages(reply, fault.maxImages);
  }
  if (fault?.overflow) return refitted(reply, fault.overflow, sent);
  const outputTokens = Math.min(neededOutput(reply, sent), MOST_OUTPUT);
  if (outputTokens <= (sent.seat.outputTokens ?? PLAIN_OUTPUT)) return { reply };
  // A model that is cut off in the middle of its words may only be repeating itself.
  const lasting = fault && reply.prose ? undefined : { outputTokens };
  return { reply: { ...reply, resized: { outputTokens } }, lasting };
}

function withFewerImages(reply: Replied, maxImages: number): Sized {
  const message = `The provider refused the pictures, so Moot is sending ${maxImages || "none"}.`;
  const resized = { maxImages };
  return { reply: { ...reply, fault: { kind: "unfit", message }, resized }, lasting: resized };
}

function neededOutput({ fault, prose, usage, activity }: Replied, sent: Sent): number {
  const { seat, settings } = sent;
  if (settings.maxOutput !== null || seat.tools === "own") return 0;
  if (fault?.kind === "cut-off") {
    return Math.max(2 * usualOutput(seat, settings), prose ? 0 : LONG_THINKING);
  }
  // With tools, the usage is that of many requests.
  return fault || activity ? 0 : 2 * (usage?.output ?? 0);
}

function refitted(reply: Replied, overflow: Overflow, sent: Sent): Sized {
  const { limit, ofAccount } = overflow;
  const hadBegun = Boolean(reply.usage?.input);
  const contextTokens = smallerContext(overflow, sent, hadBegun);
  const refits = sent.slot.replies.filter(({ resized }) => resized?.contextTokens).length;
  if (refits >= MAX_REFITS || contextTokens < LEAST_CONTEXT) return { reply };
  const isModels = limit ? !ofAccount : sent.seat.contextGuessed && !hadBegun;
  const stated = limit ? ` for its limit of ${limit.toLocaleString("en")} tokens` : "";
  const message = `The provider refused the prompt as too long${stated}, so Moot is shortening it.`;
  return {
    reply: { ...reply, fault: { kind: "unfit", message, overflow }, resized: { contextTokens } },
    lasting: isModels ? { contextTokens: limit ?? contextTokens } : undefined,
  };
}

/** A size in Moot's count of tokens, which may be lower than the provider's. */
function smallerContext({ limit, counted }: Overflow, sent: Sent, hadBegun: boolean): number {
  const { promptTokens, seat: { contextTokens } } = sent;
  // Once a tool loop has begun, the prompt is not what was too long.
  const refused = hadBegun ? contextTokens * 0.75 : Math.min(promptTokens, contextTokens);
  if (!limit) return USUAL_CONTEXTS.find((size) => size < refused) ?? 0;
  const scale = counted && !hadBegun ? Math.min(1, promptTokens / counted) : 1;
  const size = Math.floor(limit * scale);
  return size < contextTokens ? size : Math.floor(refused * 0.9);
}
