// A review's floor: who is called to examine findings or answer for them, and when that ends.
import { someNames } from "../../lib/format.ts";
import { departureOf, nameOf } from "../core/proceeding.ts";
import { draftAgain, strikeBallot } from "../meeting/candidate.ts";
import type { CloseReason } from "../meeting/events.ts";
import {
  active,
  composesReport,
  debaters,
  examines,
  type Meeting,
  openObjections,
  quorumProblem,
} from "../meeting/state.ts";
import { dutiesOf, isForBallots, lacksRuling, lastCycleOf, openFindings } from "./duties.ts";
import { isUnchanged } from "./recall.ts";

/** On `turns` and `rounds` all have a first turn. On any floor, all hear an objection out. */
function allSpeak(meeting: Meeting): boolean {
  const { floor, settings } = meeting;
  const objected = openObjections(meeting).some(({ origin }) => origin === "floor");
  return floor.cycles < lastCycleOf(meeting) &&
    (objected || floor.cycles === 0 && settings.floor !== "auto" && !isUnchanged(meeting));
}

/** Those who have yet to speak in this cycle, and have something to say. */
export function examiners(meeting: Meeting): string[] {
  return active(meeting).map(({ seat }) => seat).filter((seat) => {
    if (meeting.floor.spoken.includes(seat)) return false;
    if (allSpeak(meeting) || meeting.ledger.summoned.includes(seat)) return true;
    const { rule, answer } = dutiesOf(meeting, seat, "floor");
    return rule.length + answer.length > 0;
  });
}

/** Each seat that was asked for a ruling or an answer and gave none, with the findings in question. */
function shortfalls(meeting: Meeting) {
  const all = openFindings(meeting.ledger).flatMap((kept) =>
    kept.missing.filter((seat) => !departureOf(meeting, seat)).map((seat) => ({ seat, kept }))
  );
  return Map.groupBy(all, ({ seat }) => seat);
}

function closeReason(meeting: Meeting): CloseReason {
  if (shortfalls(meeting).size || debaters(meeting).some(({ out }) => out)) return "unheard";
  const unexamined = openFindings(meeting.ledger).some((kept) =>
    !isForBallots(meeting, kept) && active(meeting).some(({ seat }) => lacksRuling(kept, seat))
  );
  const objected = openObjections(meeting).some(({ origin }) => origin === "floor");
  return unexamined || objected ? "budget" : "examined";
}

/** A round of answers alone uses up no cycle, so that what it mended can still be examined. */
function onlyAnswered(meeting: Meeting): boolean {
  const { settings, floor, ledger } = meeting;
  return settings.floor === "auto" && floor.cycles < lastCycleOf(meeting) &&
    active(meeting).length > 1 &&
    Object.values(ledger.asked).every(({ rule, answer }) => !rule.length && answer.length > 0);
}

/** Ends the cycle once it is over, and closes the floor once nobody has anything to say. */
export function settleExamination(meeting: Meeting): void {
  const { floor, settings } = meeting;
  if (quorumProblem(meeting) || active(meeting).some(({ opened }) => !opened)) return;
  if (floor.spoken.length) {
    draftAgain(meeting);
    if (settings.floor === "turns" && examiners(meeting).length) return;
    if (onlyAnswered(meeting)) meeting.ledger.lastCycle = lastCycleOf(meeting) + 1;
    floor.cycles++;
    floor.spoken = [];
  }
  if (!examiners(meeting).length) floor.closed = closeReason(meeting);
}

function reopen(meeting: Meeting, cycles: number): void {
  const { floor, ledger, batch } = meeting;
  const underWay = batch?.step === "floor" || floor.spoken.length > 0;
  ledger.lastCycle = Math.max(ledger.lastCycle, floor.cycles + Number(underWay) + cycles);
  floor.closed = null;
}

/** With no drafter to answer the owner, every member does, and what they add is examined. */
export function summonForOwner(meeting: Meeting): void {
  const searchIsDue = active(meeting).every(({ opened }) => !opened);
  if (!composesReport(meeting) || !meeting.unanswered.length || searchIsDue) return;
  meeting.ledger.summoned = active(meeting).map(({ seat }) => seat);
  reopen(meeting, 2);
}

/** What a late search found is examined too, even if the floor had closed. */
export function examineLateSearch(meeting: Meeting): void {
  const { closed, cycles, spoken } = meeting.floor;
  if (examines(meeting) && (closed || cycles || spoken.length)) reopen(meeting, 1);
}

/** On resuming: asks again for what is missing. */
export function recallExaminers(meeting: Meeting): void {
  if (!examines(meeting)) return;
  for (const [seat, lacking] of shortfalls(meeting)) {
    for (const { kept } of lacking) {
      kept.recalled = [...kept.missing];
      if (!isForBallots(meeting, kept)) meeting.floor.closed = null;
      else if (meeting.candidate?.ballots[seat]) strikeBallot(meeting, seat);
    }
  }
  summonForOwner(meeting);
}

/** On reconvening: the code may have changed, so it is searched, and its findings examined, anew. */
export function reviewAgain(meeting: Meeting): void {
  if (!examines(meeting)) return;
  const { ledger } = meeting;
  for (const standing of meeting.standings) standing.opened = false;
  Object.assign(ledger, { summoned: [], lastCycle: 0 });
  for (const kept of ledger.findings) {
    if (kept.earlier) kept.earlier = { ...kept.earlier, status: null, mayBeFixed: true };
    const outdated = kept.rulings.map(({ by }) => by);
    Object.assign(kept, { outdated, missing: [], recalled: [], challenges: [] });
  }
}

/** What keeps the examination from being whole, a sentence each. */
export function examinationGaps(meeting: Meeting): string[] {
  const causeOf = (seat: string) => {
    const last = meeting.entries.findLast(({ by }) => by === seat);
    return last?.kind === "failure" ? ` ${last.error}` : "";
  };
  const unmet = [...shortfalls(meeting)].map(([seat, lacking]) => {
    const duties = [
      ...Map.groupBy(lacking, ({ kept }) => !lacksRuling(kept, seat) && kept.by === seat),
    ].map(([own, some]) =>
      `${own ? "answer for" : "rule on"} ${someNames(some.map(({ kept }) => kept.id))}`
    );
    return `${nameOf(meeting, seat)} did not ${duties.join(", or ")}.${causeOf(seat)}`;
  });
  // Where there is a vote, a seat that is out shows as a missing ballot.
  if (!composesReport(meeting)) return unmet;
  return [
    ...debaters(meeting).filter(({ out }) => out === "forfeited")
      .map(({ seat }) => `${nameOf(meeting, seat)}'s search is missing.${causeOf(seat)}`),
    ...unmet,
    ...meeting.unanswered.length ? ["Nobody answered the owner's message."] : [],
  ];
}
