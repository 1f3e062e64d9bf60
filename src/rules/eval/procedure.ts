// An eval as a fold over its log: a jury, and perhaps a meeting, for each question of a file.
import { plural } from "../../lib/format.ts";
import { DEFAULT_LIMITS } from "../core/defaults.ts";
import type { Logged } from "../core/log.ts";
import { advance, applyShared, beginShared, type Procedure, requeue } from "../core/proceeding.ts";
import { noSpending } from "../core/spending.ts";
import { juryAllowance } from "../jury/procedure.ts";
import { meetingProcedure } from "../meeting/procedure.ts";
import type { EvalEvent } from "./events.ts";
import { applyAsked, applyToOpen, hearingLimits, hearingOf } from "./hearings.ts";
import { evaluated, type Evaluation, hearingCount } from "./state.ts";

function begin(first: Logged<Extract<EvalEvent, { type: "convened" }>>): Evaluation {
  const { name, questions, members, judge, debate, meeting, parallel, settings } = first.event;
  return {
    ...beginShared(first),
    procedure: "eval",
    name,
    questions,
    members,
    judge,
    debate,
    meeting,
    parallel,
    settings,
    open: {},
    juries: questions.map(() => null),
    meetings: meeting ? questions.map(() => null) : [],
    graded: 0,
    spentOn: {
      blind: Array.from({ length: members }, noSpending),
      jury: noSpending(),
      meeting: noSpending(),
    },
  };
}

function resume(evaluation: Evaluation, event: Extract<EvalEvent, { type: "resumed" }>): void {
  evaluation.settings = { ...evaluation.settings, ...event.changes };
  for (const { hearing } of Object.values(evaluation.open)) {
    hearing.settings = { ...hearing.settings, ...hearingLimits(evaluation) };
  }
  for (const [index, grade] of evaluation.juries.entries()) {
    if (!grade?.unheard) continue;
    evaluation.juries[index] = null;
    evaluation.graded--;
    evaluation.spareCalls += juryAllowance(evaluation.members);
  }
  requeue(evaluation, event);
}

function apply(evaluation: Evaluation, logged: Logged<EvalEvent>): void {
  const { event } = logged;
  advance(evaluation, logged);
  switch (event.type) {
    case "convened":
      throw new Error("An eval is convened only once.");
    case "asked":
      return applyAsked(evaluation, { ...logged, event });
    case "closed":
      evaluation.status = "complete";
      return;
    case "resumed":
      return resume(evaluation, event);
    default:
      applyToOpen(evaluation, { ...logged, event });
      return applyShared(evaluation, event);
  }
}

function allowance(evaluation: Evaluation): number {
  const { questions, members, meeting } = evaluation;
  const sample = meeting && hearingOf(evaluation, { of: "meeting", index: 0 });
  const ofMeeting = sample?.procedure === "meeting" ? meetingProcedure.allowance(sample) : 0;
  return questions.length * (juryAllowance(members) + ofMeeting);
}

export const evalProcedure: Procedure<Evaluation, EvalEvent> = {
  upgrade: (event) =>
    event.type === "convened"
      ? { ...event, settings: { ...DEFAULT_LIMITS, ...event.settings } }
      : event,
  begin,
  apply,
  next: (evaluation) =>
    evaluation.graded < hearingCount(evaluation)
      ? { do: "call", step: "questions", seats: evaluated(evaluation).map(({ id }) => id) }
      : { do: "record", event: { type: "closed" } },
  allowance,
  members: evaluated,
  outline: ({ name, questions, status }) => ({
    subject: `${name}: ${plural(questions.length, "question")}`,
    verdict: status === "complete" ? { code: "measured", label: "Measured" } : null,
    unapplied: false,
  }),
  passages: ({ name, questions }) => [
    { field: "brief", text: name },
    { field: "transcript", text: questions.map(({ question }) => question).join("\n") },
  ],
};
