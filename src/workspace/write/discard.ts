// Removes a meeting's branch and checkouts, for Discard and Delete. Applied merges stay.
import { existsSync } from "node:fs";
import { Refusal } from "../../rules/core/refusal.ts";
import { findRepo, git, gitLine, type Repo, resolveCommit } from "../git.ts";
import {
  assertBranchFree,
  branchOf,
  type CandidateWork,
  checkoutOf,
  isRegistered,
  type MeetingWork,
  removeTree,
  unregisterAll,
  workOf,
} from "./checkout.ts";
import { MOOT_EMAIL } from "./commit.ts";
import { branchLocks, lockAdvice } from "./locks.ts";

/**
 * The repository that the meeting worked in, or null if it is not at the path. Another one may
 * have taken its place, or lie around it: that one knows nothing of the meeting's checkout.
 */
export async function findOwner(work: CandidateWork): Promise<Repo | null> {
  const repo = await findRepo(work.path);
  if (!repo) return null;
  if (await resolveCommit(repo, `refs/heads/${branchOf(work.meetingId)}`)) return repo;
  const draft = checkoutOf(repo, work, "draft");
  return existsSync(existsSync(draft.root) ? draft.gitDir : work.path) ? repo : null;
}

/** The branch stays if the repository is not at the path: see `findOwner`. */
export async function removeCandidateWork(work: CandidateWork): Promise<void> {
  const owner = await findOwner(work);
  if (owner) {
    await removeBranch(owner, work);
    await unregisterAll(owner, work.meetingId);
  }
  await removeTree(workOf(work));
}

async function removeBranch(owner: Repo, work: MeetingWork): Promise<void> {
  const branch = branchOf(work.meetingId);
  if (!await resolveCommit(owner, `refs/heads/${branch}`)) return;
  await assertBranchFree(owner, work.meetingId);
  await assertNothingLost(owner, work);
  const locked = lockAdvice(branchLocks(owner, branch));
  if (locked) throw new Refusal("conflict", `${branch} was not deleted: ${locked}`);
  await git(owner, ["update-ref", "-d", "--no-deref", `refs/heads/${branch}`]);
}

/** The owner may have gone on working on the branch, and those commits are not Moot's to delete. */
async function assertNothingLost(owner: Repo, work: MeetingWork): Promise<void> {
  const branch = branchOf(work.meetingId);
  const draft = checkoutOf(owner, work, "draft");
  if (isRegistered(draft) && await gitLine(draft, ["symbolic-ref", "--quiet", "HEAD"])) return;
  const elsewhere = ["--not", "HEAD", `--exclude=${branch}`, "--branches", "--remotes", "--tags"];
  const unshared = await git(owner, ["log", "--format=%ce", `refs/heads/${branch}`, ...elsewhere]);
  if (unshared.split("\n").every((email) => !email || email === MOOT_EMAIL)) return;
  throw new Refusal(
    "conflict",
    `${branch} has commits that this meeting did not make. Keep them (git branch -m ${branch} ` +
      `NAME) or delete them (git branch -D ${branch}), and retry.`,
  );
}
