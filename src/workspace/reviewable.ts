// What an owner who names only a repository most likely wants reviewed.
import type { Reviewable } from "../contract/folders.ts";
import { findFork } from "./base.ts";
import { findRepo, gitLine, type Repo, resolveCommit } from "./git.ts";
import { workspaceFolder } from "./paths.ts";
import { changedPaths } from "./status.ts";

/** The likeliest first: the branch's own commits, then uncommitted work, then the last commit. */
export async function reviewableIn(typed: string, dataDir: string): Promise<Reviewable[]> {
  const path = await workspaceFolder(typed, dataDir);
  const repo = await findRepo(path);
  if (!repo) return [];
  const [trunk, changed, parent] = await Promise.all([
    trunkBehind(repo),
    changedPaths(repo, path),
    resolveCommit(repo, "HEAD~1"),
  ]);
  const andMore = changed.length ? ", and uncommitted work" : "";
  return [
    ...trunk ? [{ base: trunk, label: `The commits since ${trunk}${andMore}` }] : [],
    ...changed.length ? [{ base: null, label: "Uncommitted work" }] : [],
    ...parent ? [{ base: "HEAD~1", label: `The last commit${andMore}` }] : [],
  ];
}

/** The repository's main branch, if the current commit is ahead of it. */
async function trunkBehind(repo: Repo): Promise<string | null> {
  const remote = await gitLine(repo, ["symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"]);
  const names = remote ? [remote.replace("refs/remotes/origin/", "")] : ["main", "master"];
  const head = await resolveCommit(repo, "HEAD");
  for (const name of names) {
    const fork = await findFork(repo, name).catch(() => null);
    if (fork) return fork.commit === head ? null : name;
  }
  return null;
}
