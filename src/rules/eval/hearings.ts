// Each question's jury and meeting, folded by their own rules within the eval's log.
import { DEFAULT_LIMITS } from "../core/defaults.ts";
import type { SharedEvent } from "../core/events.ts";
import type { Logged } from "../core/log.ts";
import type { Procedure } from "../core/proceeding.ts";
import type { Limits, Settings } from "../core/settings.ts";
import type { Spending } from "../core/spending.ts";
import { juryProcedure } from "../jury/procedure.ts";
import { meetingProcedure } from "../meeting/procedure.ts";
import type { AskedEvent, EvalQuestion } from "./events.ts";
import { gradeJury, gradeMeeting } from "./grading.ts";
import {
  evaluated,
  type Evaluation,
  type Hearing,
  hearingKey,
  type HearingName,
  isGraded,
} from "./state.ts";

type HearingEvent = AskedEvent["event"];

const rulesOf = (of: HearingName["of"]): Procedure<Hearing, HearingEvent> =>
  of === "jury" ? juryProcedure : meetingProcedure;

/** The eval's limits bind all hearings together. A hearing's own time limit bounds only a call. */
export const hearingLimits = ({ settings }: Evaluation): Limits => ({
  ...settings,
  timeLimit: Math.min(settings.timeLimit, DEFAULT_LIMITS.timeLimit),
});

type Asked = Pick<EvalQuestion, "question" | "options">;

const briefOf = ({ question, options }: Asked, instruction: string): string =>
  [question, options.map((option) => `- ${option}`).join("\n"), instruction]
    .filter(Boolean).join("\n\n");

/** The hearing as it stands, or as it begins. It is made without the right answer. */
export function hearingOf(evaluation: Evaluation, name: HearingName): Hearing {
  const open = evaluation.open[hearingKey(name)];
  if (open) return open.hearing;
  const { id, rules, seats, judge, debate, meeting, updatedAt } = evaluation;
  const { question, options, topic } = evaluation.questions[name.index];
  const settings = hearingLimits(evaluation);
  const shared = { type: "convened" as const, id, rules, documents: [], council: null };
  const event: HearingEvent = name.of === "meeting" && meeting
    ? {
      ...shared,
      procedure: "meeting",
      seats: evaluated(evaluation),
      brief: briefOf({ question, options }, meeting.instruction),
      // The meeting's `upgrade` fills in any setting that is newer than this log.
      settings: { ...meeting.settings, ...settings } as Settings,
      workspace: null,
      playbook: null,
      review: false,
      from: null,
    }
    : {
      ...shared,
      procedure: "jury",
      seats,
      question,
      options,
      topic,
      jurors: evaluated(evaluation).map(({ id }) => ({ seat: id, weight: 1 })),
      judge,
      debate,
      settings,
    };
  const { begin, upgrade } = rulesOf(name.of);
  const hearing = begin({ seq: 0, at: updatedAt, hash: "", event: upgrade(event) });
  hearing.status = "running";
  return hearing;
}

/** A jury is over at its tally: the foreman's summary could not alter it, so is not paid for. */
function isOver(hearing: Hearing): boolean {
  if (hearing.batch) return false;
  const due = rulesOf(hearing.procedure).next(hearing);
  if (due.do === "record") return ["closed", "halted"].includes(due.event.type);
  return due.do === "call" && due.step === "foreman";
}

/** Applies an event to a hearing, and adds what that spent to the eval's accounts. */
function applyAndCount(evaluation: Evaluation, hearing: Hearing, logged: Logged<HearingEvent>) {
  const { apply, upgrade } = rulesOf(hearing.procedure);
  const { event } = logged;
  const before = { ...hearing.spent };
  const { spareCalls } = hearing;
  const accounts = [evaluation.spent, evaluation.spentOn[hearing.procedure]];
  if (hearing.batch?.step === "juror" && "seat" in event) {
    accounts.push(evaluation.spentOn.blind[placeOf(evaluation, event.seat)]);
  }
  apply(hearing, { ...logged, event: upgrade(event) });
  for (const key of Object.keys(before) as (keyof Spending)[]) {
    const added = hearing.spent[key] - before[key];
    if (added) { for (const account of accounts) account[key] += added; }
  }
  evaluation.spareCalls += hearing.spareCalls - spareCalls;
}

const placeOf = ({ seats }: Evaluation, seat: string): number =>
  seats.findIndex(({ id }) => id === seat);

export function applyAsked(evaluation: Evaluation, logged: Logged<AskedEvent>): void {
  const { of, index, event } = logged.event;
  const grades = of === "jury" ? evaluation.juries : evaluation.meetings;
  if (index >= grades.length || isGraded(evaluation, logged.event)) {
    throw new Error(`Question ${index + 1} is not due for a ${of}.`);
  }
  const key = hearingKey(logged.event);
  evaluation.open[key] ??= { hearing: hearingOf(evaluation, logged.event), blindMs: [] };
  const { hearing, blindMs } = evaluation.open[key];
  const wasBlind = hearing.batch?.step === "juror";
  applyAndCount(evaluation, hearing, { ...logged, event });
  if (event.type !== "replied") return;
  const place = placeOf(evaluation, event.seat);
  if (wasBlind) blindMs[place] = hearing.activeMs;
  // What a call shows of a model holds for later questions too.
  if (event.resized || event.countFactor || evaluation.seats[place].subscription) {
    evaluation.seats = evaluation.seats.with(place, { ...hearing.seats[place] });
  }
  if (!isOver(hearing)) return;
  const question = evaluation.questions[index];
  grades[index] = hearing.procedure === "jury"
    ? gradeJury(question, hearing, [...blindMs])
    : gradeMeeting(question, hearing);
  evaluation.graded++;
  delete evaluation.open[key];
}

/** A start, a halt or a new measure holds for the hearings that are under way too. */
export function applyToOpen(evaluation: Evaluation, logged: Logged<SharedEvent>): void {
  for (const { hearing } of Object.values(evaluation.open)) {
    applyAndCount(evaluation, hearing, logged);
  }
}
