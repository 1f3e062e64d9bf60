// The commit that a fix starts from: the code as it was reviewed.
import { Refusal } from "../../rules/core/refusal.ts";
import type { WorkspaceFacts } from "../../rules/core/workspace.ts";
import { gitLine, resolveCommit } from "../git.ts";
import { type Restoring, reviewedTree } from "../snapshot.ts";
import { ownerRepo } from "./checkout.ts";
import { commitTree } from "./commit.ts";

/** Uncommitted work goes into a commit of Moot's own, which is on none of the owner's branches. */
export async function startOfFix(
  { id, ...review }: Omit<Restoring, "root"> & { id: string },
): Promise<WorkspaceFacts["start"]> {
  const owner = await ownerRepo(review.facts.path);
  const { head, tree } = await reviewedTree(owner, { ...review, root: owner.root });
  if (!head) {
    throw new Refusal("conflict", "The review came before the first commit. Review it again.");
  }
  // The owner may have committed just that work since.
  for (const commit of [await resolveCommit(owner, "HEAD"), head]) {
    if (commit && await gitLine(owner, ["rev-parse", `${commit}^{tree}`]) === tree) {
      return { commit, uncommitted: false };
    }
  }
  const message = `Uncommitted work, as reviewed in Moot meeting ${id}`;
  const commit = await commitTree(owner, { tree, parents: [head], message, asOwner: false });
  return { commit, uncommitted: true };
}
