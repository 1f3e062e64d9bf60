// Finds the commit at which the work under review left its base.
import { type Advice, advice, flag, Refusal } from "../rules/core/refusal.ts";
import { git, gitLine, type Repo, resolveCommit } from "./git.ts";

export interface Fork {
  commit: string;
  /** The remote branch that stood in for a local one that is missing or behind. */
  upstream?: string;
}

const BASE = flag("base");
const PARTIAL_SETTINGS = "^(remote\\..*\\.promisor|extensions\\.partialclone)$";

export async function findFork(repo: Repo, base: string): Promise<Fork> {
  const head = await resolveCommit(repo, "HEAD");
  if (!head) {
    throw new Refusal("invalid", advice`The repository has no commits yet. Leave out ${BASE}.`);
  }
  let fork: Fork | undefined;
  let known = false;
  for (const ref of [base, ...await remoteBranches(repo, base)]) {
    const tip = await resolveCommit(repo, ref);
    if (!tip) continue;
    known = true;
    const commit = await gitLine(repo, ["merge-base", tip, head]);
    if (!commit || commit === fork?.commit) continue;
    // A later fork leaves out the commits that others have merged since the local branch moved.
    if (fork && await gitLine(repo, ["merge-base", fork.commit, commit]) !== fork.commit) continue;
    fork = ref === base ? { commit } : { commit, upstream: ref.replace(/^refs\/remotes\//, "") };
  }
  if (fork) return fork;
  const problem = known
    ? `${base} shares no history with the current commit.`
    : `Git knows no branch, tag or commit named ${base}.`;
  throw new Refusal("invalid", advice`${problem} ${await howToFetch(repo, base, BASE)}`);
}

/** The remote branches that a local branch's name may stand for. */
async function remoteBranches(repo: Repo, base: string): Promise<string[]> {
  if (base === "HEAD" || /[~^@:]/.test(base)) return [];
  const name = base.replace(/^refs\/heads\//, "");
  const followed = await gitLine(repo, [
    "for-each-ref",
    "--format=%(upstream)",
    `refs/heads/${name}`,
  ]);
  const usual = [`refs/remotes/origin/${name}`, `refs/remotes/upstream/${name}`];
  return [...new Set([followed ?? "", ...usual])].filter((ref) => ref.startsWith("refs/remotes/"));
}

export const isShallow = async (repo: Repo): Promise<boolean> =>
  await gitLine(repo, ["rev-parse", "--is-shallow-repository"]) === "true";

export const isPartial = async (repo: Repo): Promise<boolean> =>
  !!await gitLine(repo, ["config", "--get-regexp", PARTIAL_SETTINGS]);

/** What to do about a name that this clone lacks. `field` is where the owner gave it. */
export async function howToFetch(
  repo: Repo,
  base: string,
  field: Advice,
): Promise<string | Advice> {
  // The name goes into a command for the owner to paste, and the repository chose it.
  const remotes = (await git(repo, ["remote"])).split("\n").filter((name) =>
    /^\w[\w.-]*$/.test(name)
  );
  const remote = remotes.find((name) => base.startsWith(`${name}/`)) ??
    (remotes.includes("origin") ? "origin" : remotes[0]);
  if (!remote) return advice`Check ${field}.`;
  const shallow = await isShallow(repo);
  // A single-branch clone fetches no other branch unless the command names them.
  const fetch = `git fetch${shallow ? " --unshallow" : ""} --tags ${remote} ` +
    `"+refs/heads/*:refs/remotes/${remote}/*"`;
  return shallow
    ? `This clone is shallow. To get the rest, run \`${fetch}\`.`
    : advice`Check ${field}, or if this clone has not fetched it, run \`${fetch}\`.`;
}

/** Moot's git fetches nothing by itself, so a blobless or treeless clone may lack the old files. */
export async function assertFetched(repo: Repo, commit: string): Promise<void> {
  if (!await isPartial(repo)) return;
  if (await gitLine(repo, ["diff", "--shortstat", "--cached", commit, "--"]) !== null) return;
  throw new Refusal(
    "invalid",
    "This partial clone lacks the files of the base. " +
      `To have git fetch them, run \`git diff --shortstat --cached ${commit}\`.`,
  );
}
