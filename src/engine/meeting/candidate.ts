// What the owner does with a candidate commit: read it, apply it or discard it.
import { join } from "node:path";
import { ifMissing } from "../../lib/errors.ts";
import { Queue } from "../../lib/queue.ts";
import { writes } from "../../rules/core/levels.ts";
import { isLive } from "../../rules/core/log.ts";
import { advice, flag, Refusal } from "../../rules/core/refusal.ts";
import type { Commit } from "../../rules/core/workspace.ts";
import { leftOutWarning } from "../../rules/meeting/left_out.ts";
import type { Meeting } from "../../rules/meeting/state.ts";
import {
  discardWarning,
  unapprovedWarning,
  type WorkStanding,
  workStanding,
} from "../../rules/meeting/work.ts";
import type { Proceeding } from "../../rules/procedures.ts";
import { readDiff } from "../../workspace/diffs.ts";
import { workspaceFolder } from "../../workspace/paths.ts";
import {
  applyCandidate,
  findOwner,
  findTarget,
  patchName,
  removeCandidateWork,
} from "../../workspace/write/mod.ts";
import type { Engine } from "../engine.ts";
import { readPatch } from "../secrets.ts";
import { mergeMessage } from "./commit_messages.ts";
import { asMeeting } from "./steer.ts";

type Parts = Pick<Engine, "store" | "scheduler">;

/** Merges go one at a time, as two meetings may be on one repository. */
const merges = new Queue();

function workIn(meeting: Meeting): { commit: Commit; standing: WorkStanding } {
  const standing = workStanding(meeting);
  if (meeting.work && standing) return { commit: meeting.work.commit, standing };
  throw new Refusal(
    "not-found",
    "This meeting has no candidate commit. One is made at --level workspace-write.",
  );
}

function stopped(state: Proceeding): Meeting {
  if (!isLive(state.status)) return asMeeting(state);
  throw new Refusal("conflict", "The meeting is running. Wait for it, or stop it first.");
}

function assertOpen({ id, work, workspace }: Meeting): void {
  if (!work || work.fate === "open") return;
  const how = work.merge && workspace
    ? `To undo that, run \`moot diff ${id} | git apply --reverse\` in ${workspace.path}.`
    : "Its patch is still kept: see moot diff.";
  throw new Refusal("conflict", `The candidate has already been ${work.fate}. ${how}`);
}

async function placeOf({ store: { dataDir } }: Parts, meeting: Meeting, movedTo?: string) {
  const path = movedTo ? await workspaceFolder(movedTo, dataDir) : meeting.workspace?.path;
  if (!path) throw new Refusal("not-found", "This meeting has no workspace.");
  return { dataDir, meetingId: meeting.id, path };
}

export async function candidateDiff(engine: Parts, id: string): Promise<string> {
  const { commit } = workIn(asMeeting(await engine.scheduler.read(id)));
  return await readDiff(engine.store.folder(id), commit.diff);
}

export async function candidatePatch(engine: Parts, id: string): Promise<Uint8Array<ArrayBuffer>> {
  const { commit } = workIn(asMeeting(await engine.scheduler.read(id)));
  const path = join(engine.store.folder(id), patchName(commit));
  const patch = await readPatch(path, engine.store.vault).catch(ifMissing);
  if (patch?.length) return patch;
  throw new Refusal(
    "unavailable",
    `${path} is missing or empty. In the repository, git diff --binary ${commit.base} ${commit.id} gives the same.`,
  );
}

export interface ApplyRequest {
  /** The commit that the owner was looking at. */
  commit?: string;
  /** The owner accepts that the council did not approve it. */
  confirmed?: boolean;
  /** The branch that the owner was told it would go into. */
  branch?: string;
  /** Where the repository is now, if it has moved. */
  path?: string;
}

function assertApplicable(meeting: Meeting, request: ApplyRequest): void {
  const { commit, standing } = workIn(meeting);
  assertOpen(meeting);
  if (request.commit && request.commit !== commit.id) {
    throw new Refusal("conflict", "There is a newer candidate than that one. Read it first.");
  }
  if (standing.unfinished.length) {
    const command = `moot ${standing.current ? "recheck" : "resume"} ${meeting.id}`;
    throw new Refusal("conflict", `The checks have not finished. Run \`${command}\` first.`);
  }
}

async function targetOf(engine: Parts, meeting: Meeting, request: ApplyRequest) {
  assertApplicable(meeting, request);
  const { path } = await placeOf(engine, meeting, request.path);
  const { commit } = workIn(meeting);
  const { owner, branch } = await findTarget(path, commit);
  return { commit: commit.id, repository: owner.root, branch };
}

/** The repository and branch that Apply would merge into, or the refusal that it would give. */
export async function applyTarget(engine: Parts, id: string, path?: string) {
  return await targetOf(engine, stopped(await engine.scheduler.read(id)), { path });
}

export interface Applied {
  id: string;
  commit: string;
  merge: string;
  branch: string;
  /** It went into the files, beside the uncommitted work that it fixes, and the branch did not move. */
  uncommitted: boolean;
  /** Names the implementer's files that the candidate leaves out, and where they are kept. */
  warning: string | null;
}

export async function apply(engine: Parts, id: string, request: ApplyRequest): Promise<Applied> {
  const applied = Promise.withResolvers<Applied>();
  await engine.scheduler.amend(id, async (state) => {
    const meeting = stopped(state);
    assertApplicable(meeting, request);
    const { commit, standing } = workIn(meeting);
    if (!standing.approved && !request.confirmed) {
      const { branch } = await targetOf(engine, meeting, request);
      const warning = `${unapprovedWarning(standing)} This merges it into ${
        commit.uncommitted ? "your files" : branch
      }.`;
      throw new Refusal("needs-confirmation", warning, { commit: commit.id, branch });
    }
    const place = await placeOf(engine, meeting, request.path);
    const message = mergeMessage(meeting, commit.branch);
    const { merge, branch, leftOutIn } = await merges.run(() =>
      applyCandidate({ ...place, commit, message, branch: request.branch })
    );
    const leftOut = leftOutWarning(commit);
    const warning = leftOut && leftOutIn ? `${leftOut} See ${leftOutIn}.` : leftOut;
    applied.resolve({
      id,
      commit: commit.id,
      merge,
      branch,
      uncommitted: !!commit.uncommitted,
      warning,
    });
    return [{ type: "applied", commit: commit.id, merge }];
  });
  return await applied.promise;
}

/** Also throws away a first draft that was stopped half-way, before it had a commit. */
export function discard(
  engine: Parts,
  id: string,
  { confirmed, path }: Pick<ApplyRequest, "confirmed" | "path">,
): Promise<Proceeding> {
  return engine.scheduler.amend(id, async (state) => {
    const meeting = stopped(state);
    const halfDone = meeting.status !== "complete" && writes(meeting.settings.level);
    if (!halfDone) {
      workIn(meeting);
      assertOpen(meeting);
    }
    const place = await placeOf(engine, meeting, path);
    if (!await findOwner(place)) {
      throw new Refusal(
        "conflict",
        advice`Nothing was discarded: the repository with moot/${id} is not at ${place.path}. If it has moved, give its new folder (${
          flag("path")
        }). If it is gone, delete the meeting.`,
        { moved: true },
      );
    }
    if (!confirmed) throw new Refusal("needs-confirmation", discardWarning(meeting));
    await removeCandidateWork(place);
    return meeting.work?.fate === "open" ? [{ type: "discarded" }] : [];
  });
}
