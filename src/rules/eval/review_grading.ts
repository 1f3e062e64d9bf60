// Whether a review found a past bug. Only the place of a quote that Moot has checked can say so.
import { findingsOf } from "../review/findings.ts";
import type { RaisedFinding } from "../review/events.ts";
import type { Meeting } from "../meeting/state.ts";
import { isIncomplete } from "../meeting/verdict.ts";
import type { PastBug } from "./events.ts";
import { isUnheard } from "./grading.ts";
import type { BlindSearch, ReviewGrade } from "./state.ts";

/** A longer quote would touch the bug without pointing at it. */
export const MOST_QUOTED_LINES = 20;

type Claim = Pick<RaisedFinding, "file" | "found" | "severity">;

function isAtBug(bug: PastBug, { file, found, severity }: Claim): boolean {
  const { evidence, line, deleted } = found;
  if (evidence === "not-found" || line === null || severity === "note") return false;
  const lastLine = found.lastLine ?? line;
  if (lastLine - line >= MOST_QUOTED_LINES) return false;
  const near = deleted && (deleted.nearLine ?? 0);
  return bug.files.some(({ path, places }) =>
    path === file && places.some(({ first, last, before }) =>
      // The diff shows the fix's own lines as deleted, and a quote of those points at the bug too.
      near === undefined ? line <= last && lastLine >= first : near >= before && near <= last
    )
  );
}

/** Taken when the search ends, before anyone can mend or withdraw a finding in view of the others'. */
export function gradeSearches(bug: PastBug, review: Meeting): BlindSearch[] {
  return review.seats.map(({ id }) => {
    const own = review.ledger.findings.filter(({ by, blind }) => by === id && blind);
    const others = own.filter(({ raised }) => !isAtBug(bug, raised)).length;
    const entries = review.entries.filter(({ by }) => by === id);
    const searched = own.length || entries.some(({ kind }) => kind === "opening");
    const failure = entries.findLast((entry) => entry.kind === "failure");
    return {
      found: others < own.length,
      others,
      error: searched ? null : failure?.error ?? "It was not asked.",
    };
  });
}

export function gradeReview(
  bug: PastBug,
  review: Meeting,
  searches: BlindSearch[],
  blindMs: number[],
): ReviewGrade {
  const findings = findingsOf(review).findings.map((finding) => {
    const { title, severity, status, file, found, foundBy, blocking, duplicates } = finding;
    const atBug = [finding, ...duplicates].some((each) => isAtBug(bug, each));
    const line = found.deleted ? found.deleted.nearLine : found.line;
    return { title, severity, status, file, line, foundBy, blocking, atBug };
  });
  return {
    searches,
    findings,
    incomplete: isIncomplete(review),
    blindMs,
    ms: review.activeMs,
    unheard: isUnheard(review),
  };
}
