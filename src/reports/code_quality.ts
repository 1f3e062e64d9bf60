// A review's findings as a GitLab code quality report.
import { sha256 } from "../host/hash.ts";
import { oneLine } from "../lib/text.ts";
import type { Severity, WorkspaceFacts } from "../rules/core/workspace.ts";
import type { Meeting } from "../rules/meeting/state.ts";
import { verdictOf } from "../rules/meeting/verdict.ts";
import { findingsOf } from "../rules/review/findings.ts";
import { standingWords } from "./meeting/findings.ts";
import { located } from "./meeting/places.ts";

const GITLAB_SEVERITIES: Record<Severity, string> = {
  critical: "blocker",
  high: "critical",
  medium: "major",
  low: "minor",
  note: "info",
};

export function toCodeQuality(meeting: Meeting, workspace: WorkspaceFacts): object[] {
  const check = `moot/${meeting.playbook ?? "review"}`;
  const issues = located(workspace, findingsOf(meeting).findings).map((one) => {
    const { title, severity, found, why } = one.finding;
    const notes = [
      standingWords(one.finding),
      found.deleted && "on deleted code",
      found.evidence === "not-found" && "its quote was not found",
    ];
    const line = found.deleted ? found.deleted.nearLine : found.line;
    return {
      description: oneLine(`${title} (${notes.filter(Boolean).join(", ")}). ${why}`),
      check_name: check,
      fingerprint: sha256(`${check}\n${one.fingerprint}`),
      severity: GITLAB_SEVERITIES[severity],
      location: { path: one.file || ".", lines: { begin: line ?? 1 } },
    };
  });
  // The format has no place for a caveat, and a short list would pass for a clean review.
  const incomplete = {
    description: "Moot's review is incomplete, so it may have missed faults. See the job's log.",
    check_name: `${check}/incomplete`,
    fingerprint: sha256(`${check}\nincomplete\n${meeting.id}`),
    severity: GITLAB_SEVERITIES.high,
    location: { path: workspace.subfolder ?? ".", lines: { begin: 1 } },
  };
  return verdictOf(meeting).gaps.length ? [incomplete, ...issues] : issues;
}
