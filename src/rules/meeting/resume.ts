// What resuming and reconvening do to a meeting. The usual loop then carries on from there.
import { answerOf, openSlot } from "../core/batch.ts";
import { writes } from "../core/levels.ts";
import { departureOf, requeue } from "../core/proceeding.ts";
import type { Adjustment } from "../core/settings.ts";
import { noSpending } from "../core/spending.ts";
import { seatsWithReadingLeft } from "../review/coverage.ts";
import { planRetest } from "../review/fixed.ts";
import { reviewChecksAreUnfinished } from "../review/review_checks.ts";
import { recallExaminers, reviewAgain } from "../review/examination.ts";
import { findingsOf } from "../review/findings.ts";
import { leavesOutFailedSeats } from "../rules_1.ts";
import { isUndebated } from "./auto_floor.ts";
import { checksFinished, draftAgain, strikeBallot, voidBallots } from "./candidate.ts";
import { findEntry } from "./entries.ts";
import type { EventOf } from "./events.ts";
import { settleFloor } from "./floor.ts";
import { nextStep } from "./next_step.ts";
import { admitMessages, reveal } from "./reveal.ts";
import { changesDrafter, changeSeating } from "./seating.ts";
import {
  addEntry,
  composesReport,
  debaters,
  draftOf,
  freshStanding,
  type Meeting,
  openFloor,
  openObjections,
  standingOf,
} from "./state.ts";
import { answerText, verdictOf } from "./verdict.ts";

/** More cycles reopen a floor that closed without consensus. */
export function reopensFloor({ floor }: Meeting, changes: Adjustment): boolean {
  return !!floor.closed && floor.closed !== "consensus" && (changes.cycles ?? 0) > floor.cycles;
}

export function resume(meeting: Meeting, event: EventOf<"resumed">): void {
  const { changes, note, recheck, seating } = event;
  const before = { ...meeting.settings };
  const wasUnsettled = verdictOf(meeting).code === "unsettled" &&
    openObjections(meeting).length > 0;
  const hadClosed = meeting.status === "complete";
  const reopens = reopensFloor(meeting, changes);
  const newRole = writes(changes.level ?? before.level) !== writes(before.level);
  const newChecks =
    JSON.stringify(changes.checks ?? before.checks) !== JSON.stringify(before.checks);
  const discarded = !!draftOf(meeting)?.commit && meeting.work?.fate === "discarded";
  if (note) meeting.waiting.push({ text: note });
  const debateAskedFor = isUndebated(meeting) && (changes.floor ?? "auto") !== "auto";
  const redraft = reopens || debateAskedFor || newRole || discarded ||
    !!seating && changesDrafter(meeting, seating);
  if (redraft || newChecks || recheck || meeting.waiting.length) cutBatchShort(meeting);
  requeue(meeting, event);
  adjust(meeting, event);
  meeting.spareCalls += 4 * meeting.seats.length;
  if (meeting.draftFailure) meeting.draftFailure.halts = false;
  if (reopens) Object.assign(meeting.floor, { closed: null, quietCycles: 0 });
  if (redraft) draftAgain(meeting);
  if (newChecks) voidBallots(meeting);
  if (newChecks || recheck || reviewChecksAreUnfinished(meeting)) delete meeting.reviewChecks;
  if (meeting.candidate && draftOf(meeting)?.commit) {
    if (newChecks) meeting.candidate.checks = [];
    meeting.candidate.checksDue = meeting.settings.checks.length > 0 &&
      (!!recheck || !checksFinished(meeting));
  }
  if (hadClosed) askToReadOn(meeting);
  reseat(meeting);
  recallExaminers(meeting);
  closeBatchIfWhole(meeting);
  settleFloor(meeting);
  admitMessages(meeting);
  // With every ballot in, only a new draft lets the drafter resolve an objection of its own.
  if (wasUnsettled && nextStep(meeting).do === "record") draftAgain(meeting);
}

/** Ends a half-finished batch that the owner's change has overtaken, keeping what was paid for. */
function cutBatchShort(meeting: Meeting): void {
  const { batch } = meeting;
  if (!batch || batch.step === "opening") return;
  const answered = batch.slots.filter(answerOf);
  // The rest of a round must stay blind to those who have spoken, so it runs to its end.
  if (batch.step === "floor" && answered.length) return;
  meeting.batch = null;
  reveal(meeting, { ...batch, slots: batch.slots.filter((slot) => slot.done || answerOf(slot)) });
}

