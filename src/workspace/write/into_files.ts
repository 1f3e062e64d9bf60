// Applies a fix of uncommitted work to the owner's files. Their index and branch stay as they are.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../../rules/core/refusal.ts";
import type { Commit } from "../../rules/core/workspace.ts";
import { nameSome } from "../../rules/meeting/left_out.ts";
import { git, gitReason, type Repo, splitNames, tryGit } from "../git.ts";
import { stagePaths, storable, temporaryFolder } from "../trees.ts";
import { commitTree } from "./commit.ts";
import { mergeTrees, notApplied } from "./merge.ts";

/** `a/b/c` gives `a` and `a/b`. */
const foldersAbove = (path: string): string[] =>
  [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

/** A three-way merge, so what the owner has written since the review is kept, or nothing is done. */
export async function mergeIntoFiles(owner: Repo, { base, id }: Commit): Promise<void> {
  const touched = splitNames(await git(owner, ["diff-tree", "-r", "-z", "--name-only", base, id]));
  const place = (path: string) => join(owner.root, path);
  // Git would overwrite what stands in a file's way, if it is ignored.
  const inTheWay = touched.flatMap(foldersAbove).filter((path) => storable(place(path)));
  const folders = touched.filter((path) =>
    !foldersAbove(path).some((above) => inTheWay.includes(above)) &&
    lstatSync(place(path), { throwIfNoEntry: false })?.isDirectory()
  );
  if (folders.length) {
    throw notApplied(
      `your folder ${nameSome(folders)} stands where the fix has a file. Move it away.`,
    );
  }
  await using scratch = await temporaryFolder();
  const index = { env: { GIT_INDEX_FILE: join(scratch.path, "index") } };
  await git(owner, ["read-tree", base], index);
  const tree = await stagePaths(owner, [...touched, ...inTheWay], index);
  const message = "The files before a fix";
  const before = await commitTree(owner, { tree, parents: [base], message, asOwner: false });
  const merged = await mergeTrees(owner, before, id);
  if (merged.conflicts.length) {
    throw notApplied(
      `since the review you have changed ${nameSome(merged.conflicts)} where the fix does too. ` +
        "Take what you need from its patch, or review and fix again.",
    );
  }
  const update = ["read-tree", "-m", "-u", "--no-sparse-checkout", tree, merged.tree];
  const written = await tryGit(owner, update, index);
  if (written.code === 0) return;
  throw new Refusal(
    "conflict",
    `Git did not finish (${gitReason(written) || "it was killed"}). Apply again to finish. ` +
      `Commit ${before.slice(0, 12)} has those files as they were.`,
  );
}
