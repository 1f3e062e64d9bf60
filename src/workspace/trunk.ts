// A repository's default branch, and how the current commit stands to it.
import { findFork } from "./base.ts";
import { gitLine, type Repo, resolveCommit } from "./git.ts";

const USUAL_NAMES = ["main", "master", "trunk"];

export interface Trunk {
  name: string;
  /** Whether the current commit has work that it lacks. A shallow clone may only seem to. */
  isBehind: boolean;
}

export async function findTrunk(repo: Repo): Promise<Trunk | null> {
  const [remote, branch, head] = await Promise.all([
    gitLine(repo, ["symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"]),
    gitLine(repo, ["symbolic-ref", "--quiet", "HEAD"]),
    resolveCommit(repo, "HEAD"),
  ]);
  const stated = remote ? [remote.replace("refs/remotes/origin/", "")] : [];
  for (const plain of head ? [...stated, ...USUAL_NAMES] : []) {
    const pushed = await resolveCommit(repo, `refs/remotes/origin/${plain}`);
    if (!pushed && !await resolveCommit(repo, `refs/heads/${plain}`)) continue;
    // On the default branch itself, its own work is what has not been pushed.
    const name = pushed && branch === `refs/heads/${plain}` ? `origin/${plain}` : plain;
    const fork = await findFork(repo, name).catch(() => null);
    return { name, isBehind: fork?.commit !== head };
  }
  return null;
}
