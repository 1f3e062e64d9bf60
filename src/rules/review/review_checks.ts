// The owner's checks in a review that changes nothing. They run on the reviewed code, before the search.
import { plural } from "../../lib/format.ts";
import { writes } from "../core/levels.ts";
import type { CheckResult } from "../core/workspace.ts";
import { addEntry, type Meeting } from "../meeting/state.ts";

export const checksReviewedCode = ({ review, settings }: Meeting): boolean =>
  review && !writes(settings.level) && settings.checks.length > 0;

export const reviewChecksAreDue = (meeting: Meeting): boolean =>
  checksReviewedCode(meeting) && !meeting.reviewChecks;

/** The latest results that count: on the reviewed code, or on the candidate commit. */
export const checksRun = (meeting: Meeting): CheckResult[] =>
  (checksReviewedCode(meeting) ? meeting.reviewChecks : meeting.candidate?.checks) ?? [];

export const reviewChecksAreUnfinished = (meeting: Meeting): boolean =>
  checksReviewedCode(meeting) &&
  (meeting.reviewChecks?.some(({ exitCode }) => exitCode === null) ?? true);

export function takeReviewChecks(meeting: Meeting, results: CheckResult[]): void {
  meeting.reviewChecks = results;
  addEntry(meeting, { kind: "checks", by: "moot", text: "", version: 0, results });
}

export function reviewChecksSummary(meeting: Meeting): string {
  const passed = checksRun(meeting).filter(({ exitCode }) => exitCode === 0).length;
  const total = plural(meeting.settings.checks.length, "check");
  return `${passed} of ${total} passed on the reviewed code.`;
}
