// The commit that a fix starts from: the code as it was reviewed.
import { Refusal } from "../../rules/core/refusal.ts";
import type { Target, WorkspaceFacts } from "../../rules/core/workspace.ts";
import { gitLine, type Repo, resolveCommit, tryGit } from "../git.ts";
import { assertRestored, type Restoring, reviewedTree } from "../snapshot.ts";
import { keptTarget } from "../targets/checkout.ts";
import { ownerRepo } from "./checkout.ts";
import { commitTree } from "./commit.ts";

/** Brings in objects, and makes no ref. */
async function fetchTarget(owner: Repo, store: Repo, { name, commit }: Target): Promise<void> {
  const flags = ["--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head"];
  const env = { GIT_ALLOW_PROTOCOL: "file" };
  await tryGit(owner, ["fetch", ...flags, "--", store.gitDir, commit], { env });
  const whole = ["rev-list", "--quiet", "--objects", commit, "--not", "--all"];
  if (await gitLine(owner, whole) !== null) return;
  throw new Refusal(
    "conflict",
    `${owner.root} lacks the history of the ${name}. Fetch all of it (\`git fetch --unshallow\`), and retry.`,
  );
}

/** Uncommitted work goes into a commit of Moot's own, which is on none of the owner's branches. */
export async function startOfFix(
  { id, dataDir, ...review }: Omit<Restoring, "root"> & { id: string; dataDir: string },
): Promise<WorkspaceFacts["start"]> {
  const owner = await ownerRepo(review.facts.path);
  const { target, head } = review.facts;
  if (target) await fetchTarget(owner, keptTarget({ dataDir, meetingId: id }, target), target);
  const restored = await reviewedTree(owner, { ...review, root: owner.root });
  assertRestored(restored);
  const { tree } = restored;
  if (!head) {
    throw new Refusal("conflict", "The review came before the first commit. Review it again.");
  }
  // The owner may have committed just that work since.
  for (const commit of [await resolveCommit(owner, "HEAD"), head]) {
    if (commit && await gitLine(owner, ["rev-parse", `${commit}^{tree}`]) === tree) {
      return { commit, uncommitted: false, ofTarget: !!target };
    }
  }
  const message = `Uncommitted work, as reviewed in Moot meeting ${id}`;
  const commit = await commitTree(owner, { tree, parents: [head], message, asOwner: false });
  return { commit, uncommitted: true, ofTarget: !!target };
}
