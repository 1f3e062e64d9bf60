// Each question's jury and meeting, and each bug's review, folded by their own rules within the eval's log.
import { DEFAULT_LIMITS } from "../core/defaults.ts";
import type { SharedEvent } from "../core/events.ts";
import type { Logged } from "../core/log.ts";
import type { Procedure } from "../core/proceeding.ts";
import type { Limits, Settings } from "../core/settings.ts";
import type { Spending } from "../core/spending.ts";
import { juryProcedure } from "../jury/procedure.ts";
import { meetingProcedure } from "../meeting/procedure.ts";
import type { AskedEvent, EvalEvent, EvalQuestion } from "./events.ts";
import { gradeJury, gradeMeeting } from "./grading.ts";
import { gradeReview, gradeSearches } from "./review_grading.ts";
import {
  evaluated,
  type Evaluation,
  gradesOf,
  type Hearing,
  hearingKey,
  type HearingName,
  isGraded,
  type OpenHearing,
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

/** The first event of a hearing. It holds neither the right answer nor a word of the fix. */
function convening(evaluation: Evaluation, { of, index }: HearingName): HearingEvent {
  const { id, rules, seats, judge, debate, meeting, repository } = evaluation;
  const settings = hearingLimits(evaluation);
  const shared = { type: "convened" as const, id, rules, documents: [], council: null };
  const ofMeeting = (brief: string, terms: Partial<Settings>, playbook?: string): HearingEvent => ({
    ...shared,
    procedure: "meeting",
    seats: evaluated(evaluation),
    brief,
    // The meeting's `upgrade` fills in any setting that is newer than this log.
    settings: { ...terms, ...settings } as Settings,
    workspace: null,
    playbook: playbook ?? null,
    review: of === "review",
    from: null,
  });
  if (repository) return ofMeeting(repository.brief, repository.settings, repository.playbook);
  const { question, options, topic } = evaluation.questions[index];
  if (of === "meeting" && meeting) {
    return ofMeeting(briefOf({ question, options }, meeting.instruction), meeting.settings);
  }
  return {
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
}

/** The hearing as it stands, or as it begins. */
export function hearingOf(evaluation: Evaluation, name: HearingName): Hearing {
  const open = evaluation.open[hearingKey(name)];
  if (open) return open.hearing;
  const { begin, upgrade } = rulesOf(name.of);
  const event = upgrade(convening(evaluation, name));
  const hearing = begin({ seq: 0, at: evaluation.updatedAt, hash: "", event });
  hearing.status = "running";
  return hearing;
}

function opened(evaluation: Evaluation, name: HearingName): OpenHearing {
  if (name.index >= gradesOf(evaluation, name.of).length || isGraded(evaluation, name)) {
    throw new Error(`No ${name.of} is due for number ${name.index + 1}.`);
  }
  const key = hearingKey(name);
  evaluation.open[key] ??= { hearing: hearingOf(evaluation, name), blindMs: [] };
  return evaluation.open[key];
}

export function applyCheckout(
  evaluation: Evaluation,
  { index, workspace }: Extract<EvalEvent, { type: "checked-out" }>,
): void {
  const { hearing } = opened(evaluation, { of: "review", index });
  if (hearing.procedure !== "meeting" || hearing.workspace) {
    throw new Error("A bug is checked out only once.");
  }
  hearing.workspace = workspace;
}

/** Whether the open batch is one in which each member works alone, and is scored for it. */
const isBlind = (hearing: Hearing): boolean =>
  hearing.procedure === "jury"
    ? hearing.batch?.step === "juror"
    : hearing.review && hearing.batch?.step === "opening";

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
  if (hearing.batch?.step === "group") accounts.push(evaluation.spentOn.grouping);
  if (isBlind(hearing) && "seat" in event) {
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
  const open = opened(evaluation, { of, index });
  const { hearing, blindMs } = open;
  const wasBlind = isBlind(hearing);
  applyAndCount(evaluation, hearing, { ...logged, event });
  if (event.type === "replied") {
    const place = placeOf(evaluation, event.seat);
    if (wasBlind) blindMs[place] = hearing.activeMs;
    // What a call shows of a model holds for later questions too.
    if (event.resized || event.countFactor || evaluation.seats[place].subscription) {
      evaluation.seats = evaluation.seats.with(place, { ...hearing.seats[place] });
    }
  }
  const bug = evaluation.repository?.bugs[index];
  if (bug && wasBlind && hearing.procedure === "meeting") {
    open.searches = gradeSearches(bug, hearing);
  }
  if (isOver(hearing)) grade(evaluation, { of, index }, open);
}

function grade(evaluation: Evaluation, name: HearingName, open: OpenHearing): void {
  const { index } = name;
  const { hearing, searches = [] } = open;
  const blindMs = [...open.blindMs];
  const question = evaluation.questions[index];
  const bug = evaluation.repository?.bugs[index];
  if (hearing.procedure === "jury") {
    evaluation.juries[index] = gradeJury(question, hearing, blindMs);
  } else if (bug) evaluation.reviews[index] = gradeReview(bug, hearing, searches, blindMs);
  else evaluation.meetings[index] = gradeMeeting(question, hearing);
  evaluation.graded++;
  delete evaluation.open[hearingKey(name)];
}

/** A start, a halt or a new measure holds for the hearings that are under way too. */
export function applyToOpen(evaluation: Evaluation, logged: Logged<SharedEvent>): void {
  for (const { hearing } of Object.values(evaluation.open)) {
    applyAndCount(evaluation, hearing, logged);
  }
}
