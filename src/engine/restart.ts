import type { Roster } from "../connections/roster.ts";
import { choiceOf } from "../connections/seats.ts";
import { Measures } from "../rules/core/events.ts";
import { MAX_IMAGES } from "../rules/core/images.ts";
import { limitInTheWay } from "../rules/core/limits.ts";
import { isLive } from "../rules/core/log.ts";
import { Refusal } from "../rules/core/refusal.ts";
import type { Seat } from "../rules/core/seat.ts";
import {
  callLimitOf,
  foresee,
  nextSteps,
  type Proceeding,
  type ProceedingEvent,
} from "../rules/procedures.ts";
import type { Engine } from "./engine.ts";

const measuresOf = (seat: Seat) =>
  Measures.parse({ ...seat, effort: seat.effort ?? null, maxImages: seat.maxImages ?? MAX_IMAGES });

/** Whether a seat may take its connection's new model. Otherwise it keeps the one that has spoken. */
type MayChangeModel = (state: Proceeding, seat: Seat) => boolean;

/** Takes up what the owner has corrected in the members' connections. */
async function remeasure(
  roster: Roster,
  state: Proceeding,
  mayChangeModel?: MayChangeModel,
): Promise<ProceedingEvent[]> {
  const { seats, simulated } = state;
  if (simulated) return [];
  const now = await Promise.all(seats.map(async (seat) => {
    const today = await roster.seatToday(choiceOf(seat));
    const follows = today?.recipient === seat.recipient &&
      (today.model === seat.model || mayChangeModel?.(state, seat));
    return measuresOf(follows ? today : seat);
  }));
  const same = JSON.stringify(now) === JSON.stringify(seats.map(measuresOf));
  return same ? [] : [{ type: "remeasured", seats: now }];
}

export function assertNotArchived(catalog: Engine["catalog"], id: string): void {
  if (catalog.resolve(id).archived) {
    throw new Refusal("conflict", "It is archived. Unarchive it first.");
  }
}

/** Sets a stopped proceeding going with the event that `vet` allows. Vetting may be slow, so it holds no lock. */
export async function restart(
  { scheduler, catalog, roster }: Pick<Engine, "scheduler" | "catalog" | "roster">,
  id: string,
  vet: (state: Proceeding) => Promise<ProceedingEvent>,
  mayChangeModel?: MayChangeModel,
): Promise<Proceeding> {
  assertNotArchived(catalog, id);
  const before = await scheduler.read(id);
  if (isLive(before.status)) throw new Refusal("conflict", `It is already ${before.status}.`);
  const remeasured = await remeasure(roster, before, mayChangeModel);
  const event = await vet(remeasured.reduce(foresee, before));
  return await scheduler.amend(id, ({ seq }) => {
    assertNotArchived(catalog, id);
    if (seq !== before.seq) throw new Refusal("conflict", "It has changed meanwhile. Try again.");
    return [...remeasured, event];
  });
}

/** Refuses a resume that the call or time limit would halt at once. */
export function assertCanGoOn(resumed: Proceeding): void {
  const steps = nextSteps({ ...resumed, status: "running" });
  if (steps[0].do === "record") return;
  const calls = steps[0].do === "call"
    ? steps[0].seats.length
    : steps.filter((step) => step.do === "ask").length;
  const limit = limitInTheWay(resumed, callLimitOf(resumed), { calls, dollars: 0 });
  if (limit) throw new Refusal("conflict", limit);
}
