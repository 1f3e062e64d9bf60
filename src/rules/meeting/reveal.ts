// Turns a finished batch into entries, in seat order, so that the order of arrival never matters.
import { answerOf, type Batch, faultOf, type Slot } from "../core/batch.ts";
import type { CitedCommand } from "../core/cited_command.ts";
import type { Replied } from "../core/events.ts";
import { contribute, missingRulings } from "../review/contributions.ts";
import { examineLateSearch, summonForOwner } from "../review/examination.ts";
import { withoutOutgrown } from "../review/parts.ts";
import { openFloorOn } from "./auto_floor.ts";
import { candidateOf, draftAgain, isContradictory, takeBallot, takeDraft } from "./candidate.ts";
import { answerWithHolds, citationsOf, uncitedChange } from "./change_of_mind.ts";
import type { Division, Entry, EntryBase, EntryBody, Failure } from "./entries.ts";
import type { Move, StepName } from "./events.ts";
import { settleFloor, takeTurn } from "./floor.ts";
import { addEntry, composesReport, type Meeting, nextEntryId, standingOf } from "./state.ts";
import { settleCarried } from "../review/carried.ts";
import { applyDismissals } from "../review/dismissals.ts";

const FAILED_TURNS_TO_DROP = 2;

/** Why a readable move must be asked for once more, or null. */
export function complaintAbout(meeting: Meeting, reply: Replied<Move>): string | null {
  const { seat, move } = reply;
  if (move?.step === "ballot" && isContradictory(move)) {
    return "The ballot approves and also lists objections. It must do one or the other.";
  }
  const states = move?.step === "floor" || move?.step === "ballot";
  return states ? uncitedChange(meeting, seat, move) ?? missingRulings(meeting, reply) : null;
}

export function reveal(meeting: Meeting, batch: Batch<Move>): void {
  const step = batch.step as StepName;
  const seen = [...meeting.entries];
  // A drafter that asks for a debate has answered neither the owner nor any objection.
  const heard = batch.slots.flatMap((slot) => answerOf(slot) ?? [])
    .filter(({ move }) => move.step !== "draft" || !move.divided).map(({ seat }) => seat);
  if (heard.length && (step === "floor" || step === "draft" || composesReport(meeting))) {
    meeting.unanswered = [];
    for (const objection of meeting.objections) {
      objection.answered ||= heard.some((seat) => seat === objection.target);
    }
  }
  for (const slot of withoutOutgrown(meeting, batch.slots)) {
    const answer = answerWithHolds(slot);
    if (step === "floor") meeting.floor.spoken.push(slot.seat);
    if (step === "ballot") candidateOf(meeting).ballots[slot.seat] = nextEntryId(meeting);
    const body = answer ? takeMove(meeting, answer, seen) : takeFailure(meeting, step, slot);
    const contribution = contribute(meeting, slot, step);
    addEntry(meeting, { ...body, ...recordOf(slot, seen), ...contribution && { contribution } });
  }
  applyDismissals(meeting);
  settleCarried(meeting);
  if (step === "opening") examineLateSearch(meeting);
  settleFloor(meeting);
  admitMessages(meeting);
}

function takeMove(
  meeting: Meeting,
  answer: Replied<Move> & { move: Move },
  seen: Entry[],
): EntryBody {
  const { seat, move, prose } = answer;
  switch (move.step) {
    case "opening":
      Object.assign(standingOf(meeting, seat), {
        opened: true,
        out: null,
        opening: nextEntryId(meeting),
      });
      return {
        kind: "opening",
        position: move.position ?? "",
        assumptions: move.assumptions,
        risk: move.risk,
        criteria: move.criteria,
      };
    case "floor":
      return takeTurn(meeting, seat, move, seen);
    case "draft":
      return move.divided ? takeDivision(meeting, move.divided) : takeDraft(meeting, move);
    case "ballot":
      return takeBallot(meeting, seat, move, prose, seen);
  }
}

function takeDivision(meeting: Meeting, point: string): Division {
  meeting.draftFailure = null;
  openFloorOn(meeting, point);
  return { kind: "division", point };
}

function takeFailure(meeting: Meeting, step: StepName, slot: Slot<Move>): Failure {
  const { kind, message } = faultOf(slot);
  if (step === "draft") meeting.draftFailure = { reason: message, halts: true, byMoot: false };
  if (step === "opening" || step === "floor") {
    const standing = standingOf(meeting, slot.seat);
    // A failed part is a gap in what was read, and costs no seat that has searched another.
    if (step === "opening") standing.out = slot.part && standing.opened ? null : "forfeited";
    else if (++standing.failuresInARow >= FAILED_TURNS_TO_DROP) standing.out = "dropped";
    standing.unfit = kind === "unfit";
  }
  const cycle = step === "floor" ? meeting.floor.cycles + 1 : null;
  return { kind: "failure", step, cycle, cause: kind, error: message };
}

const commandsOf = (move?: Move): CitedCommand[] => move?.step !== "draft" && move?.commands || [];

function recordOf(slot: Slot<Move>, seen: Entry[]): Omit<EntryBase, "id" | "session" | "at"> {
  const counted = answerOf(slot) ?? slot.replies.findLast((reply) => reply.prose);
  const others = slot.replies.filter((reply) => reply !== counted && (reply.prose || reply.move));
  const commands = commandsOf(answerOf(slot)?.move);
  return {
    ...commands.length && { commands },
    by: slot.seat,
    text: counted?.prose ?? "",
    sources: slot.replies.flatMap((reply) => reply.sources ?? []),
    activity: slot.replies.flatMap((reply) => reply.activity ?? []),
    unread: counted?.unread ?? [],
    // What an earlier try read counts only where the reply that counts still had it in view.
    read: answerOf(slot)?.read,
    ...slot.part && { part: slot.part },
    setAside: others.map(({ prose, fault, move }) => ({
      text: prose,
      reason: fault?.message ?? slot.correction ?? "",
      readable: move !== undefined,
      objections: move && "objections" in move ? move.objections.map(({ claim }) => claim) : [],
      citations: move?.step === "floor" ? citationsOf(seen, slot.seat, move) : [],
    })),
  };
}

/** Lets the owner's messages into the thread, unless a step is running. */
export function admitMessages(meeting: Meeting): void {
  if (meeting.batch) return;
  for (const { text, documents = [] } of meeting.waiting.splice(0)) {
    const entry = nextEntryId(meeting);
    meeting.unanswered.push(entry);
    meeting.documents.push(...documents.map((document) => ({ ...document, entry })));
    addEntry(meeting, { kind: "owner", by: "owner", text });
    if (meeting.candidate) meeting.spareCalls += 2 * meeting.seats.length;
    draftAgain(meeting);
    summonForOwner(meeting);
  }
}
