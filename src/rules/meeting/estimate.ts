// The calls that a meeting is expected to make.
import type { CacheLifetime } from "../core/cache.ts";
import { type Estimate, estimateOf, type PlannedCall } from "../core/estimate.ts";
import type { Seat } from "../core/seat.ts";
import { researchWarnings } from "../core/seat_warnings.ts";
import type { Settings } from "../core/settings.ts";

type Shape = Pick<Settings, "floor" | "cycles" | "revisions" | "drafter" | "neutralDrafter"> & {
  /** Of a review: whether Moot composes its report, or a drafter writes it. */
  report?: "composed" | "drafted";
};

/** The brief, and whatever documents and diff go into each prompt, as a seat counts them. */
type InputTokens = (seat: Seat) => number;

/** How long a seat's prompt would be cached at its opening. Null is not at all. */
type LifetimeOf = (seat: Seat) => CacheLifetime | null;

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
  const vote: ["draft" | "ballot", Seat[]][] = [["draft", drafter], ["ballot", others]];
  if (shape.report) {
    return [
      ["opening", debaters],
      ...times<["floor", Seat[]]>(shape.cycles, [["floor", debaters]]),
      ...shape.report === "drafted" ? times(shape.revisions + 1, vote) : [],
    ];
  }
  return [
    ["opening", debaters],
    // At worst, it is an objection to a first candidate that opens the floor.
    ...shape.floor === "auto" && shape.cycles > 0 ? vote : [],
    ...times<["floor", Seat[]]>(shape.cycles, [["floor", debaters]]),
    ...times(shape.revisions + 1, vote),
  ];
}

const callsOf = (seats: Seat[], shape: Shape): number =>
  agenda(seats, shape).reduce((sum, [, speakers]) => sum + speakers.length, 0);

/** In a review, finders may answer after the last cycle. */
const longest = (shape: Shape): Shape =>
  shape.report ? { ...shape, cycles: shape.cycles + 1 } : shape;

export const allowanceOf = (seats: Seat[], shape: Shape): number =>
  2 * callsOf(seats, longest(shape));

/** With luck the cache holds each member's last prompt, and no model thinks at length. */
function plan(
  seats: Seat[],
  shape: Shape,
  inputTokens: InputTokens,
  lifetimeOf: LifetimeOf,
  lucky: boolean,
): PlannedCall[] {
  const cached = new Map<Seat, number>();
  const calls: PlannedCall[] = [];
  let debate = 0;
  for (const [step, speakers] of agenda(seats, shape)) {
    for (const seat of speakers) {
      const prompt = RULES_TOKENS + inputTokens(seat) + debate;
      const cacheRead = lucky ? cached.get(seat) ?? 0 : 0;
      const output = REPLY_TOKENS[step] * (lucky ? 1 : THINKING_FACTOR);
      const lifetime = lifetimeOf(seat);
      if (lucky && !lifetime) calls.push({ seat, input: prompt, output });
      else {
        // A debate that nobody expected may still be cached, for an hour.
        const cacheWrite = prompt - cacheRead;
        calls.push({ seat, cacheRead, cacheWrite, lifetime: lifetime ?? "1h", output });
      }
      cached.set(seat, prompt);
    }
    debate += REPLY_TOKENS[step] * speakers.length;
  }
  return calls;
}

export function estimateMeeting(
  seats: Seat[],
  shape: Settings & Shape,
  inputTokens: InputTokens,
  lifetimeOf: LifetimeOf = () => "5m",
): Estimate {
  const auto = shape.floor === "auto";
  const usualCycles = shape.report ? 1 : auto ? 0 : shape.cycles;
  return estimateOf(seats, {
    warnings: researchWarnings(seats, shape),
    typicalCalls: callsOf(seats, { ...shape, cycles: usualCycles, revisions: 0 }),
    allowance: allowanceOf(seats, shape),
    cheapest: plan(
      seats,
      { ...shape, cycles: auto ? 0 : 1, revisions: 0 },
      inputTokens,
      lifetimeOf,
      true,
    ),
    dearest: plan(seats, longest(shape), inputTokens, lifetimeOf, false),
  }, shape.maxOutput);
}