/** The members that a batch was waiting for may have left. */
function closeBatchIfWhole(meeting: Meeting): void {
  const { batch } = meeting;
  if (!batch?.slots.every(({ done }) => done)) return;
  meeting.batch = null;
  reveal(meeting, batch);
}

/** Gives another turn to each member that could close a gap in what was read. */
function askToReadOn(meeting: Meeting): void {
  const seats = seatsWithReadingLeft(meeting);
  if (composesReport(meeting)) {
    for (const seat of seats) standingOf(meeting, seat).opened = false;
  }
  if (seats.includes(meeting.settings.drafter)) return draftAgain(meeting);
  for (const seat of seats) if (meeting.candidate?.ballots[seat]) strikeBallot(meeting, seat);
}

function reseat(meeting: Meeting): void {
  // Rules 1 called it a consensus when a seat had been left out.
  const leftOut = debaters(meeting).some(({ out }) => out) && !leavesOutFailedSeats(meeting);
  if (leftOut && meeting.floor.closed === "consensus") {
    meeting.floor.closed = "unheard";
  }
  for (const standing of debaters(meeting).filter(({ out }) => out)) {
    Object.assign(standing, { out: null, unfit: false, failuresInARow: 0 });
    meeting.floor.spoken = meeting.floor.spoken.filter((seat) => seat !== standing.seat);
  }
  for (const [seat, id] of Object.entries(meeting.candidate?.ballots ?? {})) {
    const entry = findEntry(meeting.entries, id);
    if (entry?.kind !== "ballot" || entry.vote === "abstain") strikeBallot(meeting, seat);
  }
  if (meeting.batch && meeting.batch.step !== "floor") {
    meeting.batch.slots = meeting.batch.slots.map((slot) =>
      slot.done && !answerOf(slot) && !departureOf(meeting, slot.seat)
        ? openSlot(slot.seat, slot.part)
        : slot
    );
  }
}

function adjust(meeting: Meeting, event: EventOf<"resumed" | "reconvened">): void {
  const { changes, workspace, seating } = event;
  const settings: Record<string, unknown> = meeting.settings;
  const show = (value: unknown) => value === null ? "none" : JSON.stringify(value);
  const changed = Object.entries(changes)
    .filter(([name, value]) => show(value) !== show(settings[name]))
    .map(([name, value]) => {
      const words = name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
      return `${words} ${show(settings[name])} → ${show(value)}`;
    });
  meeting.wasAtFullAccess ||= meeting.settings.level === "full-access";
  meeting.settings = { ...meeting.settings, ...changes };
  meeting.workspace = workspace ?? meeting.workspace;
  if (changed.length) {
    addEntry(meeting, { kind: "notice", by: "owner", text: `Adjusted: ${changed.join("; ")}.` });
  }
  if (seating) changeSeating(meeting, seating);
}

export function reconvene(meeting: Meeting, event: EventOf<"reconvened">, digest: string): void {
  const { session, instruction, candidate, spent } = meeting;
  meeting.earlier.push({
    session,
    instruction,
    verdict: verdictOf(meeting),
    candidate,
    answer: answerText(meeting),
    findings: findingsOf(meeting),
    documents: [...meeting.documents],
    spent,
    digest,
  });
  Object.assign(
    meeting,
    {
      session: session + 1,
      instruction: event.instruction,
      standings: meeting.standings.map(({ seat, opened }) => freshStanding(seat, opened)),
      floor: openFloor(),
      candidate: null,
      revisionsUsed: 0,
      spent: noSpending(),
      activeMs: 0,
      spareCalls: 0,
      dismissals: event.dismissals,
    } satisfies Partial<Meeting>,
  );
  requeue(meeting, event);
  adjust(meeting, event);
  delete meeting.reviewChecks;
  planRetest(meeting);
  reviewAgain(meeting);
  meeting.waiting.push({ text: event.instruction, documents: event.documents });
  admitMessages(meeting);
}
