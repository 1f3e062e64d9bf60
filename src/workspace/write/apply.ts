// Apply: with forward.ts and into_files.ts, the only code that changes the owner's tree.
import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { ifMissing } from "../../lib/errors.ts";
import { advice, flag } from "../../rules/core/refusal.ts";
import type { Commit } from "../../rules/core/workspace.ts";
import { nameSome } from "../../rules/meeting/left_out.ts";
import { filterKinds } from "../filters.ts";
import { findRepo, git, gitLine, type Repo, resolveCommit, splitNames } from "../git.ts";
import { unmergedPaths } from "../status.ts";
import {
  type CandidateWork,
  checkoutOf,
  type MeetingWork,
  removeTree,
  unregisterAll,
  workOf,
} from "./checkout.ts";
import { isAncestor } from "./draft.ts";
import { fastForward } from "./forward.ts";
import { mergeIntoFiles } from "./into_files.ts";
import { keepLeftOut } from "./left_out.ts";
import { branchLocks, lockAdvice, treeLocks } from "./locks.ts";
import { mergeCommit, notApplied } from "./merge.ts";

const LEFT_OUT = "left-out";

const UNFINISHED = {
  "MERGE_HEAD": "merge",
  "CHERRY_PICK_HEAD": "cherry-pick",
  "REVERT_HEAD": "revert",
  "rebase-merge": "rebase",
  "rebase-apply/applying": "git am",
  "rebase-apply": "rebase",
};

export interface MergeTarget {
  owner: Repo;
  /** The branch that is checked out there, and its commit. */
  branch: string;
  head: string;
}

export interface Applying extends CandidateWork {
  commit: Commit;
  message: string;
  /** The branch that the owner was told of. */
  branch?: string;
}

/** Merges the recorded commit, wherever its branch now points. `merge` is where the owner's branch ends up. */
export async function applyCandidate(
  { commit, message, branch: expected, ...work }: Applying,
): Promise<{ merge: string; branch: string; leftOutIn: string | null }> {
  const { owner, branch, head } = await findTarget(work.path, commit);
  if (expected && expected !== branch) {
    throw notApplied(`${owner.root} is now on ${branch}, not ${expected}. Check that, and retry.`);
  }
  if (commit.uncommitted) {
    await assertNoFilterNeeded(owner, commit);
    await mergeIntoFiles(owner, commit);
  }
  const merge = commit.uncommitted ? head : await mergeCommit(owner, head, commit, message);
  // The owner may have merged it by hand, or the server died before it could record the merge.
  if (merge !== head) {
    await assertNoFilterNeeded(owner, commit);
    await fastForward(owner, head, merge);
  }
  return { merge, branch, leftOutIn: await removeCheckouts(owner, work, commit) };
}

/** Where Apply would put the candidate, once it is clear that it can go there. */
export async function findTarget(path: string, commit: Commit): Promise<MergeTarget> {
  const owner = await findRepo(path);
  if (!owner || !await resolveCommit(owner, commit.id)) {
    throw notApplied(
      advice`no repository at ${path} has the candidate's commit. If it has moved, give its new folder (${
        flag("path")
      }). Otherwise use the patch.`,
      { moved: true },
    );
  }
  const branch = await readyBranch(owner, commit);
  const head = await resolveCommit(owner, "HEAD");
  // A fix of uncommitted work goes into the files, and so brings in no commit.
  if (head && (commit.uncommitted || await isAncestor(owner, commit.base, head))) {
    return { owner, branch, head };
  }
  throw notApplied(
    `${branch} lacks ${commit.base.slice(0, 12)}, which the candidate was built on, so a merge ` +
      "would bring in commits that nobody reviewed. Switch branches, or use the patch.",
  );
}

async function readyBranch(owner: Repo, commit: Commit): Promise<string> {
  const { root, gitDir } = owner;
  const busy = Object.entries(UNFINISHED).find(([name]) => existsSync(join(gitDir, name)));
  if (busy) throw notApplied(`a ${busy[1]} is under way in ${root}. Finish or abort it first.`);
  const ref = await gitLine(owner, ["symbolic-ref", "--quiet", "HEAD"]);
  const branch = ref?.replace(/^refs\/heads\//, "");
  if (!branch || branch === commit.branch) {
    const where = branch ? `has ${branch} itself checked out` : "is on no branch";
    throw notApplied(`${root} ${where}. Switch to the branch that should get the change.`);
  }
  const locked = lockAdvice([...treeLocks(owner), ...branchLocks(owner, branch)]);
  if (locked) throw notApplied(locked);
  const unmerged = await unmergedPaths(owner);
  if (!unmerged.length) return branch;
  const files = nameSome(unmerged);
  throw notApplied(`${root} has conflicts in ${files}. Resolve them, run git add, and retry.`);
}

/** No filter runs, so such a file would enter the owner's history unencrypted, or outside LFS. */
async function assertNoFilterNeeded(owner: Repo, { base, id }: Commit): Promise<void> {
  const names = await git(owner, [
    "diff-tree",
    "-r",
    "-z",
    "--name-only",
    "--diff-filter=d",
    base,
    id,
  ]);
  const filtered = [...await filterKinds(owner, owner.root, splitNames(names))]
    .filter(([, kind]) => kind === "lfs" || kind === "encrypted").map(([path]) => path);
  if (!filtered.length) return;
  throw notApplied(
    `Git LFS or encryption covers ${nameSome(filtered)}, and Moot runs no git filter. ` +
      "Apply the patch and commit it yourself.",
  );
}

/** Returns the folder that keeps what the candidate left out, if there is any such file. */
async function removeCheckouts(owner: Repo, work: MeetingWork, commit: Commit) {
  const folder = workOf(work);
  const kept = join(folder, `${LEFT_OUT}-${commit.id.slice(0, 12)}`);
  const keeps = await keepLeftOut(checkoutOf(owner, work, "draft"), commit.leftOut ?? [], kept);
  await unregisterAll(owner, work.meetingId);
  const names = await readdir(folder).catch(ifMissing) ?? [];
  const going = names.filter((name) => !name.startsWith(LEFT_OUT));
  for (const name of going) await removeTree(join(folder, name));
  if (going.length === names.length) await removeTree(folder);
  return keeps ? kept : null;
}
