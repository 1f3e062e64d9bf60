// The draft, its checks and the vote on it.
import { writes } from "../core/levels.ts";
import type { CheckResult, Commit } from "../core/workspace.ts";
import { checksReviewedCode } from "../review/review_checks.ts";
import { isUndebated } from "./auto_floor.ts";
import { citationsOf, takeWordOnPosition, uncitedChange } from "./change_of_mind.ts";
import { type Ballot, type Draft, type Entry, findEntry } from "./entries.ts";
import type { MoveOf } from "./events.ts";
import { raiser, reopenClosedIn, resolve, withdrawAll } from "./objections.ts";
import {
  addEntry,
  ballotsOf,
  type Candidate,
  draftOf,
  type Meeting,
  nextEntryId,
  standingOf,
} from "./state.ts";

export const checkFailed = ({ exitCode }: CheckResult): boolean =>
  exitCode !== null && exitCode !== 0;

/** For what can only happen to a candidate: a commit, checks or a ballot. */
export function candidateOf({ candidate }: Meeting): Candidate {
  if (!candidate) throw new Error("There is no candidate.");
  return candidate;
}

export const nextVersion = (meeting: Meeting): number => (meeting.candidate?.version ?? 0) + 1;

/** Whether every check that the owner asked for has run to its end on the candidate. */
export function checksFinished(meeting: Meeting): boolean {
  const { candidate, settings } = meeting;
  if (checksReviewedCode(meeting)) return !!candidate;
  return !!candidate && !candidate.checksDue && !candidate.commitDue &&
    candidate.checks.length === settings.checks.length &&
    candidate.checks.every(({ exitCode }) => exitCode !== null);
}

export function takeDraft(meeting: Meeting, move: MoveOf<"draft">): Draft {
  const version = nextVersion(meeting);
  if (meeting.candidate && !meeting.candidate.stale) meeting.revisionsUsed++;
  meeting.draftFailure = null;
  meeting.candidate = {
    entry: nextEntryId(meeting),
    version,
    stale: false,
    commitDue: writes(meeting.settings.level),
    checksDue: false,
    checks: [],
    ballots: {},
  };
  const resolved = resolve(meeting, meeting.settings.drafter, move.resolves);
  const { findings, unexamined } = move;
  return { kind: "draft", version, findings, unexamined, resolved, commit: null };
}

export function takeCommit(meeting: Meeting, commit: Commit): void {
  const draft = draftOf(meeting);
  if (draft) draft.commit = commit;
  const candidate = candidateOf(meeting);
  candidate.commitDue = false;
  candidate.checksDue = meeting.settings.checks.length > 0;
  meeting.work = { commit, fate: "open", merge: null };
}

export function takeChecks(meeting: Meeting, results: CheckResult[]): void {
  const candidate = candidateOf(meeting);
  const outcome = (checks: CheckResult[]) =>
    JSON.stringify(checks.map((check) => [check.command, check.exitCode]));
  if (outcome(results) !== outcome(candidate.checks)) voidBallots(meeting);
  candidate.checks = results;
  candidate.checksDue = false;
  addEntry(meeting, { kind: "checks", by: "moot", text: "", version: candidate.version, results });
}

export const isContradictory = (move: MoveOf<"ballot">): boolean =>
  move.vote === "approve" && move.objections.length > 0;

export function takeBallot(
  meeting: Meeting,
  seat: string,
  move: MoveOf<"ballot">,
  prose: string,
  seen: Entry[],
): Ballot {
  const { entry, version } = candidateOf(meeting);
  const contradictory = isContradictory(move);
  const uncited = move.vote === "approve" && !contradictory &&
    uncitedChange(meeting, seat, move, seen) !== null;
  const vote = contradictory ? "object" : uncited ? "abstain" : move.vote;
  const citations = citationsOf(seen, seat, move);
  const holds = takeWordOnPosition(standingOf(meeting, seat), move, citations);
  const reason = move.reason || prose;
  const claims = vote === "object" && !move.objections.length
    ? [{ claim: reason || "No reason was given.", condition: "" }]
    : move.objections;
  const raise = raiser(meeting, seat, isUndebated(meeting) ? "floor" : "ballot");
  const objections = claims.map((claim) => ({ ...claim, id: raise({ ...claim, entry }, true) }));
  const withdrawn = vote === "approve" ? withdrawAll(meeting, seat) : [];
  return {
    kind: "ballot",
    version,
    vote,
    reason,
    contradictory,
    uncited,
    holds,
    citations,
    objections,
    withdrawn,
    needs: move.needs ?? "",
    void: false,
  };
}

/** Strikes one voter's ballot or failure, so that it is asked again. What it raised stays open. */
export function strikeBallot(meeting: Meeting, seat: string): void {
  const { ballots } = candidateOf(meeting);
  const entry = findEntry(meeting.entries, ballots[seat]);
  if (entry?.kind === "ballot") {
    entry.void = true;
    reopenClosedIn(meeting, entry.id);
  }
  delete ballots[seat];
}

export function voidBallots(meeting: Meeting): void {
  for (const seat of Object.keys(meeting.candidate?.ballots ?? {})) strikeBallot(meeting, seat);
}

export function draftAgain(meeting: Meeting): void {
  if (!meeting.candidate) return;
  voidBallots(meeting);
  meeting.candidate.stale = true;
}

export function revisionIsDue(meeting: Meeting): boolean {
  const faulted = meeting.candidate?.checks.some(checkFailed) ||
    ballotsOf(meeting).some(({ vote }) => vote === "object");
  return faulted && meeting.revisionsUsed < meeting.settings.revisions;
}
