// What a proceeding will take, worked out before anything is spent.
import { dollars } from "../../lib/format.ts";
import { type CacheLifetime, writeRate } from "./cache.ts";
import { longReply } from "./output.ts";
import type { Seat } from "./seat.ts";
import { sharedModelWarnings } from "./seat_warnings.ts";

export interface Estimate {
  /** When no step has to be done again. */
  typicalCalls: number;
  /** Every step taken, and every reply asked for twice. */
  allowance: number;
  /** Dollars, for the seats whose price is known. Tool use and web searches come on top. */
  low: number;
  high: number;
  /** Names of the members that the range leaves out. */
  unpriced: string[];
  subscription: string[];
  /** Whose servers the content goes to. */
  recipients: string[];
  /** Where the seats give less than they seem to. */
  warnings: string[];
  /** For a change that is too large to read at once. */
  parts?: number;
}

/** A call that is expected, with its tokens by how they are billed. */
export interface PlannedCall {
  seat: Seat;
  input?: number;
  cacheRead?: number;
  cacheWrite?: number;
  lifetime?: CacheLifetime;
  output: number;
}

interface Forecast extends Pick<Estimate, "typicalCalls" | "allowance"> {
  warnings?: string[];
  cheapest: PlannedCall[];
  dearest: PlannedCall[];
}

function priceOf(call: PlannedCall): number {
  const { seat, input = 0, cacheRead = 0, cacheWrite = 0, lifetime, output } = call;
  const { price, subscription } = seat;
  if (!price || subscription) return 0;
  return input * price.input + cacheRead * price.cachedInput +
    cacheWrite * Math.max(price.input, writeRate(price, lifetime)) + output * price.output;
}

export function estimateOf(
  seats: Seat[],
  { cheapest, dearest, warnings = [], ...calls }: Forecast,
  maxOutput: number | null,
): Estimate {
  const thinkingLong = ({ seat, output, ...input }: PlannedCall): PlannedCall => (
    { ...input, seat, output: seat.thinkingTokens ? longReply(seat, maxOutput) : output }
  );
  const total = (plan: PlannedCall[]) => plan.reduce((sum, call) => sum + priceOf(call), 0) / 1e6;
  const names = (chosen: Seat[]) => chosen.map(({ name }) => name);
  return {
    ...calls,
    low: total(cheapest),
    high: Math.max(total(cheapest), total(dearest.map(thinkingLong))),
    unpriced: names(seats.filter((seat) => !seat.price && !seat.subscription)),
    subscription: names(seats.filter((seat) => seat.subscription)),
    recipients: [...new Set(seats.map(({ recipient }) => recipient))],
    warnings: [...sharedModelWarnings(seats), ...warnings],
  };
}

export function describeEstimate(estimate: Estimate): string {
  const { typicalCalls, allowance, low, high, unpriced, subscription } = estimate;
  const left = unpriced.length + subscription.length;
  return [
    `About ${typicalCalls} calls, ${allowance} at most`,
    high > 0 ? `${dollars(low)} to ${dollars(high)}` : !left && "no charge",
    unpriced.length && `price unknown for ${unpriced.join(", ")}`,
    subscription.length && `${subscription.join(", ")} on subscription`,
  ].filter(Boolean).join(" · ");
}
