// Runs a meeting's checks, on its candidate commit or on the code that it reviews.
import type { LiveUpdate } from "../../contract/live.ts";
import { awakeTimeout } from "../../host/awake.ts";
import type { CheckResult } from "../../rules/core/workspace.ts";
import type { MeetingEvent } from "../../rules/meeting/events.ts";
import { draftOf, type Meeting } from "../../rules/meeting/state.ts";
import { ownersChecks, proofsOfFix } from "../../rules/review/fix_checks.ts";
import { checksReviewedCode } from "../../rules/review/review_checks.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export async function checkMeeting(
  meeting: Meeting,
  workspace: Workspace,
  stop: AbortSignal,
  publish: (update: LiveUpdate) => void,
): Promise<MeetingEvent[]> {
  const { checks, implementLimit } = meeting.settings;
  const commit = checksReviewedCode(meeting) ? null : draftOf(meeting)?.commit ?? undefined;
  if (commit === undefined) throw new Error("The meeting has no commit to check.");
  using timeout = awakeTimeout(implementLimit * 1000);
  const signal = AbortSignal.any([stop, timeout.signal]);
  const ran: CheckResult[] = [];
  for (const proof of proofsOfFix(meeting.fix)) {
    if (signal.aborted) break;
    ran.push({ ...await workspace.retest(commit, proof, signal), command: proof.check });
  }
  ran.push(
    ...await Array.fromAsync(workspace.check(
      commit,
      signal.aborted ? [] : ownersChecks(meeting),
      signal,
      (command, text) => publish({ type: "check-output", command, text }),
    )),
  );
  const unstarted = checks.slice(ran.length)
    .map((command) => ({ command, exitCode: null, output: "", durationMs: 0 }));
  return stop.aborted ? [] : [{ type: "checked", results: [...ran, ...unstarted] }];
}
