import { dollars, plural } from "../../lib/format.ts";
import type { Usage } from "./call.ts";
import type { Seat } from "./seat.ts";

export interface Spending {
  calls: number;
  input: number;
  cachedInput: number;
  output: number;
  /** Dollars for the calls whose price is known. */
  cost: number;
  /** Dollars that reading from the cache saved. */
  saved: number;
  unpricedCalls: number;
  /** The most that those calls can have cost, as far as that is known. A cost limit counts it. */
  unpricedExposure: number;
  subscriptionCalls: number;
  /** Calls that a crash ended. Their last request may have been billed unseen. */
  interruptedCalls: number;
}

export const noSpending = (): Spending => ({
  calls: 0,
  input: 0,
  cachedInput: 0,
  output: 0,
  cost: 0,
  saved: 0,
  unpricedCalls: 0,
  unpricedExposure: 0,
  subscriptionCalls: 0,
  interruptedCalls: 0,
});

const isCovered = (seat: Seat, usage: Usage): boolean => seat.subscription && !usage.overage;

export function addUsage(spent: Spending, seat: Seat, usage: Usage, exposure = 0): void {
  spent.input += usage.input;
  spent.cachedInput += usage.cachedInput;
  spent.output += usage.output;
  if (isCovered(seat, usage)) return;
  spent.cost += usage.cost ?? 0;
  spent.unpricedExposure += exposure;
  if (seat.price) {
    spent.saved += usage.cachedInput * (seat.price.input - seat.price.cachedInput) / 1e6;
  }
}

export function addCall(spent: Spending, seat: Seat, usage: Usage, exposure = 0): void {
  addUsage(spent, seat, usage, exposure);
  spent.calls++;
  if (isCovered(seat, usage)) spent.subscriptionCalls++;
  else if (usage.cost === null) spent.unpricedCalls++;
}

/** The total in dollars, or null when part of it is unknown. */
export const knownCost = (spent: Pick<Spending, "cost" | "unpricedCalls">): number | null =>
  spent.unpricedCalls ? null : Number(spent.cost.toFixed(6));

/** The cost in words. An unknown price is never shown as zero. */
export function describeCost(
  spent: Pick<
    Spending,
    "calls" | "cost" | "unpricedCalls" | "subscriptionCalls" | "interruptedCalls"
  >,
): string {
  const { calls, cost, unpricedCalls, subscriptionCalls } = spent;
  if (calls && subscriptionCalls === calls) return "on subscription";
  const unknown = cost
    ? `${dollars(cost)} and ${plural(unpricedCalls, "call")} of unknown cost`
    : "cost unknown";
  const known = spent.interruptedCalls ? `at least ${dollars(cost)}` : dollars(cost);
  const billed = unpricedCalls ? unknown : known;
  return subscriptionCalls
    ? `${billed}, ${plural(subscriptionCalls, "call")} on subscription`
    : billed;
}
