// Makes the commit that Apply moves the owner's branch to, in the object store alone.
import { type Advice, advice, Refusal } from "../../rules/core/refusal.ts";
import type { Commit } from "../../rules/core/workspace.ts";
import { nameSome } from "../../rules/meeting/left_out.ts";
import { git, gitLine, gitReason, type Repo, splitNames, tryGit } from "../git.ts";
import { commitTree } from "./commit.ts";

export const notApplied = (message: string | Advice, details?: Refusal["details"]): Refusal =>
  new Refusal("conflict", advice`Nothing was applied: ${message}`, details);

/** Returns `head` itself when it has merged the candidate and still holds its change. */
export async function mergeCommit(
  owner: Repo,
  head: string,
  commit: Commit,
  message: string,
): Promise<string> {
  const merged = await mergeTrees(owner, head, commit.id);
  if (merged.conflicts.length) {
    throw notApplied(
      `the candidate conflicts with your branch in ${nameSome(merged.conflicts)}. ` +
        `To resolve it by hand, run git merge ${commit.id.slice(0, 12)}.`,
    );
  }
  const shared = await gitLine(owner, ["merge-base", head, commit.id]);
  const tree = shared === commit.base
    ? merged.tree
    : await withWholeChange(owner, merged.tree, head, commit);
  const inHistory = shared === commit.id;
  if (inHistory && tree === merged.tree) return head;
  const identity = ["user.name", "user.email"].map((key) => gitLine(owner, ["config", key]));
  const asOwner = (await Promise.all(identity)).every(Boolean);
  const parents = inHistory ? [head] : [head, commit.id];
  return await commitTree(owner, { tree, parents, message, asOwner });
}

export async function mergeTrees(owner: Repo, ours: string, theirs: string) {
  const flags = ["--write-tree", "--name-only", "--no-messages", "-z"];
  const merged = await tryGit(owner, ["merge-tree", ...flags, ours, theirs]);
  const [tree, ...conflicts] = splitNames(merged.stdout);
  if (merged.code === 0 || (merged.code === 1 && conflicts.length)) return { tree, conflicts };
  throw notApplied(`${gitReason(merged)}. Apply needs git 2.38 or later.`);
}

/**
 * Git skips what a branch has merged before, even if that was reverted since. So the change is
 * merged again, from the candidate's own base, by way of a commit that has no other history.
 */
async function withWholeChange(owner: Repo, tree: string, head: string, commit: Commit) {
  const parents = [commit.base];
  const ours = await commitTree(owner, { tree, parents, message: "Compare", asOwner: false });
  const { tree: whole, conflicts } = await mergeTrees(owner, ours, commit.id);
  if (!conflicts.length) return whole;
  if (await isResolvedByHand(owner, head, commit, whole, conflicts)) return tree;
  throw notApplied(
    `your branch merged this work earlier, and has since undone or rewritten it in ${
      nameSome(conflicts)
    }. Discard it to keep what you have, or give its patch to git apply --3way.`,
  );
}

/** Whether the owner's own merge settled these files, and nothing else of the change is missing. */
async function isResolvedByHand(
  owner: Repo,
  head: string,
  commit: Commit,
  whole: string,
  conflicts: string[],
): Promise<boolean> {
  const merges = await git(owner, ["rev-list", "--merges", "--parents", `${commit.id}..${head}`]);
  const [merge, before] = merges.split("\n").map((line) => line.split(" "))
    .find((ids) => ids[2] === commit.id) ?? [];
  if (!merge) return false;
  const changed = async (from: string, to: string) =>
    new Set(splitNames(await git(owner, ["diff-tree", "-r", "-z", "--name-only", from, to])));
  const files = new Set(conflicts);
  return files.isSubsetOf(await changed(before, merge)) &&
    files.isDisjointFrom(await changed(merge, head)) &&
    files.isSupersetOf(await changed(head, whole));
}
