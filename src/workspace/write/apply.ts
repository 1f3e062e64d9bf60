// The only code that changes the owner's tree.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../../rules/refusal.ts";
import type { Commit } from "../../rules/workspace.ts";
import {
  findRepo,
  git,
  gitLine,
  gitReason,
  isDirty,
  type Repo,
  resolveCommit,
  splitNames,
  tryGit,
} from "../git.ts";
import {
  assertBranchFree,
  branchOf,
  checkoutOf,
  isRegistered,
  type MeetingWork,
  ownerRepo,
  removeTree,
  unregisterAll,
  workOf,
} from "./checkout.ts";
import { commitTree, MOOT_EMAIL, nameSome } from "./commit.ts";
import { isAncestor } from "./draft.ts";

export interface CandidateWork extends MeetingWork {
  /** The workspace. */
  path: string;
}

const UNFINISHED = {
  "MERGE_HEAD": "merge",
  "CHERRY_PICK_HEAD": "cherry-pick",
  "REVERT_HEAD": "revert",
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
};

const refuse = (message: string) => new Refusal("conflict", `Nothing was applied: ${message}`);

/**
 * Merges the recorded commit, wherever its branch now points, and returns the merge commit.
 * The merge is made in the object store alone; the tree then only fast-forwards to it.
 */
export async function applyCandidate(
  { commit, message, ...work }: CandidateWork & { commit: Commit; message: string },
): Promise<string> {
  const owner = await ownerRepo(work.path);
  const head = await readyHead(owner, commit);
  // The owner may have merged it by hand, or the server died before it could record the merge.
  const merge = await isAncestor(owner, commit.id, head)
    ? head
    : await mergeInto(owner, head, commit, message);
  await removeCheckouts(owner, work);
  return merge;
}

/** The owner's commit, once it is clear that the candidate can go on top of it. */
async function readyHead(owner: Repo, commit: Commit): Promise<string> {
  const busy = Object.entries(UNFINISHED).find(([name]) => existsSync(join(owner.gitDir, name)));
  if (busy) throw refuse(`a ${busy[1]} is under way in ${owner.root}. Finish or abort it first.`);
  const branch = await gitLine(owner, ["symbolic-ref", "--quiet", "HEAD"]);
  if (!branch || branch === `refs/heads/${commit.branch}`) {
    const where = branch ? `has ${commit.branch} itself checked out` : "is on no branch";
    throw refuse(`${owner.root} ${where}. Switch to the branch that should get the change.`);
  }
  if (await isDirty(owner)) {
    throw refuse(`${owner.root} has uncommitted changes. Commit or stash them first.`);
  }
  if (!await resolveCommit(owner, commit.id)) {
    throw refuse("the repository no longer has the candidate's commit. Use the patch instead.");
  }
  const head = await resolveCommit(owner, "HEAD");
  if (head && await isAncestor(owner, commit.base, head)) return head;
  throw refuse(
    `your branch lacks ${commit.base.slice(0, 12)}, which the candidate was built on, so a merge ` +
      "would bring in commits that nobody reviewed. Switch branches, or use the patch.",
  );
}

/** No filter runs, so such a file would enter the owner's history unencrypted, or outside LFS. */
async function assertNoFilterNeeded(owner: Repo, { base, id }: Commit): Promise<void> {
  const stdin = await git(owner, [
    "diff-tree",
    "-r",
    "-z",
    "--name-only",
    "--diff-filter=d",
    base,
    id,
  ]);
  const fields = (await git(owner, ["check-attr", "--stdin", "-z", "filter"], { stdin })).split(
    "\0",
  );
  const filtered = fields.filter((_, at) => at % 3 === 0 && /^lfs$|crypt/.test(fields[at + 2]));
  if (!filtered.length) return;
  throw refuse(
    `Git LFS or encryption covers ${nameSome(filtered)}, and Moot runs no git filter. ` +
      "Apply the patch and commit it yourself.",
  );
}

async function mergeInto(owner: Repo, head: string, commit: Commit, message: string) {
  await assertNoFilterNeeded(owner, commit);
  const flags = ["--write-tree", "--name-only", "--no-messages", "-z"];
  const merged = await tryGit(owner, ["merge-tree", ...flags, head, commit.id]);
  const [tree, ...conflicts] = splitNames(merged.stdout);
  if (merged.code === 1 && tree) {
    throw refuse(
      `the candidate conflicts with your branch in ${nameSome(conflicts)}. ` +
        `To resolve it by hand, run git merge ${commit.id.slice(0, 12)}.`,
    );
  }
  if (merged.code !== 0) throw refuse(`${gitReason(merged)}. Apply needs git 2.38 or later.`);
  const identity = ["user.name", "user.email"].map((key) => gitLine(owner, ["config", key]));
  const asOwner = (await Promise.all(identity)).every(Boolean);
  const merge = await commitTree(owner, { tree, parents: [head, commit.id], message, asOwner });
  // A branch's own merge options, such as --squash, must not change what this does.
  const forward = ["--ff-only", "--no-squash", "--no-autostash", "--no-overwrite-ignore", "-q"];
  const moved = await tryGit(owner, ["merge", ...forward, merge]);
  if (moved.code === 0) return merge;
  const inTheWay = [...moved.stderr.matchAll(/^\t(.+)$/gm)].map(([, path]) => path);
  if (!inTheWay.length) throw refuse(gitReason(moved));
  throw refuse(`your own ${nameSome(inTheWay)} would be overwritten. Move it away and retry.`);
}

/** Removes a meeting's branch and checkouts, for Discard and Delete. Applied merges stay. */
export async function removeCandidateWork(work: CandidateWork): Promise<void> {
  const owner = await findRepo(work.path);
  const ref = `refs/heads/${branchOf(work.meetingId)}`;
  if (owner && await resolveCommit(owner, ref)) {
    await assertBranchFree(owner, work.meetingId);
    await assertNothingLost(owner, work);
    await git(owner, ["update-ref", "-d", "--no-deref", ref]);
  }
  await removeCheckouts(owner, work);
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

async function removeCheckouts(owner: Repo | null, work: MeetingWork): Promise<void> {
  if (owner) await unregisterAll(owner, work.meetingId);
  await removeTree(workOf(work));
}
