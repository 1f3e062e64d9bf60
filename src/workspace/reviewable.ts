// What an owner who names only a repository most likely wants reviewed.
import type { Reviewable } from "../contract/folders.ts";
import { findRepo, resolveCommit } from "./git.ts";
import { workspaceFolder } from "./paths.ts";
import { changedPaths } from "./status.ts";
import { findTrunk } from "./trunk.ts";

/** The likeliest first: the branch's own commits, then uncommitted work, then the last commit. */
export async function reviewableIn(typed: string, dataDir: string): Promise<Reviewable[]> {
  const path = await workspaceFolder(typed, dataDir);
  const repo = await findRepo(path);
  if (!repo) return [];
  const [trunk, changed, parent] = await Promise.all([
    findTrunk(repo),
    changedPaths(repo, path),
    resolveCommit(repo, "HEAD~1"),
  ]);
  const andMore = changed.length ? ", and uncommitted work" : "";
  return [
    ...trunk?.isBehind
      ? [{ base: trunk.name, label: `The commits since ${trunk.name}${andMore}` }]
      : [],
    ...changed.length ? [{ base: null, label: "Uncommitted work" }] : [],
    ...parent ? [{ base: "HEAD~1", label: `The last commit${andMore}` }] : [],
  ];
}
