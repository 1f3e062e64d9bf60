// The jury as a fold over its log.
import { answerOf, type Batch, faultOf } from "../core/batch.ts";
import { DEFAULT_LIMITS } from "../core/defaults.ts";
import type { Logged } from "../core/log.ts";
import type { Passage } from "../core/outline.ts";
import {
  advance,
  applyShared,
  beginShared,
  type Procedure,
  receive,
  requeue,
  type Step,
} from "../core/proceeding.ts";
import type { JuryEvent, JuryMove, JuryStep } from "./events.ts";
import { partition, wordingsToGroup } from "./grouping.ts";
import { canCount, judgeOf, jurorAt, type Jury, present, withNames } from "./state.ts";
import { debateIsDue, juryVerdict, unconfirmedSeats } from "./tally.ts";
import { describeSplit } from "./words.ts";

function upgrade(event: JuryEvent): JuryEvent {
  if (event.type === "replied" && event.move?.step === "rebuttal" && event.move.leaves) {
    return { ...event, move: { ...event.move, same: false } };
  }
  if (event.type !== "convened") return event;
  return { ...event, settings: { ...DEFAULT_LIMITS, ...event.settings } };
}

function begin(first: Logged<Extract<JuryEvent, { type: "convened" }>>): Jury {
  const { question, options, topic, judge, debate, settings, jurors } = first.event;
  return {
    ...beginShared(first),
    question,
    options,
    topic,
    judge,
    debate,
    settings,
    procedure: "jury",
    expect: first.event.expect ?? null,
    jurors: jurors.map((juror) => ({
      ...juror,
      first: null,
      second: null,
      error: null,
      uncounted: "",
    })),
    heard: false,
    grouping: null,
    debated: false,
    regrouping: null,
    foreman: null,
    outcome: null,
  };
}

function undoRoundTwo(jury: Jury): void {
  Object.assign(jury, { debated: false, regrouping: null, foreman: null });
  for (const juror of present(jury)) {
    Object.assign(juror, { second: null, error: null, uncounted: "" });
  }
}

function reveal(jury: Jury, { step, slots }: Batch<JuryMove>): void {
  // What was done without a latecomer is done again. If none came, it all stands.
  if (step === "juror" && slots.some(answerOf)) {
    jury.grouping = null;
    undoRoundTwo(jury);
  }
  for (const slot of slots) {
    const answer = answerOf(slot);
    const error = answer ? null : faultOf(slot).message;
    const move = answer?.move;
    if (step === "foreman") jury.foreman = { seat: slot.seat, text: answer?.prose ?? "", error };
    else if (step === "group") {
      const groups = move?.step === "group" ? partition(jury, move.groups) : null;
      jury[jury.grouping ? "regrouping" : "grouping"] = { by: slot.seat, groups };
    } else {
      const juror = jurorAt(jury, slot.seat);
      juror[step === "juror" ? "first" : "second"] = move && "position" in move ? move : null;
      juror.error = error;
      juror.uncounted = answer ? "" : slot.replies.findLast(({ prose }) => prose)?.prose ?? "";
    }
  }
  jury.heard ||= step === "juror";
  jury.debated ||= step === "rebuttal";
}

function needsRoundTwoAgain(jury: Jury): boolean {
  const { code, tally } = juryVerdict(jury);
  return code === "tie" || unconfirmedSeats(tally).length > 0;
}

/** A closed jury goes back to the first thing that could come out otherwise. */
function reopen(jury: Jury, rules: number): void {
  const absent = present(jury).length < jury.jurors.length;
  // A count under older rules is redone if either those or the coming ones leave it in doubt.
  if (needsRoundTwoAgain(jury) || needsRoundTwoAgain({ ...jury, rules })) {
    if (!jury.grouping?.groups) jury.grouping = null;
    jury.debate ||= !absent;
    undoRoundTwo(jury);
  }
  jury.heard = !absent;
  if (jury.foreman?.error) jury.foreman = null;
  jury.spareCalls += juryProcedure.allowance(jury);
}

function apply(jury: Jury, logged: Logged<JuryEvent>): void {
  const { event } = logged;
  const { digest } = jury;
  advance(jury, logged);
  switch (event.type) {
    case "convened":
      throw new Error("A jury is convened only once.");
    case "replied": {
      const whole = receive(jury, event);
      return whole ? reveal(jury, whole) : undefined;
    }
    case "closed":
      jury.status = "complete";
      return;
    case "resumed":
      if (jury.status === "complete") reopen(jury, event.rules ?? jury.rules);
      jury.settings = { ...jury.settings, ...event.changes };
      jury.spareCalls += 2;
      return requeue(jury, event);
    case "outcome-recorded":
    case "outcome-cleared":
      jury.digest = digest; // Hindsight is no part of the verdict.
      jury.outcome = event.type === "outcome-recorded" ? { position: event.position } : null;
      return;
    default:
      return applyShared(jury, event);
  }
}

function next(jury: Jury): Step<JuryEvent> {
  const call = (step: JuryStep, seats: string[]): Step<JuryEvent> => ({ do: "call", step, seats });
  if (!jury.heard) {
    return call(
      "juror",
      jury.jurors.filter(({ first }) => !first).map(({ seat }) => seat),
    );
  }
  if (canCount(jury)) {
    if (wordingsToGroup(jury)) return call("group", [judgeOf(jury)]);
    if (debateIsDue(jury)) return call("rebuttal", present(jury).map(({ seat }) => seat));
    if (!jury.foreman) return call("foreman", [judgeOf(jury)]);
  }
  const { code, tally } = juryVerdict(jury);
  return {
    do: "record",
    event: { type: "closed", verdict: code, position: tally?.winner?.position ?? null },
  };
}

/** Whether resuming a closed jury would ask anyone anything. */
export const canReopen = (jury: Jury): boolean =>
  present(jury).length < jury.jurors.length || needsRoundTwoAgain(jury) ||
  !!jury.foreman?.error;

function passages(jury: Jury): Passage[] {
  const { label, tally } = juryVerdict(jury);
  const opinions = jury.jurors.flatMap(({ first, second }) => [first, second]).filter((each) =>
    each !== null
  );
  return [
    { field: "brief", text: [jury.question, ...jury.options].join("\n") },
    ...opinions.map(({ position, reasons, rebuttal }): Passage => (
      { field: "transcript", text: [position, ...reasons, rebuttal].join("\n") }
    )),
    {
      field: "answer",
      text: tally
        ? `${label} (${describeSplit(jury, tally)}). ${withNames(jury, jury.foreman?.text ?? "")}`
          .trim()
        : "",
    },
  ];
}

/** Two rounds, two groupings and the foreman, each asked twice. */
export const juryAllowance = (jurors: number): number => 2 * (2 * jurors + 3);

export const juryProcedure: Procedure<Jury, JuryEvent> = {
  upgrade,
  begin,
  apply,
  next,
  allowance: ({ jurors }) => juryAllowance(jurors.length),
  // A judge who is not a juror sits after them, and is no member.
  members: ({ seats, jurors }) => seats.slice(0, jurors.length),
  outline(jury) {
    const { code, tally } = juryVerdict(jury);
    const label = tally
      ? `${tally.winner ? "Decided" : "Tie"} ${describeSplit(jury, tally)}`
      : "No verdict";
    return {
      subject: jury.question,
      verdict: jury.status === "complete" ? { code, label } : null,
      unapplied: false,
    };
  },
  passages,
};
