// What the owner does with a candidate commit: read it, apply it or discard it.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { isLive } from "../../rules/log.ts";
import type { Meeting } from "../../rules/meeting/state.ts";
import { discardWarning, unapprovedWarning, workStanding } from "../../rules/meeting/work.ts";
import { outlineOf, type Proceeding } from "../../rules/proceeding.ts";
import { Refusal } from "../../rules/refusal.ts";
import { writes } from "../../rules/levels.ts";
import { Queue } from "../../store/queue.ts";
import { readDiff } from "../../workspace/diffs.ts";
import { applyCandidate, patchName, removeCandidateWork } from "../../workspace/write/mod.ts";
import type { App } from "../app.ts";
import { asMeeting } from "./steer.ts";

/** Two meetings may be on one repository. */
const merges = new Queue();

function workIn({ work }: Meeting): NonNullable<Meeting["work"]> {
  if (work) return work;
  throw new Refusal(
    "not-found",
    "This meeting has no candidate commit. One is made at --level workspace-write.",
  );
}

function stopped(state: Proceeding): Meeting {
  if (!isLive(state.status)) return asMeeting(state);
  throw new Refusal("conflict", "The meeting is running. Wait for it, or stop it first.");
}

function assertOpen({ work }: Meeting): void {
  if (!work || work.fate === "open") return;
  const advice = work.merge
    ? `To undo that, run git revert -m 1 ${work.merge.slice(0, 12)}.`
    : "Its patch is still kept: see moot diff.";
  throw new Refusal("conflict", `The candidate has already been ${work.fate}. ${advice}`);
}

const placeOf = ({ store }: App, { id, workspace }: Meeting) => (
  { dataDir: store.dataDir, meetingId: id, path: workspace!.path }
);

export async function candidateDiff(app: App, id: string): Promise<string> {
  const { commit } = workIn(asMeeting(await app.hall.read(id)));
  return await readDiff(app.store.folder(id), commit.diff);
}

export async function candidatePatch(app: App, id: string): Promise<Uint8Array<ArrayBuffer>> {
  const { commit } = workIn(asMeeting(await app.hall.read(id)));
  return new Uint8Array(await readFile(join(app.store.folder(id), patchName(commit))));
}

export interface ApplyRequest {
  /** The commit that the owner was looking at. */
  commit?: string;
  /** The owner accepts that the council did not approve it. */
  confirmed?: boolean;
}

function assertApplicable(meeting: Meeting, request: ApplyRequest): void {
  const { commit } = workIn(meeting);
  assertOpen(meeting);
  if (request.commit && request.commit !== commit.id) {
    throw new Refusal("conflict", "There is a newer candidate than that one. Read it first.");
  }
  const standing = workStanding(meeting)!;
  if (standing.unfinished.length) {
    const command = `moot ${standing.current ? "recheck" : "resume"} ${meeting.id}`;
    throw new Refusal("conflict", `The checks have not finished. Run \`${command}\` first.`);
  }
  if (!standing.approved && !request.confirmed) {
    throw new Refusal("needs-confirmation", unapprovedWarning(standing), { commit: commit.id });
  }
}

function mergeMessage(meeting: Meeting): string {
  const { verdict, checks } = workStanding(meeting)!;
  const passed = checks.filter(({ exitCode }) => exitCode === 0).length;
  return [
    `Merge ${meeting.work!.commit.branch}: ${outlineOf(meeting).subject}`,
    "",
    `Moot-Verdict: ${verdict}`,
    `Moot-Checks: ${checks.length ? `${passed} of ${checks.length} passed` : "none"}`,
    `Moot-Digest: ${meeting.digest}`,
  ].join("\n");
}

export async function apply(app: App, id: string, request: ApplyRequest) {
  const after = await app.hall.amend(id, async (state) => {
    const meeting = stopped(state);
    assertApplicable(meeting, request);
    const { commit } = meeting.work!;
    const message = mergeMessage(meeting);
    const merge = await merges.run(() =>
      applyCandidate({ ...placeOf(app, meeting), commit, message })
    );
    return [{ type: "applied", commit: commit.id, merge }];
  });
  const { commit, merge } = asMeeting(after).work!;
  return { id, commit: commit.id, merge: merge! };
}

/** Also throws away a first draft that was stopped half-way, before it had a commit. */
export function discard(app: App, id: string, confirmed: boolean): Promise<Proceeding> {
  return app.hall.amend(id, async (state) => {
    const meeting = stopped(state);
    const halfDone = meeting.status !== "complete" && writes(meeting.settings.level);
    if (!halfDone) {
      workIn(meeting);
      assertOpen(meeting);
    }
    if (!confirmed) throw new Refusal("needs-confirmation", discardWarning(meeting));
    await removeCandidateWork(placeOf(app, meeting));
    return meeting.work?.fate === "open" ? [{ type: "discarded" }] : [];
  });
}
