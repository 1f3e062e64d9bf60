// What the owner can do with a jury that has stopped.
import type { ResumeRequest } from "../../contract/meeting_requests.ts";
import { LimitsRequest } from "../../contract/setting_requests.ts";
import { answerOf } from "../../rules/core/batch.ts";
import { assertLimitsHold } from "../../rules/core/limits.ts";
import { RULES_VERSION } from "../../rules/core/log.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import type { Seat } from "../../rules/core/seat.ts";
import { canReopen } from "../../rules/jury/procedure.ts";
import type { Jury } from "../../rules/jury/state.ts";
import { foresee, type Proceeding } from "../../rules/procedures.ts";
import type { Engine } from "../engine.ts";
import { assertCanGoOn, restart } from "../restart.ts";
import type { Scheduler } from "../scheduler.ts";
import { type Learning, outcomeFrom } from "./learning.ts";

export function asJury(state: Proceeding): Jury {
  if (state.procedure === "jury") return state;
  throw new Refusal("conflict", `That is a ${state.procedure}, not a jury.`);
}

/** A juror or judge with no words on the record can change its model: none would be misattributed. */
function isUnheard(state: Proceeding, { id }: Seat): boolean {
  const { jurors, grouping, regrouping, foreman, batch } = asJury(state);
  return !jurors.some(({ seat, first }) => seat === id && first) &&
    ![grouping, regrouping].some((each) => each?.by === id && each.groups) &&
    !(foreman?.seat === id && foreman.text) &&
    !batch?.slots.some((slot) => slot.seat === id && answerOf(slot));
}

export function resumeJury(
  engine: Engine,
  id: string,
  { changes = {}, note, recheck, replace, excuse, drafter }: ResumeRequest,
): Promise<Proceeding> {
  return restart(engine, id, async (state) => {
    const limits = LimitsRequest.safeParse(changes).data;
    if (!limits || note || recheck || replace?.length || excuse?.length || drafter) {
      throw new Refusal("invalid", "Only a jury's limits can be adjusted.");
    }
    const event = { type: "resumed", rules: RULES_VERSION, changes: limits } as const;
    const after = foresee(asJury(state), event);
    if (state.status === "complete" && !canReopen(asJury(state))) {
      throw new Refusal(
        "conflict",
        `Nothing is left to do. Take it further with \`moot ask --from ${id}\`.`,
      );
    }
    assertLimitsHold(after.seats, after.settings);
    assertCanGoOn(after);
    await engine.roster.assertReady(after.seats);
    return event;
  }, isUnheard);
}

export async function recordOutcome(
  { scheduler, learning }: { scheduler: Scheduler; learning: Learning },
  id: string,
  given: string | null,
): Promise<Proceeding> {
  const state = await scheduler.amend(
    id,
    (state) => [{ type: "outcome-recorded", position: outcomeFrom(asJury(state), given) }],
  );
  await learning.note(state);
  return state;
}
