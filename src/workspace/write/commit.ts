// Turns what the implementer left into the candidate commit, trusting nothing in its checkout.
import { join } from "node:path";
import { Refusal } from "../../rules/core/refusal.ts";
import type { Commit } from "../../rules/core/workspace.ts";
import { leftOutWarning, nameSome } from "../../rules/meeting/left_out.ts";
import { takeDiff } from "../diffs.ts";
import { git, gitLine, type Repo, splitNames } from "../git.ts";
import { restoreStaged } from "../markers.ts";
import { relativePath } from "../paths.ts";
import { keepHiddenDiff } from "../secret_text.ts";
import { withheldBy } from "../withheld.ts";
import { branchOf, detach, isLinked, relink, removeTree, submodulesOf } from "./checkout.ts";
import { isInstalled } from "./dependencies.ts";
import { type DraftCheckout, existingDraft, saveDraft } from "./draft.ts";
import { findLeftOut, isMountPoint } from "./left_out.ts";
import { folderIn, type Site } from "./site.ts";

export const MOOT_EMAIL = "moot@localhost";
const MOOT_IDENTITY = {
  GIT_AUTHOR_NAME: "Moot",
  GIT_AUTHOR_EMAIL: MOOT_EMAIL,
  GIT_COMMITTER_NAME: "Moot",
  GIT_COMMITTER_EMAIL: MOOT_EMAIL,
};

/** Never part of a change, even in a project that forgot to ignore them. */
const LITTER = /(^|\/)(node_modules|__pycache__|\.pytest_cache|\.cc-writes)\//;

export async function commitTree(
  repo: Repo,
  commit: { tree: string; parents: string[]; message: string; asOwner: boolean },
): Promise<string> {
  const parents = commit.parents.flatMap((parent) => ["-p", parent]);
  const id = await git(repo, ["commit-tree", "--no-gpg-sign", ...parents, commit.tree], {
    stdin: `${commit.message.replaceAll("\0", "").trim()}\n`,
    env: commit.asOwner ? {} : MOOT_IDENTITY,
  });
  return id.trim();
}

/** The file in the meeting's folder that `git apply` takes, binary changes included. */
export const patchName = (commit: Commit): string => commit.diff.name.replace(/diff$/, "patch");

export async function commitDraft(site: Site, version: number, message: string): Promise<Commit> {
  const draft = await existingDraft(site);
  if (!draft) {
    throw new Refusal("conflict", "The implementer's checkout is gone. Resume to have it redone.");
  }
  const { checkout, base, tip } = draft;
  await assertLinked(checkout);
  await stageEverything(draft);
  if (await restoreStaged(checkout, base, site.parts.gate)) await stageEverything(draft);
  const leftOut = await findLeftOut(draft);
  await assertAllowed(site, draft, leftOut);
  const tree = (await git(checkout, ["write-tree"])).trim();
  const id = tree === await gitLine(checkout, ["rev-parse", `${tip}^{tree}`])
    ? tip
    : await commitTree(checkout, { tree, parents: [tip], message, asOwner: false });
  const commit = await describe(site, checkout, { id, base, version });
  await saveDraft({ ...draft, tip: id });
  await git(checkout, ["update-ref", `refs/heads/${commit.branch}`, id]);
  // Off the branch, so that the owner can check it out and try it.
  await detach(checkout, id);
  return {
    ...commit,
    ...leftOut.length > 0 && { leftOut },
    ...draft.uncommitted && { uncommitted: true },
  };
}

async function assertLinked(checkout: Repo): Promise<void> {
  if (await isLinked(checkout)) return;
  await relink(checkout);
  throw new Refusal(
    "conflict",
    "The implementer rewrote its checkout's .git, so nothing was committed. " +
      "Moot has put it back; resume to go on.",
  );
}

async function stageEverything({ checkout, dependencies }: DraftCheckout): Promise<void> {
  // Asked about a submodule, git would run inside it, under whatever settings were planted there.
  const submodules = (await submodulesOf(checkout)).map((path) => `:(exclude,literal)${path}`);
  const hasFiles = await git(checkout, ["ls-files"], { keep: 1 }) !== "";
  if (hasFiles) await git(checkout, ["add", "--update", "--", ".", ...submodules]);
  const added = await newFiles(checkout, dependencies);
  const stdin = added.map((path) => `${path}\0`).join("");
  await git(checkout, ["update-index", "--add", "--replace", "-z", "--stdin"], { stdin });
}

async function newFiles(checkout: Repo, dependencies: string[]): Promise<string[]> {
  const listing = await git(checkout, ["ls-files", "--others", "--exclude-standard", "-z"]);
  const paths = splitNames(listing).filter((path) =>
    !isInstalled(dependencies, path) && !LITTER.test(path)
  );
  const nested = paths.filter((path) => path.endsWith("/"));
  if (!nested.length) return paths.filter((path) => !isMountPoint(join(checkout.root, path)));
  // Scaffolding tools start a repository of their own. Its files are the work; its history is not.
  await Promise.all(nested.map((path) => removeTree(join(checkout.root, path, ".git"))));
  return await newFiles(checkout, dependencies);
}

async function assertAllowed(
  site: Site,
  { checkout, base }: DraftCheckout,
  leftOut: string[],
): Promise<void> {
  const names = ["diff", "--cached", "--name-only", "--no-renames", "--no-relative", "-z", base];
  const changed = splitNames(await git(checkout, [...names, "--"]));
  if (!changed.length) {
    const cause = leftOut.length
      ? `${leftOutWarning({ leftOut })} It changed no file that git commits`
      : "The implementer changed no file";
    throw new Refusal(
      "conflict",
      `${cause}, so there is no candidate. Resume with a note on what to change.`,
    );
  }
  const isWithheld = withheldBy(site.plan.facts);
  const barred = changed.filter((path) => {
    const own = relativePath(folderIn(site, checkout), join(checkout.root, path));
    return own.startsWith("../") || isWithheld(own);
  });
  if (!barred.length) return;
  // The implementer cannot undo this itself: from its next turn on, such a path is closed to it.
  const paths = barred.map((path) => `:(literal)${path}`);
  await git(checkout, ["restore", `--source=${base}`, "--staged", "--worktree", "--", ...paths]);
  throw new Refusal(
    "forbidden",
    `The candidate touches ${nameSome(barred)}, which members may not change (secret-looking, ` +
      "excluded or outside the workspace). That part was undone; resume to go on without it.",
  );
}

async function describe(
  site: Site,
  repo: Repo,
  { id, base, version }: { id: string; base: string; version: number },
): Promise<Commit> {
  const { meetingFolder, meetingId, facts } = site.plan;
  const folder = folderIn(site, repo);
  const withheld = withheldBy(facts);
  const taken = await takeDiff({ repo, folder, withheld, revisions: [base, id] });
  const name = `candidate-${version}-${id.slice(0, 12)}.diff`;
  const { gate } = site.parts;
  const diff = await keepHiddenDiff(meetingFolder, name, taken, { gate, rules: facts });
  const commit = { id, branch: branchOf(meetingId), base, diff };
  const output = `--output=${join(meetingFolder, patchName(commit))}`;
  await git(repo, ["diff-tree", "--patch", "--binary", "--find-renames", output, base, id]);
  return commit;
}
