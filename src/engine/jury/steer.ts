// What the owner can do with a jury that has stopped.
import type { ResumeRequest } from "../../contract/meeting_requests.ts";
import { LimitsRequest } from "../../contract/setting_requests.ts";
import { answerOf } from "../../rules/core/batch.ts";
import { assertLimitsHold } from "../../rules/core/limits.ts";
import { RULES_VERSION } from "../../rules/core/log.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import type { Seat } from "../../rules/core/seat.ts";
import type { Limits } from "../../rules/core/settings.ts";
import { canReopen } from "../../rules/jury/procedure.ts";
import type { Jury } from "../../rules/jury/state.ts";
import { foresee, type Proceeding } from "../../rules/procedures.ts";
import type { Engine } from "../engine.ts";
import { assertCanGoOn, restart } from "../restart.ts";
import type { Scheduler } from "../scheduler.ts";
import { type Learning, outcomeFrom } from "./learning.ts";

export function asJury(state: Proceeding): Jury {
  if (state.procedure === "jury") return state;
  throw new Refusal(
    "conflict",
    `That is ${state.procedure === "eval" ? "an" : "a"} ${state.procedure}, not a jury.`,
  );
}

/** A juror or judge with no words on the record can change its model: none would be misattributed. */
function isUnheard(state: Proceeding, { id }: Seat): boolean {
  const { jurors, grouping, regrouping, foreman, batch } = asJury(state);
  return !jurors.some(({ seat, first }) => seat === id && first) &&
    ![grouping, regrouping].some((each) => each?.by === id && each.groups) &&
    !(foreman?.seat === id && foreman.text) &&
    !batch?.slots.some((slot) => slot.seat === id && answerOf(slot));
}

export function limitsOnly(
  { changes = {}, note, recheck, replace, excuse, drafter }: ResumeRequest,
  what: string,
): Partial<Limits> {
  const limits = LimitsRequest.safeParse(changes).data;
  if (!limits || note || recheck || replace?.length || excuse?.length || drafter) {
    throw new Refusal("invalid", `Only ${what}'s limits can be adjusted.`);
  }
  return limits;
}

export function resumeJury(
  engine: Engine,
  id: string,
  request: ResumeRequest,
): Promise<Proceeding> {
  return restart(engine, id, async (state) => {
    const limits = limitsOnly(request, "a jury");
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

/** `given` is null for none of the positions, and undefined to clear the outcome. */
export async function recordOutcome(
  { scheduler, learning }: { scheduler: Scheduler; learning: Learning },
  id: string,
  given: string | null | undefined,
): Promise<Proceeding> {
  let changed = false;
  const state = await scheduler.amend(id, (state) => {
    const jury = asJury(state);
    const position = given === undefined ? undefined : outcomeFrom(jury, given);
    changed = position !== jury.outcome?.position;
    if (!changed) return [];
    return [
      position === undefined ? { type: "outcome-cleared" } : { type: "outcome-recorded", position },
    ];
  });
  if (changed) await learning.score(asJury(state));
  return state;
}
