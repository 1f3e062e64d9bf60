import { limitInTheWay } from "../rules/limits.ts";
import { isLive, RULES_VERSION } from "../rules/log.ts";
import {
  callLimitOf,
  foresee,
  nextSteps,
  type Proceeding,
  type ProceedingEvent,
} from "../rules/proceeding.ts";
import { Refusal } from "../rules/refusal.ts";
import type { Seat } from "../rules/seat.ts";
import type { App } from "./app.ts";
import type { Roster } from "./roster/roster.ts";

export type Restart = Extract<ProceedingEvent, { type: "resumed" | "reconvened" }>;

const measuresOf = ({ contextTokens, maxOutputTokens, price }: Omit<Seat, "id">) => (
  { contextTokens, maxOutputTokens, price }
);

/** A member that was too small for the meeting may have been given its true size since. */
async function remeasure(
  roster: Roster,
  { seats, simulated }: Proceeding,
): Promise<ProceedingEvent[]> {
  if (simulated) return [];
  const now = await Promise.all(seats.map(async (seat) => {
    const today = await roster.describe(await roster.connections.find(seat.connectionId));
    return measuresOf(today.model === seat.model ? today : seat);
  }));
  const same = JSON.stringify(now) === JSON.stringify(seats.map(measuresOf));
  return same ? [] : [{ type: "remeasured", seats: now }];
}

/** Sets a stopped sitting going with the event that `vet` allows. Vetting may be slow, so it holds no lock. */
export async function restart(
  { hall, store, roster }: App,
  id: string,
  vet: (state: Proceeding) => Promise<Restart>,
): Promise<Proceeding> {
  const assertNotArchived = () => {
    if (store.catalog.resolve(id).archived) {
      throw new Refusal("conflict", "It is archived. Unarchive it first.");
    }
  };
  assertNotArchived();
  const before = await hall.read(id);
  if (isLive(before.status)) throw new Refusal("conflict", `It is already ${before.status}.`);
  const remeasured = await remeasure(roster, before);
  const event = await vet(remeasured.reduce(foresee, before));
  return await hall.amend(id, ({ seq }) => {
    assertNotArchived();
    if (seq !== before.seq) throw new Refusal("conflict", "It has changed meanwhile. Try again.");
    return [...remeasured, { ...event, rules: RULES_VERSION }];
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
