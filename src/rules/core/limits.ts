import { dollars, plural } from "../../lib/format.ts";
import type { BaseProceeding } from "./proceeding.ts";
import { type Advice, advice, flag, Refusal, withEdit } from "./refusal.ts";
import type { Seat } from "./seat.ts";
import type { Limits, Settings } from "./settings.ts";

/** Work that is about to start, with whatever is still in flight. */
export interface Outlay {
  calls: number;
  /** The most that it could cost. */
  dollars: number;
}

export const raise = (limit: keyof Settings, cause: string): Advice =>
  advice`${cause} Resume with a higher ${flag(limit)}.`;

/** Why the outlay may not start, or null if it fits whole. */
export function limitInTheWay(
  proceeding: BaseProceeding,
  callLimit: number,
  outlay: Outlay,
): Advice | null {
  const { settings: { timeLimit, costLimit }, spent } = proceeding;
  if (proceeding.activeMs >= timeLimit * 60_000) {
    return raise("timeLimit", `The time limit of ${plural(timeLimit, "minute")} is reached.`);
  }
  if (spent.calls + outlay.calls > callLimit) {
    const needs = `The next step needs ${plural(outlay.calls, "call")}`;
    return raise("callLimit", `${needs}, and ${spent.calls} of ${callLimit} are spent.`);
  }
  if (costLimit === null || !outlay.calls) return null;
  const committed = spent.cost + spent.unpricedExposure;
  if (committed + outlay.dollars <= costLimit) return null;
  const used = `up to ${dollars(committed)} of ${dollars(costLimit)} is spent`;
  return raise("costLimit", `The next step could cost ${dollars(outlay.dollars)}, and ${used}.`);
}

/** Refuses limits that could not be kept with these seats. */
export function assertLimitsHold(seats: Seat[], limits: Limits): void {
  const unpriced = seats.find((seat) => !seat.price && !seat.subscription);
  if (limits.costLimit !== null && unpriced) {
    const cause = `A cost limit cannot be kept, as the price of ${unpriced.name} is unknown.`;
    const edit = withEdit("--price", unpriced.connectionId);
    throw new Refusal("invalid", advice`${cause} Set it${edit}, or use ${flag("callLimit")}.`);
  }
}
