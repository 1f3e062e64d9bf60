// Where a workspace stands in git, and the change under review.
import { copyFile, mkdtemp, rm, stat, utimes } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type DiffRequest, takeDiff, type TakenDiff } from "./diffs.ts";
import { git, gitLine, type Repo, repoAt, resolveCommit, splitNames, tryGit } from "./git.ts";
import { changedPaths, isDirty } from "./status.ts";

export interface GitState {
  origin: string | null;
  /** Null before the first commit. */
  head: string | null;
  /** Null on a detached head. */
  branch: string | null;
  /** Modified, staged, deleted and untracked paths, relative to the folder. A new repository ends in a slash. */
  changed: string[];
  log: string[];
}

export async function gitState(repo: Repo, folder: string): Promise<GitState> {
  const [origin, head, branch, changed, log] = await Promise.all([
    gitLine(repo, ["config", "remote.origin.url"]),
    resolveCommit(repo, "HEAD"),
    gitLine(repo, ["symbolic-ref", "--quiet", "--short", "HEAD"]),
    changedPaths(repo, folder),
    gitLine(repo, ["log", "--max-count=15", "--format=%h %as %s"]),
  ]);
  return {
    origin: origin && origin.replace(/(?<=:\/\/)[^/]*@|\?.*/g, ""),
    head,
    branch,
    changed,
    log: log ? log.split("\n") : [],
  };
}

/** The files as they are now, untracked ones too, against a commit; or against nothing. */
export async function workSince(
  commit: string | null,
  changed: string[],
  request: Omit<DiffRequest, "revisions">,
): Promise<TakenDiff> {
  const { repo } = request;
  const empty = (type: string) => git(repo, ["hash-object", "-t", type, "--stdin"], { stdin: "" });
  const start = commit ?? (await empty("tree")).trim();
  const scratch = await mkdtemp(join(tmpdir(), "moot-index-"));
  try {
    // Untracked files join a copy of the index as bare names, so git reads them and stores nothing.
    const env = { GIT_INDEX_FILE: await copyIndex(repo, scratch) };
    await markUnchanged(request, changed, env);
    const blob = (await empty("blob")).trim();
    const untracked = await git(repo, ["ls-files", "--others", "--exclude-standard"]);
    const stdin = untracked.split("\n").filter((name) => name && !/\/"?$/.test(name))
      .map((name) => `100644 ${blob}\t${name}\n`).join("");
    if (stdin) await git(repo, ["update-index", "--index-info"], { env, stdin });
    const work = await takeDiff({ ...request, revisions: [start], env });
    if (request.pathspecs) return work;
    // A commit would take what is staged, even though the file has been put back since.
    const revisions = ["--cached", start];
    const staged = await takeDiff({ ...request, revisions, shown: work.files });
    return {
      text: work.text +
        (staged.text && `Staged or committed, and no longer in the files:\n${staged.text}`),
      files: [...work.files, ...staged.files],
      withheld: [...work.withheld, ...staged.withheld],
      skipped: [...work.skipped ?? [], ...staged.skipped ?? []],
    };
  } finally {
    await rm(scratch, { recursive: true });
  }
}

/**
 * The folders with a `.git` of their own whose changes no diff shows: new ones, and submodules with
 * uncommitted work. Each ends in a slash.
 */
export async function changedRepositories(
  repo: Repo,
  folder: string,
  nested: string[],
  changed: string[],
): Promise<string[]> {
  const found: string[] = [];
  for (const path of nested) {
    const ignored = await tryGit(repo, ["check-ignore", "--quiet", "--", join(folder, path)]);
    const inner = ignored.code === 0 ? null : await repoAt(resolve(folder, path));
    if (inner && await isDirty(inner)) found.push(path);
  }
  return [...new Set([...changed.filter((path) => path.endsWith("/")), ...found])];
}

/** Has git take from the index the files that were only touched, or that differ only by a filter. */
async function markUnchanged(
  { repo, folder }: Pick<DiffRequest, "repo" | "folder">,
  changed: string[],
  env: Record<string, string>,
): Promise<void> {
  const real = new Set(changed);
  const listing = ["diff", "--name-only", "--no-renames", "--relative", "-z"];
  const stdin = splitNames(await git(repo, listing, { cwd: folder, env }))
    .filter((path) => !real.has(path) && !path.includes("\uFFFD")).map((path) => `${path}\0`).join(
      "",
    );
  const mark = ["update-index", "--assume-unchanged", "-z", "--stdin"];
  if (stdin) await git(repo, mark, { cwd: folder, env, stdin });
}

export async function copyIndex(
  repo: Repo,
  folder: string,
  index: string = join(repo.gitDir, "index"),
): Promise<string> {
  const copy = join(folder, "index");
  const times = await stat(index).catch(() => null);
  if (!times) return copy;
  await copyFile(index, copy);
  // Git goes by the index's own time to notice an edit made in the same instant as it.
  await utimes(copy, times.atime, times.mtime);
  return copy;
}
