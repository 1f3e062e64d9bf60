// Runs a review's proofs, and tries earlier findings again on code that has changed.
import { availableParallelism } from "node:os";
import { awakeNow, awakeTimeout } from "../../host/awake.ts";
import type { MeetingEvent } from "../../rules/meeting/events.ts";
import { type Meeting, openCommit } from "../../rules/meeting/state.ts";
import type { ProofResult } from "../../rules/review/events.ts";
import type { Retest } from "../../rules/review/fix_events.ts";
import { findingsToRetest } from "../../rules/review/fixed.ts";
import { keptFinding, proofsDue } from "../../rules/review/ledger.ts";
import { proofNotRun } from "../../rules/review/proofs.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/** Each proof that runs at once takes two copies of the dependencies. */
const MOST_AT_ONCE = 3;
const LEAST_MS = 60_000;

export async function whyNoneRuns({ settings }: Meeting): Promise<string | null> {
  if (settings.level === "talk") return "Members may run nothing at the talk level.";
  if (!settings.shell) return "The shell is off for this review.";
  return (await import("../../workspace/sandbox.ts")).sandboxLack();
}

/** Within the time that checks have. After a stop, only the jobs that had ended have a result. */
async function sideBySide<Job, Result>(
  { settings }: Meeting,
  jobs: Job[],
  stop: AbortSignal,
  run: (job: Job, signal: AbortSignal) => Promise<Result>,
): Promise<Result[]> {
  const waiting = [...jobs];
  const atOnce = Math.min(MOST_AT_ONCE, Math.ceil(availableParallelism() / 2));
  const deadline = awakeNow() + settings.implementLimit * 1000;
  using overall = awakeTimeout(settings.implementLimit * 1000);
  const results: Result[] = [];
  await Promise.all(Array.from({ length: atOnce }, async () => {
    for (let job = waiting.shift(); job && !stop.aborted; job = waiting.shift()) {
      // One that hangs must leave time for the rest.
      const share = (deadline - awakeNow()) / Math.ceil((waiting.length + 1) / atOnce);
      using own = awakeTimeout(Math.max(share, LEAST_MS));
      const result = await run(job, AbortSignal.any([stop, overall.signal, own.signal]));
      if (!stop.aborted) results.push(result);
    }
  }));
  return results;
}

/** The `prove` step. What has no result stays due. */
export async function runProofs(
  meeting: Meeting,
  workspace: Workspace,
  stop: AbortSignal,
): Promise<MeetingEvent[]> {
  const barred = await whyNoneRuns(meeting);
  const due = proofsDue(meeting.ledger);
  if (!due.length) return await retest(meeting, workspace, stop, !!barred);
  const results = await sideBySide(meeting, due, stop, async ({ finding, proof }, signal) => {
    const reason = barred ?? (signal.aborted ? "The time for proofs had run out." : null);
    const result: ProofResult = reason
      ? proofNotRun(proof, reason)
      : await workspace.prove(proof, signal);
    return { finding, ...result };
  });
  return results.length ? [{ type: "proved", results }] : [];
}

async function retest(
  meeting: Meeting,
  workspace: Workspace,
  stop: AbortSignal,
  barred: boolean,
): Promise<MeetingEvent[]> {
  const commit = openCommit(meeting);
  const findings = findingsToRetest(meeting);
  const quoted = findings.flatMap(({ finding, quote }) => quote ? { ...quote, finding } : []);
  const gone = new Set((await workspace.quotesGone(quoted, commit)).map(({ finding }) => finding));
  const kept = findings.flatMap(({ finding }) => keptFinding(meeting.ledger, finding) ?? []);
  const places = await workspace.lookUp(kept.map(({ raised }) => raised), commit);
  const found = new Map(kept.map(({ id }, at) => [id, places[at].found]));
  const results = await sideBySide(meeting, findings, stop, async ({ finding, proof }, signal) => {
    const result: Retest = { finding, quoteIsGone: gone.has(finding), found: found.get(finding) };
    if (!proof) return result;
    const exitCode = barred ? null : (await workspace.retest(commit, proof, signal)).exitCode;
    return { ...result, exitCode };
  });
  return stop.aborted ? [] : [{ type: "retested", results }];
}
