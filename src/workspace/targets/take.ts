// Takes the code of a target into a repository of Moot's own. The owner's is only read.
import { join } from "node:path";
import type { Target } from "../../rules/core/workspace.ts";
import { assertFetched, isPartial, isShallow } from "../base.ts";
import { git, type Repo } from "../git.ts";
import { makeCodeStore } from "../proofs/code_store.ts";
import { commitTree } from "../write/commit.ts";
import { checkOutTarget, type Code, targetRepo } from "./checkout.ts";
import { endsOfPullRequest, type PullRequest } from "./pull_request.ts";
import {
  type Ends,
  endsOfCommit,
  endsOfIndex,
  endsOfRange,
  type IndexChoice,
} from "./revisions.ts";

export type TargetChoice =
  | { kind: "staged" } & IndexChoice
  | { kind: "commit" | "range"; revision: string }
  | { kind: "pr"; pull: PullRequest };

export interface TakenTarget extends Code {
  target: Target;
  /** The commit that it is compared with. An empty one of Moot's own stands in for none. */
  fork: string;
  /** The latest commit of a pull request's base. */
  tip?: string;
}

export interface TargetPlace {
  /** Only a pull request can do without. */
  owner: Repo | null;
  subfolder?: string;
  /** The folder of the meeting's checkouts. */
  work: string;
}

async function findEnds(choice: TargetChoice, owner: Repo | null, folder: string): Promise<Ends> {
  if (choice.kind === "pr") {
    // A partial clone has commits without their files, which a fetch would then leave out too.
    const lender = owner && !await isPartial(owner) ? owner : null;
    const hasHistory = !!lender && !await isShallow(lender);
    return await endsOfPullRequest(await makeCodeStore(folder, lender), choice.pull, hasHistory);
  }
  if (!owner) throw new Error("Only a pull request can be taken without a repository.");
  const store = await makeCodeStore(folder, owner);
  const ends = choice.kind === "staged"
    ? await endsOfIndex(owner, store, choice)
    : await (choice.kind === "commit" ? endsOfCommit : endsOfRange)(owner, choice.revision);
  if (ends.base) await assertFetched(owner, ends.base);
  if (choice.kind !== "staged") await assertFetched(owner, ends.commit);
  return ends;
}

async function emptyCommit(store: Repo): Promise<string> {
  const tree = (await git(store, ["mktree"], { stdin: "" })).trim();
  return await commitTree(store, { tree, parents: [], message: "Nothing", asOwner: false });
}

export async function takeTarget(
  choice: TargetChoice,
  { owner, subfolder, work }: TargetPlace,
): Promise<TakenTarget> {
  const store = `target-${crypto.randomUUID().slice(0, 8)}`;
  const repo = targetRepo(work, { store });
  const { name, base, commit, tip, end } = await findEnds(choice, owner, join(work, store));
  const pullRequest = choice.kind === "pr" ? choice.pull.facts : undefined;
  const target = { kind: choice.kind, name, commit, end, store, pullRequest };
  const code = await checkOutTarget(repo, target, subfolder);
  return { ...code, target, tip, fork: base ?? await emptyCommit(repo) };
}

/** The owner's git may drop what is staged or amended, so the store gets its own copy of the change. */
export async function keepTarget({ repo, target, fork }: TakenTarget): Promise<void> {
  await git(repo, [
    "pack-objects",
    "--quiet",
    "--revs",
    "--missing=allow-any",
    join(repo.gitDir, "objects/pack/pack"),
  ], {
    stdin: `${target.commit}\n^${fork}\n`,
  });
}
