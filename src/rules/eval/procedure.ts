// An eval as a fold over its log: a jury, and perhaps a meeting, for each question of a file,
// or a review for each past bug of a repository.
import { plural } from "../../lib/format.ts";
import { DEFAULT_LIMITS } from "../core/defaults.ts";
import type { Logged } from "../core/log.ts";
import { advance, applyShared, beginShared, type Procedure, requeue } from "../core/proceeding.ts";
import { noSpending } from "../core/spending.ts";
import { juryAllowance } from "../jury/procedure.ts";
import { meetingProcedure } from "../meeting/procedure.ts";
import type { EvalEvent } from "./events.ts";
import { applyAsked, applyCheckout, applyToOpen, hearingLimits, hearingOf } from "./hearings.ts";
import {
  evaluated,
  type Evaluation,
  gradesOf,
  HEARING_KINDS,
  hearingCount,
  type HearingName,
  unheardHearings,
} from "./state.ts";

function begin(first: Logged<Extract<EvalEvent, { type: "convened" }>>): Evaluation {
  const { name, questions, members, judge, debate, meeting, parallel, settings } = first.event;
  const { repository } = first.event;
  return {
    ...beginShared(first),
    procedure: "eval",
    name,
    questions,
    repository,
    members,
    judge,
    debate,
    meeting,
    parallel,
    settings,
    open: {},
    juries: questions.map(() => null),
    meetings: meeting ? questions.map(() => null) : [],
    reviews: repository?.bugs.map(() => null) ?? [],
    graded: 0,
    spentOn: {
      blind: Array.from({ length: members }, noSpending),
      grouping: noSpending(),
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
  for (const { of, index } of unheardHearings(evaluation)) {
    gradesOf(evaluation, of)[index] = null;
    evaluation.graded--;
    evaluation.spareCalls += allowanceOfOne(evaluation, of);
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
    case "checked-out":
      return applyCheckout(evaluation, event);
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

function allowanceOfOne(evaluation: Evaluation, of: HearingName["of"]): number {
  const sample = of !== "jury" && hearingOf({ ...evaluation, open: {} }, { of, index: 0 });
  return sample && sample.procedure === "meeting"
    ? meetingProcedure.allowance(sample)
    : juryAllowance(evaluation.members);
}

function allowance(evaluation: Evaluation): number {
  return HEARING_KINDS.reduce((sum, of) => {
    const count = gradesOf(evaluation, of).length;
    return sum + (count && count * allowanceOfOne(evaluation, of));
  }, 0);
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
  outline: ({ name, questions, repository, status }) => ({
    subject: `${name}: ${
      repository ? plural(repository.bugs.length, "past bug") : plural(questions.length, "question")
    }`,
    folder: repository?.path,
    verdict: status === "complete" ? { code: "measured", label: "Measured" } : null,
    unapplied: false,
  }),
  passages: ({ name, questions, repository }) => [
    { field: "brief", text: name },
    {
      field: "transcript",
      text: (repository?.bugs.map(({ subject }) => subject) ??
        questions.map(({ question }) => question)).join("\n"),
    },
  ],
};
