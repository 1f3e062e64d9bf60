// A member that leaves its position, or comes round to agreeing, must quote what moved it.
import { answerOf, type Slot } from "../core/batch.ts";
import type { Replied } from "../core/events.ts";
import { resolvingNeedsConcession } from "../rules_1.ts";
import { type Citation, CITATION_LABELS, cite, type Entry, isConcession } from "./entries.ts";
import type { Move, MoveOf } from "./events.ts";
import { ownObjections } from "./objections.ts";
import { type Meeting, type Standing, standingOf } from "./state.ts";

type Statement = MoveOf<"floor" | "ballot">;

export function citationsOf(seen: Entry[], seat: string, move: Statement): Citation[] {
  const concedes = (move.concedes ?? []).map((quote) => ({ role: "concedes", ...quote } as const));
  if (move.step === "ballot") return cite(seen, seat, concedes);
  return cite(seen, seat, [
    ...move.answers ? [{ role: "answers", ...move.answers } as const] : [],
    ...concedes,
    ...move.objections.map((
      { entry, claim },
    ) => ({ role: "objects", entry, quote: claim } as const)),
  ]);
}

/** A member is asked in its first floor turn and while it disagrees, or else in its ballot. */
export function owesWordOnPosition(standing: Standing, step: Statement["step"]): boolean {
  const { opening, stance, holds, dissenting } = standing;
  return opening !== null && holds !== false && (stance === null || step === "floor" && dissenting);
}

function leavesPosition(standing: Standing, move: Statement): boolean {
  const binds = move.step === "floor" || standing.stance === null;
  return binds && move.holds === false && standing.opening !== null && standing.holds !== false;
}

/** A slot's answer. A member that has said that it left its position cannot unsay it by silence. */
export function answerWithHolds(slot: Slot<Move>): (Replied<Move> & { move: Move }) | undefined {
  const answer = answerOf(slot);
  const move = answer?.move;
  if (!answer || move?.step !== "floor" && move?.step !== "ballot") return answer;
  const left = slot.replies.some(({ move }) => move && "holds" in move && move.holds === false);
  return left && move.holds === undefined ? { ...answer, move: { ...move, holds: false } } : answer;
}

/** It resolves the last of its objections: it got what it asked for, and has given up nothing. */
export function isSatisfied(meeting: Meeting, seat: string, move: MoveOf<"floor">): boolean {
  const open = ownObjections(meeting, seat).filter(({ origin }) => origin === "floor");
  return !resolvingNeedsConcession(meeting) && open.length > 0 && !move.objections.length &&
    open.every(({ id }) => move.resolves.includes(id));
}

function changeIn(meeting: Meeting, seat: string, move: Statement): string | null {
  const standing = standingOf(meeting, seat);
  if (leavesPosition(standing, move)) return "Leaving the position of your opening";
  const comesRound = move.step === "floor" && move.stance === "agree" && standing.dissenting &&
    !isSatisfied(meeting, seat, move);
  return comesRound ? "The change from disagree to agree" : null;
}

/** Why a change of mind cannot stand, or null. */
export function uncitedChange(
  meeting: Meeting,
  seat: string,
  move: Statement,
  seen: Entry[] = meeting.entries,
): string | null {
  const change = changeIn(meeting, seat, move);
  if (!change) return null;
  const tried = citationsOf(seen, seat, move).filter(({ role }) => role === "concedes");
  if (tried.some(isConcession)) return null;
  const causes = tried.map(({ status }) => ` A quote was ${CITATION_LABELS[status]}.`);
  return `${change} did not cite, under \`concedes\`, the exact words of ` +
    `another speaker that caused it.${[...new Set(causes)].join("")}`;
}

/** Notes what a move says of its member's position, and returns as much of that as stands. */
export function takeWordOnPosition(
  standing: Standing,
  move: Statement,
  citations: Citation[],
): boolean | null {
  const concedes = citations.some(isConcession);
  const stands = standing.opening !== null &&
    (move.holds || concedes || standing.holds === false);
  const holds = stands ? move.holds ?? null : null;
  // After a concession, or a departure that it did not explain, its earlier word is in doubt.
  if (holds !== null || standing.holds && (concedes || move.holds === false)) {
    standing.holds = holds;
  }
  return holds;
}
