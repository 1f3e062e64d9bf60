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
});

export function addCall(spent: Spending, seat: Seat, usage: Usage, exposure = 0): void {
  spent.calls++;
  spent.unpricedExposure += exposure;
  spent.input += usage.input;
  spent.cachedInput += usage.cachedInput;
  spent.output += usage.output;
  if (seat.subscription) spent.subscriptionCalls++;
  else if (usage.cost === null) spent.unpricedCalls++;
  else spent.cost += usage.cost;
  if (seat.price && !seat.subscription) {
    spent.saved += usage.cachedInput * (seat.price.input - seat.price.cachedInput) / 1e6;
  }
}

/** The total in dollars, or null when part of it is unknown. */
export const knownCost = (spent: Spending): number | null =>
  spent.unpricedCalls ? null : Number(spent.cost.toFixed(6));

/** The cost in words. An unknown price is never shown as zero. */
export function describeCost(spent: Spending): string {
  const { calls, cost, unpricedCalls, subscriptionCalls } = spent;
  if (calls && subscriptionCalls === calls) return "on subscription";
  const unknown = cost
    ? `${dollars(cost)} and ${plural(unpricedCalls, "call")} of unknown cost`
    : "cost unknown";
  const billed = unpricedCalls ? unknown : dollars(cost);
  return subscriptionCalls
    ? `${billed}, ${plural(subscriptionCalls, "call")} on subscription`
    : billed;
}
