// Where a workspace stands in git, and the change under review.
import { copyFile, mkdtemp, rm, stat, utimes } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Refusal } from "../rules/refusal.ts";
import { takeDiff, type TakenDiff } from "./diffs.ts";
import {
  git,
  gitLine,
  isDirty,
  type Repo,
  repoAt,
  resolveCommit,
  splitNames,
  tryGit,
} from "./git.ts";
import { relativePath } from "./paths.ts";
import type { Withheld } from "./withheld.ts";

export interface GitState {
  origin: string | null;
  /** Null before the first commit. */
  head: string | null;
  /** Null on a detached head. */
  branch: string | null;
  /** Modified, staged, deleted and untracked paths, relative to the folder. */
  changed: string[];
  log: string[];
}

export async function gitState(repo: Repo, folder: string): Promise<GitState> {
  const status = [
    "status",
    "--porcelain",
    "-z",
    "--untracked-files=all",
    "--no-renames",
    "--",
    ".",
  ];
  const [origin, head, branch, changed, log] = await Promise.all([
    gitLine(repo, ["config", "remote.origin.url"]),
    resolveCommit(repo, "HEAD"),
    gitLine(repo, ["symbolic-ref", "--quiet", "--short", "HEAD"]),
    git(repo, status, { cwd: folder }),
    gitLine(repo, ["log", "--max-count=15", "--format=%h %as %<(100,trunc)%s"]),
  ]);
  return {
    origin: origin && origin.replace(/(?<=:\/\/)[^/]*@|\?.*/g, ""),
    head,
    branch,
    changed: splitNames(changed).map((row) => relativePath(folder, join(repo.root, row.slice(3)))),
    log: log ? log.split("\n").map((line) => line.trimEnd()) : [],
  };
}

/** What is modified, staged or untracked, against the last commit if there is one. */
export async function uncommittedWork(
  repo: Repo,
  folder: string,
  withheld: Withheld,
): Promise<TakenDiff> {
  const empty = (type: string) => git(repo, ["hash-object", "-t", type, "--stdin"], { stdin: "" });
  const start = await resolveCommit(repo, "HEAD") ?? (await empty("tree")).trim();
  const scratch = await mkdtemp(join(tmpdir(), "moot-index-"));
  try {
    // Untracked files join a copy of the index as bare names, so git reads them and stores nothing.
    const env = { GIT_INDEX_FILE: await copyIndex(repo, scratch) };
    const blob = (await empty("blob")).trim();
    const untracked = await git(repo, ["ls-files", "--others", "--exclude-standard"]);
    const stdin = untracked.split("\n").filter((name) => name && !/\/"?$/.test(name))
      .map((name) => `100644 ${blob}\t${name}\n`).join("");
    if (stdin) await git(repo, ["update-index", "--index-info"], { env, stdin });
    const work = await takeDiff({ repo, folder, revisions: [start], withheld, env });
    // A commit would take what is staged, even though the file has been put back since.
    const revisions = ["--cached", start];
    const staged = await takeDiff({ repo, folder, revisions, withheld, shown: work.files });
    return {
      text: work.text + (staged.text && `Staged, and no longer in the files:\n${staged.text}`),
      files: [...work.files, ...staged.files],
      withheld: [...work.withheld, ...staged.withheld],
    };
  } finally {
    await rm(scratch, { recursive: true });
  }
}

/** Those of the submodules and nested repositories whose own uncommitted work a diff leaves out. */
export async function busyRepositories(
  repo: Repo,
  folder: string,
  nested: string[],
): Promise<string[]> {
  const busy: string[] = [];
  for (const path of nested) {
    const ignored = await tryGit(repo, ["check-ignore", "--quiet", "--", join(folder, path)]);
    const inner = ignored.code === 0 ? null : await repoAt(resolve(folder, path));
    if (inner && await isDirty(inner)) busy.push(path);
  }
  return busy;
}

async function copyIndex(repo: Repo, folder: string): Promise<string> {
  const [index, copy] = [join(repo.gitDir, "index"), join(folder, "index")];
  const times = await stat(index).catch(() => null);
  if (!times) return copy;
  await copyFile(index, copy);
  // Git goes by the index's own time to notice an edit made in the same instant as it.
  await utimes(copy, times.atime, times.mtime);
  return copy;
}

/** The commits since the branch left `base`, as a pull request would show them. */
export async function commitsSince(
  repo: Repo,
  folder: string,
  base: string,
  withheld: Withheld,
): Promise<TakenDiff> {
  const [from, head] = await Promise.all([base, "HEAD"].map((ref) => resolveCommit(repo, ref)));
  if (!head) throw new Refusal("invalid", "The repository has no commits yet. Leave out --base.");
  const fork = from && await gitLine(repo, ["merge-base", from, head]);
  if (fork) return await takeDiff({ repo, folder, revisions: [fork, head], withheld });
  const problem = from
    ? `${base} shares no history with the current commit.`
    : `Git knows no branch, tag or commit named ${base}.`;
  const shallow = await gitLine(repo, ["rev-parse", "--is-shallow-repository"]) === "true";
  const remedy = shallow ? "This clone is shallow: run git fetch --unshallow." : "Check --base.";
  throw new Refusal("invalid", `${problem} ${remedy}`);
}
