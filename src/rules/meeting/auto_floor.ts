// The `auto` floor: it opens only when something divides the members, and then calls those concerned.
import { findEntry } from "./entries.ts";
import {
  approvers,
  ballotsOf,
  examines,
  heirOf,
  type Meeting,
  type Objection,
  openObjections,
  type Standing,
  voters,
} from "./state.ts";

/** Nothing has opened the floor yet, so the draft and the vote go ahead without it. */
export function isUndebated(meeting: Meeting): boolean {
  const { settings, floor } = meeting;
  const begun = floor.cycles > 0 || floor.spoken.length > 0 || floor.closed !== null;
  return settings.floor === "auto" && !examines(meeting) && floor.divided === null && !begun;
}

/** The draft that follows the debate is no revision of any that came before it. */
export function openFloorOn(meeting: Meeting, point: string): void {
  meeting.floor.divided = point;
  if (meeting.candidate) meeting.candidate.stale = true;
}

export function openFloorOnObjections(meeting: Meeting): void {
  const claims = ballotsOf(meeting).flatMap(({ objections }) => objections)
    .map(({ claim, condition }) => claim || condition);
  if (claims.length) openFloorOn(meeting, [...new Set(claims)].join("; "));
}

/** Every voter approved a candidate that nobody debated, and no earlier objection stands. */
export function hasConsent(meeting: Meeting): boolean {
  const approvals = approvers(meeting).length;
  return isUndebated(meeting) && approvals > 0 && approvals === voters(meeting).length &&
    openObjections(meeting).length === 0;
}

function raisedInThisCycle({ entries, session, floor }: Meeting, { raisedIn }: Objection): boolean {
  const entry = findEntry(entries, raisedIn);
  return entry?.kind === "floor" && entry.session === session && entry.cycle > floor.cycles;
}

/** It has yet to agree, has an objection that only it can resolve, or owes an answer to one. */
export function isConcerned(meeting: Meeting, standing: Standing): boolean {
  const { seat, stance, failuresInARow } = standing;
  return stance !== "agree" || failuresInARow > 0 ||
    openObjections(meeting).some((objection) =>
      heirOf(meeting, objection.by) === seat ||
      objection.target === seat && !objection.answered && !raisedInThisCycle(meeting, objection)
    );
}
