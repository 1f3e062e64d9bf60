// Who speaks next, what a turn does, and when the floor closes.
import { fold } from "../core/quotes.ts";
import { examiners, settleExamination } from "../review/examination.ts";
import { leavesOutFailedSeats, waitsOnNeeds } from "../rules_1.ts";
import { hasConsent, isConcerned, isUndebated, openFloorOnObjections } from "./auto_floor.ts";
import { citationsOf, isSatisfied, takeWordOnPosition, uncitedChange } from "./change_of_mind.ts";
import { type Citation, type Entry, isConcession, isVerified, type Turn } from "./entries.ts";
import type { CloseReason, MoveOf } from "./events.ts";
import { raiser, resolve } from "./objections.ts";
import {
  active,
  debaters,
  examines,
  type Meeting,
  openObjections,
  quorumProblem,
  standingOf,
} from "./state.ts";

const QUIET_CYCLES_TO_STALL = 2;

/** Those whom this cycle calls, apart from any who have spoken in it. */
export function yetToSpeak(meeting: Meeting): string[] {
  const { floor, settings, unanswered } = meeting;
  const silent = active(meeting).filter(({ seat }) => !floor.spoken.includes(seat));
  const concerned = silent.filter((standing) => isConcerned(meeting, standing));
  // What the owner says may change any member's mind, and no cycle is held with nobody in it.
  const callsAll = settings.floor !== "auto" ||
    !floor.spoken.length && (unanswered.length > 0 || !concerned.length);
  return (callsAll ? silent : concerned).map(({ seat }) => seat);
}

export function nextSpeakers(meeting: Meeting): string[] {
  const waiting = examines(meeting) ? examiners(meeting) : yetToSpeak(meeting);
  if (meeting.settings.floor !== "turns") return waiting;
  const owing = openObjections(meeting).filter(({ answered }) => !answered).map((o) => o.target);
  const nominee = meeting.entries.findLast((entry) => entry.kind === "floor")?.nominates;
  const lastHeard = (seat: string) => meeting.entries.findLastIndex((entry) => entry.by === seat);
  const longestSilent = waiting.toSorted((a, b) => lastHeard(a) - lastHeard(b));
  const called = [...owing, nominee].find((seat) => seat && waiting.includes(seat));
  return [called ?? longestSilent[0]];
}

/** `seen` is the transcript as it stood when the speaker was called. */
export function takeTurn(
  meeting: Meeting,
  seat: string,
  move: MoveOf<"floor">,
  seen: Entry[],
): Turn {
  const standing = standingOf(meeting, seat);
  const satisfied = isSatisfied(meeting, seat, move);
  const uncited = move.stance === "agree" && uncitedChange(meeting, seat, move, seen) !== null;
  const stance = uncited ? "disagree" : move.stance ?? null;
  const citations = citationsOf(seen, seat, move);
  const objectionsBefore = meeting.objections.length;
  const resolved = resolve(meeting, seat, move.resolves);
  const quoted = citations.filter(({ role }) => role === "objects");
  const raise = raiser(meeting, seat, "floor");
  const objections = move.objections.map((objection, index) => ({
    ...objection,
    id: raise(objection, isVerified(quoted[index])),
  }));
  meeting.floor.moved ||= stance !== standing.stance || resolved.length > 0 ||
    meeting.objections.length > objectionsBefore ||
    concedesAnew(seen, seat, citations);
  const previous = standing.stance;
  const holds = takeWordOnPosition(standing, move, citations);
  standing.stance = stance;
  if (stance && stance !== "need-info" || satisfied) standing.dissenting = stance === "disagree";
  standing.failuresInARow = 0;
  const nominates = meeting.standings.some((other) => other.seat === move.nominates)
    ? move.nominates
    : null;
  const { evidence, settle, needs } = move;
  const cycle = meeting.floor.cycles + 1;
  const facts = { cycle, stance, previous, uncited, holds, citations, objections, resolved };
  return { kind: "floor", ...facts, evidence, settle, needs, nominates };
}

function concedesAnew(seen: Entry[], seat: string, citations: Citation[]): boolean {
  const conceded = (all: Citation[]) =>
    new Set(all.filter(isConcession).map(({ entry, quote }) => `${entry} ${fold(quote)}`));
  const earlier = seen.flatMap((turn) =>
    turn.kind === "floor" && turn.by === seat ? turn.citations : []
  );
  return !conceded(citations).isSubsetOf(conceded(earlier));
}

/** Ends the cycle if everyone has spoken, and tests the close. */
export function settleFloor(meeting: Meeting): void {
  const { floor } = meeting;
  if (floor.closed || meeting.batch) return;
  if (examines(meeting)) return settleExamination(meeting);
  if (isUndebated(meeting)) return openFloorOnObjections(meeting);
  if (quorumProblem(meeting)) return;
  if (yetToSpeak(meeting).length === 0) {
    floor.cycles++;
    floor.quietCycles = floor.moved ? 0 : floor.quietCycles + 1;
    floor.moved = false;
    floor.spoken = [];
    floor.closed = closeReason(meeting);
  } else if (floor.spoken.length === 0 && active(meeting).length < 2) {
    floor.closed = "unheard";
  } else if (floor.spoken.length === 0 && floor.cycles >= meeting.settings.cycles) {
    floor.closed = "budget"; // The owner lowered the cycles.
  }
}

function closeReason(meeting: Meeting): CloseReason | null {
  // A turn that failed is no agreement, whatever its member said before.
  // Nor does asking for a fact take back an earlier disagreement.
  const stances = active(meeting).map((each) =>
    each.failuresInARow || each.dissenting ? null : each.stance
  );
  const asks = stances.includes("need-info") && !waitsOnNeeds(meeting);
  const settled = stances.every((stance) => stance === "agree" || asks && stance === "need-info");
  const allHeard = debaters(meeting).every(({ out }) => !out) || leavesOutFailedSeats(meeting);
  if (settled && openObjections(meeting).length === 0) {
    return !allHeard ? "unheard" : asks ? "questions" : "consensus";
  }
  if (active(meeting).length < 2) return "unheard";
  if (meeting.floor.quietCycles >= QUIET_CYCLES_TO_STALL) return "stalled";
  return meeting.floor.cycles >= meeting.settings.cycles ? "budget" : null;
}

/** Null while the floor is open, or was never opened and not every voter has approved. */
export const stopReasonOf = (meeting: Meeting): CloseReason | null =>
  hasConsent(meeting) ? "consent" : meeting.floor.closed;
