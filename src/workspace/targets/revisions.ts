// From what the owner typed to the two commits that a review compares.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { quoted } from "../../lib/text.ts";
import { type Advice, advice, flag, Refusal } from "../../rules/core/refusal.ts";
import { nameSome } from "../../rules/meeting/left_out.ts";
import { howToFetch } from "../base.ts";
import { git, gitLine, type Repo, resolveCommit } from "../git.ts";
import { realLocation } from "../paths.ts";
import { copyIndex } from "../state.ts";
import { unmergedPaths } from "../status.ts";
import { temporaryFolder } from "../trees.ts";
import { commitTree } from "../write/commit.ts";

export interface Ends {
  name: string;
  /** Null where the change starts from nothing. */
  base: string | null;
  commit: string;
  /** The latest commit of the branch that `base` is on. */
  tip?: string;
  end?: string;
}

export interface IndexChoice {
  /** An index file other than the usual one. */
  index?: string;
  /** An earlier commit to compare with, in place of HEAD. */
  since?: string;
}

const COMMIT = flag("commit");
const RANGE = flag("range");

const invalid = (said: string | Advice): Refusal => new Refusal("invalid", said);

async function commitNamed(repo: Repo, revision: string, field: Advice): Promise<string> {
  if (!revision) throw invalid(advice`${field} is empty. Name a branch, tag or commit.`);
  // Git answers "^main" with "^" and a commit.
  if (/^[-^]|\p{Cc}/u.test(revision)) {
    throw invalid(advice`${quoted(revision)} cannot name a commit. Check ${field}.`);
  }
  // A clone made for CI has the other branches only under their remote's name.
  const commit = await resolveCommit(repo, revision) ??
    (revision.startsWith("HEAD")
      ? null
      : await resolveCommit(repo, `refs/remotes/origin/${revision}`));
  if (commit) return commit;
  const how = await howToFetch(repo, revision, field);
  throw invalid(advice`Git knows no branch, tag or commit named ${revision}. ${how}`);
}

/** A merge is compared with its first parent: that is what it brought into its branch. */
export async function endsOfCommit(repo: Repo, revision: string): Promise<Ends> {
  if (revision.includes("..")) {
    throw invalid(advice`${COMMIT} takes one commit. For several, give ${RANGE}.`);
  }
  const commit = await commitNamed(repo, revision, COMMIT);
  const name = `commit ${commit.slice(0, 7)}`;
  // Only the raw commit tells a root from the edge of a shallow clone.
  const [header] = (await git(repo, ["cat-file", "commit", commit])).split("\n\n");
  const base = header.match(/^parent (\w+)$/m)?.[1] ?? null;
  if (!base || await resolveCommit(repo, base)) return { name, base, commit };
  throw invalid(
    `This shallow clone lacks the parent of ${name}, so what it changed is unknown. ` +
      "Run `git fetch --deepen=1`, or check out with a depth of 2.",
  );
}

/** As in `git diff`: two dots compare the ends, and three start where they parted. */
export async function endsOfRange(repo: Repo, range: string): Promise<Ends> {
  const [, from, dots, to] = range.match(/^(.*?)(\.\.\.?)(.*)$/s) ?? [];
  if (!dots || !(from || to) || to.includes("..")) {
    throw invalid(advice`${RANGE} takes A..B or A...B, not ${quoted(range)}.`);
  }
  const start = await commitNamed(repo, from || "HEAD", RANGE);
  const commit = await commitNamed(repo, to || "HEAD", RANGE);
  const base = dots === ".." ? start : await gitLine(repo, ["merge-base", start, commit]);
  const name = range.replace(/\b([\da-f]{7})[\da-f]{33,57}\b/g, "$1");
  const ref = await gitLine(repo, ["rev-parse", "--symbolic-full-name", to || "HEAD"]);
  if (base) return { name, base, commit, end: ref?.startsWith("refs/") ? ref : commit };
  const how = await howToFetch(repo, from, RANGE);
  throw invalid(advice`The two ends of ${name} share no history. ${how}`);
}

/** Commits the index in `store`. */
export async function endsOfIndex(
  owner: Repo,
  store: Repo,
  { index, since }: IndexChoice,
): Promise<Ends> {
  if (
    index && !(existsSync(index) && dirname(realLocation(index)) === realLocation(owner.gitDir))
  ) {
    throw invalid(`${index} is no index of ${owner.root}. Unset GIT_INDEX_FILE.`);
  }
  await using scratch = await temporaryFolder();
  const env = {
    GIT_INDEX_FILE: await copyIndex(owner, scratch.path, index),
    GIT_OBJECT_DIRECTORY: join(store.gitDir, "objects"),
  };
  const unmerged = await unmergedPaths(owner, { env });
  if (unmerged.length) {
    const files = nameSome(unmerged);
    throw new Refusal(
      "conflict",
      `There are conflicts in ${files}. Resolve them, and run git add.`,
    );
  }
  const tree = (await git(owner, ["write-tree"], { env })).trim();
  const head = await resolveCommit(owner, "HEAD");
  const parents = head ? [head] : [];
  const commit = await commitTree(store, {
    tree,
    parents,
    message: "Staged changes",
    asOwner: false,
  });
  const goesOn = since && await gitLine(store, ["merge-base", since, commit]) === since;
  return { name: "staged changes", base: goesOn ? since : head, commit };
}
