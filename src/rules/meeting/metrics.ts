import { citationsIn, isConcession, isVerified } from "./entries.ts";
import type { Meeting } from "./state.ts";

export interface Metrics {
  floorTurns: number;
  stanceChanges: number;
  citedConcessions: number;
  rejectedCitations: number;
  objectionsRaised: number;
  objectionsResolved: number;
  ownerInterjections: number;
  /** Somebody disagreed, objected or conceded. */
  deliberated: boolean;
}

/** Counts over the present session. */
export function metricsOf(meeting: Meeting): Metrics {
  const entries = meeting.entries.filter(({ session }) => session === meeting.session);
  const ids = new Set(entries.map(({ id }) => id));
  const turns = entries.filter((entry) => entry.kind === "floor");
  const citations = entries.flatMap(citationsIn);
  const setAside = turns.flatMap((turn) => turn.setAside).flatMap((reply) => reply.citations);
  const evidence = turns.flatMap((turn) => turn.evidence);
  const citedConcessions = citations.filter(isConcession).length;
  const objectionsRaised = meeting.objections.filter(({ raisedIn }) => ids.has(raisedIn)).length;
  const messages = entries.filter(({ kind }) => kind === "owner").length;
  return {
    floorTurns: turns.length,
    stanceChanges: turns.filter(({ stance, previous }) => previous && previous !== stance).length,
    citedConcessions,
    rejectedCitations: [...citations, ...setAside].filter((each) => !isVerified(each)).length +
      evidence.filter(({ found }) => found.evidence === "not-found").length,
    objectionsRaised,
    objectionsResolved:
      meeting.objections.filter(({ closedIn }) => closedIn && ids.has(closedIn)).length,
    ownerInterjections: messages - (meeting.instruction ? 1 : 0),
    deliberated: citedConcessions > 0 || objectionsRaised > 0 ||
      turns.some(({ stance }) => stance === "disagree") ||
      entries.some(({ contribution }) => contribution?.rulings.length),
  };
}
