// What a meeting will take, worked out before anything is spent.
import { dollars } from "../../lib/format.ts";
import type { Seat } from "../core/seat.ts";
import type { Settings } from "../core/settings.ts";

export interface Estimate {
  /** Every cycle used, and the first draft approved. */
  typicalCalls: number;
  /** Every revision used, and every reply asked for twice. */
  allowance: number;
  /** Dollars, for the seats whose price is known. Tool use and web searches come on top. */
  low: number;
  high: number;
  /** Names of the members that the range leaves out. */
  unpriced: string[];
  subscription: string[];
  /** Whose servers the content goes to. */
  recipients: string[];
}

type Shape = Pick<Settings, "cycles" | "revisions" | "drafter" | "neutralDrafter">;

const RULES_TOKENS = 1400;
const REPLY_TOKENS = { opening: 550, floor: 400, draft: 900, ballot: 150 };
/** Reasoning models are billed for thinking that nobody else reads. */
const THINKING_FACTOR = 4;

/** The meeting's calls, batch by batch. */
function agenda(seats: Seat[], shape: Shape): [keyof typeof REPLY_TOKENS, Seat[]][] {
  const others = seats.filter(({ id }) => id !== shape.drafter);
  const debaters = shape.neutralDrafter ? others : seats;
  const drafter = seats.filter(({ id }) => id === shape.drafter);
  const times = <Item>(count: number, items: Item[]) => Array<Item[]>(count).fill(items).flat();
  return [
    ["opening", debaters],
    ...times<["floor", Seat[]]>(shape.cycles, [["floor", debaters]]),
    ...times<["draft" | "ballot", Seat[]]>(shape.revisions + 1, [["draft", drafter], [
      "ballot",
      others,
    ]]),
  ];
}

const callsOf = (seats: Seat[], shape: Shape): number =>
  agenda(seats, shape).reduce((sum, [, speakers]) => sum + speakers.length, 0);

export const allowanceOf = (seats: Seat[], shape: Shape): number => 2 * callsOf(seats, shape);

function costOf(seats: Seat[], shape: Shape, inputTokens: number, lucky: boolean): number {
  const cached = new Map<string, number>();
  let prompt = RULES_TOKENS + inputTokens;
  let total = 0;
  for (const [step, speakers] of agenda(seats, shape)) {
    for (const { id, price, subscription } of speakers) {
      if (!price || subscription) continue;
      const read = lucky ? cached.get(id) ?? 0 : 0;
      const output = REPLY_TOKENS[step] * (lucky ? 1 : THINKING_FACTOR);
      total += read * price.cachedInput + output * price.output +
        (prompt - read) * Math.max(price.input, price.cacheWrite);
      cached.set(id, prompt);
    }
    prompt += REPLY_TOKENS[step] * speakers.length;
  }
  return total / 1e6;
}

/** `inputTokens` covers the brief and whatever documents and diff go into each prompt. */
export function estimate(seats: Seat[], shape: Shape, inputTokens: number): Estimate {
  const names = (chosen: Seat[]) => chosen.map(({ name }) => name);
  return {
    typicalCalls: callsOf(seats, { ...shape, revisions: 0 }),
    allowance: allowanceOf(seats, shape),
    low: costOf(seats, { ...shape, cycles: 1, revisions: 0 }, inputTokens, true),
    high: costOf(seats, shape, inputTokens, false),
    unpriced: names(seats.filter((seat) => !seat.price && !seat.subscription)),
    subscription: names(seats.filter((seat) => seat.subscription)),
    recipients: [...new Set(seats.map(({ recipient }) => recipient))],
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
