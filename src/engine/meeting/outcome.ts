// The owner's word, in hindsight, on whether a meeting's verdict was right.
import type { OutcomeRequest } from "../../contract/stats.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { hasClosed, sessionsOf } from "../../rules/meeting/sessions.ts";
import type { Proceeding } from "../../rules/procedures.ts";
import type { Engine } from "../engine.ts";

export function recordMeetingOutcome(
  { scheduler }: Engine,
  id: string,
  request: OutcomeRequest,
): Promise<Proceeding> {
  return scheduler.amend(id, (meeting) => {
    if (meeting.procedure !== "meeting") {
      throw new Refusal(
        "conflict",
        "Only a meeting turns out right or wrong. A jury takes a position.",
      );
    }
    if (meeting.simulated) {
      throw new Refusal("conflict", "A demo never counts, so it takes no outcome.");
    }
    const { right, session = meeting.session } = request;
    const { verdict } = sessionsOf(meeting)[session - 1] ?? {};
    if (!verdict) throw new Refusal("not-found", `This meeting has no session ${session}.`);
    if (right === (meeting.outcomes?.[session] ?? null)) return [];
    if (!hasClosed(meeting, session) || verdict.code === "incomplete") {
      throw new Refusal("conflict", "It has reached no verdict, so there is nothing to score.");
    }
    return [{ type: "turned-out", session, right }];
  });
}
