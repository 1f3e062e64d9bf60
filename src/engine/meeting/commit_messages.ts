// Only Moot's own words start a line of these, so that no question can pass for a trailer.
import { quoted, subjectOf } from "../../lib/text.ts";
import { questionOf, sessionOutlines } from "../../rules/meeting/sessions.ts";
import type { Meeting } from "../../rules/meeting/state.ts";
import { workStanding } from "../../rules/meeting/work.ts";

export function candidateMessage(meeting: Meeting, version: number): string {
  const subject = subjectOf(questionOf(meeting, meeting.session));
  return `Candidate ${version}: ${subject}\n\nDrafted in Moot meeting ${meeting.id}.`;
}

/** The subject and the trailers are of the session that made the commit, which need not be the last. */
export function mergeMessage(meeting: Meeting, branch: string): string {
  const standing = workStanding(meeting);
  if (!standing) throw new Error("The meeting has no commit to merge.");
  const { session, verdict, checks } = standing;
  const passed = checks.filter(({ exitCode }) => exitCode === 0).length;
  const questions = sessionOutlines(meeting).map((each) =>
    `Question ${each.session} (${each.verdict?.label ?? "No verdict"}): ${quoted(each.question)}`
  );
  const trailers = [
    `Moot-Verdict: ${verdict}`,
    `Moot-Checks: ${checks.length ? `${passed} of ${checks.length} passed` : "none"}`,
    `Moot-Digest: ${meeting.digest}`,
  ];
  return [
    `Merge ${branch}: ${subjectOf(questionOf(meeting, session))}`,
    questions.join("\n"),
    trailers.join("\n"),
  ].filter(Boolean).join("\n\n");
}
