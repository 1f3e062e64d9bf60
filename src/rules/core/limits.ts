import { dollars, plural } from "../../lib/format.ts";
import type { BaseProceeding } from "./proceeding.ts";
import { Refusal } from "./refusal.ts";
import type { Seat } from "./seat.ts";
import type { Limits } from "./settings.ts";

/** Work that is about to start, with whatever is still in flight. */
export interface Outlay {
  calls: number;
  /** The most that it could cost. */
  dollars: number;
}

/** Why the outlay may not start, or null if it fits whole. */
export function limitInTheWay(
  proceeding: BaseProceeding,
  callLimit: number,
  outlay: Outlay,
): string | null {
  const { settings: { timeLimit, costLimit }, spent } = proceeding;
  if (proceeding.activeMs >= timeLimit * 60_000) {
    return `The time limit of ${
      plural(timeLimit, "minute")
    } is reached. Resume with a higher --time-limit.`;
  }
  if (spent.calls + outlay.calls > callLimit) {
    return `The next step needs ${
      plural(outlay.calls, "call")
    }, and ${spent.calls} of ${callLimit} are spent. Resume with a higher --call-limit.`;
  }
  if (costLimit === null || !outlay.calls) return null;
  const committed = spent.cost + spent.unpricedExposure;
  if (committed + outlay.dollars <= costLimit) return null;
  return `The next step could cost ${dollars(outlay.dollars)}, and up to ${dollars(committed)} of ${
    dollars(costLimit)
  } is spent. Resume with a higher --cost-limit.`;
}

/** Refuses limits that could not be kept with these seats. */
export function assertLimitsHold(seats: Seat[], limits: Limits): void {
  const unpriced = seats.find((seat) => !seat.price && !seat.subscription);
  if (limits.costLimit !== null && unpriced) {
    throw new Refusal(
      "invalid",
      `A cost limit cannot be kept, as the price of ${unpriced.name} is unknown. Set it with \`moot connections edit --price\`, or use --call-limit.`,
    );
  }
}
