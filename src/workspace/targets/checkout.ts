// A target's files, in a repository of Moot's own. They are there while the meeting runs.
import { existsSync, lstatSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Refusal } from "../../rules/core/refusal.ts";
import type { Target, WorkspaceFacts } from "../../rules/core/workspace.ts";
import { gitReason, type Repo, tryGit } from "../git.ts";
import { detach, type MeetingWork, removeTree, workOf } from "../write/checkout.ts";

/** Where the reviewed code is: a repository, and the workspace's own folder in its working tree. */
export interface Code {
  repo: Repo;
  folder: string;
}

/** `work` is the folder of the meeting's checkouts. Only its objects outlast a run. */
export function targetRepo(work: string, { store }: Pick<Target, "store">): Repo {
  const gitDir = join(work, store, "git");
  return { root: join(work, store, "code"), gitDir, commonDir: gitDir };
}

export function keptTarget(meeting: MeetingWork, target: Target): Repo {
  const repo = targetRepo(workOf(meeting), target);
  if (existsSync(repo.gitDir)) return repo;
  throw new Refusal("conflict", `The kept copy of the ${target.name} is gone. Review it again.`);
}

/** Git, run by a coding CLI in a folder with a HEAD, may take it for a repository and obey it. */
function isPlainFolder(root: string, folder: string): boolean {
  if (folder === root) return true;
  if (!isPlainFolder(root, dirname(folder))) return false;
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  return !stats || stats.isDirectory() && !existsSync(join(folder, "HEAD"));
}

export async function checkOutTarget(
  repo: Repo,
  { name, commit }: Target,
  subfolder: WorkspaceFacts["subfolder"] = "",
): Promise<Code> {
  const folder = join(repo.root, subfolder);
  const link = join(repo.root, ".git");
  // The link is written last, so a checkout that has it is whole.
  if (existsSync(link)) return { repo, folder };
  await removeTree(repo.root);
  await mkdir(repo.root, { mode: 0o700 });
  await Promise.all(["index", "index.lock"].map((name) => removeTree(join(repo.gitDir, name))));
  const filled = await tryGit(repo, ["read-tree", "--reset", "-u", commit]);
  if (filled.code !== 0) {
    throw new Refusal("conflict", `Git could not check out ${name}: ${gitReason(filled)}`);
  }
  await detach(repo, commit);
  if (!isPlainFolder(repo.root, folder)) {
    throw new Refusal(
      "conflict",
      `${subfolder} is no plain folder in ${name}. Review the whole repository.`,
    );
  }
  await mkdir(folder, { recursive: true });
  await writeFile(link, `gitdir: ${repo.gitDir}\n`);
  return { repo, folder };
}

export async function removeTargetFiles({ root }: Repo): Promise<void> {
  await rm(join(root, ".git"), { force: true });
  await removeTree(root);
}
