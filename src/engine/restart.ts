import { limitInTheWay } from "../rules/limits.ts";
import { isLive } from "../rules/log.ts";
import {
  callLimitOf,
  nextSteps,
  type Proceeding,
  type ProceedingEvent,
} from "../rules/proceeding.ts";
import { Refusal } from "../rules/refusal.ts";
import type { App } from "./app.ts";

/** Sets a stopped sitting going with the event that `vet` allows. Vetting may be slow, so it holds no lock. */
export async function restart(
  { hall, store }: App,
  id: string,
  vet: (state: Proceeding) => Promise<ProceedingEvent>,
): Promise<Proceeding> {
  const assertNotArchived = () => {
    if (store.catalog.resolve(id).archived) {
      throw new Refusal("conflict", "It is archived. Unarchive it first.");
    }
  };
  assertNotArchived();
  const before = await hall.read(id);
  if (isLive(before.status)) throw new Refusal("conflict", `It is already ${before.status}.`);
  const event = await vet(before);
  return await hall.amend(id, ({ seq }) => {
    assertNotArchived();
    if (seq !== before.seq) throw new Refusal("conflict", "It has changed meanwhile. Try again.");
    return [event];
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
