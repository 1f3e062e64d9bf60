// What a call has spent before its reply is in.
import type { Usage } from "./call.ts";
import type { Seat } from "./seat.ts";
import { addCall, addUsage, type Spending } from "./spending.ts";

export interface OpenCall {
  /** The requests that are counted already. Those of unknown cost add only tokens. */
  billed: Usage & { cost: number };
  unpriced: boolean;
  /** The most that what is still in flight can cost. */
  exposure: number;
}

export const openCall = (): OpenCall => (
  { billed: { input: 0, cachedInput: 0, output: 0, cost: 0 }, unpriced: false, exposure: 0 }
);

export function addRequest(
  spent: Spending,
  call: OpenCall,
  seat: Seat,
  { usage, exposure }: { usage: Usage; exposure?: number },
): void {
  addUsage(spent, seat, usage, exposure);
  const cost = usage.cost ?? 0;
  call.billed.input += usage.input;
  call.billed.cachedInput += usage.cachedInput;
  call.billed.output += usage.output;
  call.billed.cost += cost;
  call.unpriced ||= usage.cost === null;
  // A coding CLI's exposure is that of its whole call, and an API's that of one request.
  call.exposure = seat.tools === "own" ? Math.max(0, call.exposure - cost) : 0;
}

/** A reply gives its whole call's usage. This is the part that is not counted yet. */
export function uncounted(total: Usage, { billed }: OpenCall): Usage {
  return {
    ...total,
    input: total.input - billed.input,
    cachedInput: total.cachedInput - billed.cachedInput,
    output: total.output - billed.output,
    cost: total.cost === null ? null : total.cost - billed.cost,
  };
}

/** For a call that will never reply, as the server died. */
export function addInterrupted(spent: Spending, call: OpenCall, seat: Seat): void {
  const usage = { input: 0, cachedInput: 0, output: 0, cost: call.unpriced ? null : 0 };
  // Only calls that cost money are opened, so a subscription's was on overage.
  addCall(spent, seat, { ...usage, overage: seat.subscription }, call.exposure);
  spent.interruptedCalls++;
}
