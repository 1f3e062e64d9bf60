import type { Step } from "../core/proceeding.ts";
import { proofsDue } from "../review/ledger.ts";
import { partsDue } from "../review/parts.ts";
import { reviewChecksAreDue } from "../review/review_checks.ts";
import { isUndebated } from "./auto_floor.ts";
import { checkFailed, checksFinished, revisionIsDue } from "./candidate.ts";
import type { MeetingEvent, StepName } from "./events.ts";
import { nextSpeakers, stopReasonOf } from "./floor.ts";
import { active, composesReport, type Meeting, quorumProblem, takesPart, voters } from "./state.ts";
import { finalCode } from "./verdict.ts";

const call = (step: StepName, seats: string[]): Step<MeetingEvent> => ({ do: "call", step, seats });

function close(meeting: Meeting): Step<MeetingEvent> {
  const stopReason = stopReasonOf(meeting);
  return { do: "record", event: { type: "closed", verdict: finalCode(meeting), stopReason } };
}

/** What is due once no batch is open. */
export function nextStep(meeting: Meeting): Step<MeetingEvent> {
  const { candidate, draftFailure, floor, settings } = meeting;
  const problem = quorumProblem(meeting) ??
    (draftFailure?.halts ? `The draft failed. ${draftFailure.reason}` : null);
  if (problem) {
    return { do: "record", event: { type: "halted", status: "failed", reason: problem } };
  }

  if (reviewChecksAreDue(meeting)) return { do: "check" };
  if (meeting.retests === "due") return { do: "prove" };
  if (proofsDue(meeting.ledger).length) return { do: "prove" };
  const inParts = partsDue(meeting);
  if (inParts) return { do: "call", step: "opening", ...inParts };
  const unopened = active(meeting).filter(({ opened }) => !opened).map(({ seat }) => seat);
  if (unopened.length) return call("opening", unopened);
  if (!floor.closed && !isUndebated(meeting)) return call("floor", nextSpeakers(meeting));
  if (composesReport(meeting)) return close(meeting);
  if (!candidate || candidate.stale) return call("draft", [settings.drafter]);
  if (candidate.commitDue) return { do: "commit" };
  if (candidate.checksDue) return { do: "check" };

  const finished = checksFinished(meeting);
  const due = voters(meeting).filter((voter) =>
    takesPart(meeting, voter) && !candidate.ballots[voter.seat]
  );
  if (finished && due.length) return call("ballot", due.map(({ seat }) => seat));
  if ((finished || candidate.checks.some(checkFailed)) && revisionIsDue(meeting)) {
    return call("draft", [settings.drafter]);
  }
  return close(meeting);
}

export type Phase = StepName | "checks" | "closed";

/** Where the meeting is, or where it would go on from. */
export function phaseOf(meeting: Meeting): Phase {
  if (meeting.status === "complete") return "closed";
  if (meeting.batch) return meeting.batch.step as StepName;
  const step = nextStep(meeting);
  if (step.do === "call") return step.step as StepName;
  if (step.do !== "record") return "checks";
  if (step.event.type === "closed") return composesReport(meeting) ? "floor" : "ballot";
  const failure = meeting.entries.findLast((entry) => entry.kind === "failure");
  return meeting.draftFailure || !failure ? "draft" : failure.step;
}
