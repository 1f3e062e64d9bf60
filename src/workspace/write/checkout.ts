// A meeting's worktrees. They live in the work folder and share the owner's object store.
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { workFolder } from "../../host/folders.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { findRepo, git, type Repo, splitNames } from "../git.ts";
import { realLocation } from "../paths.ts";

export interface MeetingWork {
  dataDir: string;
  meetingId: string;
}

export interface CandidateWork extends MeetingWork {
  /** The workspace. */
  path: string;
}

export const branchOf = (meetingId: string): string => `moot/${meetingId}`;

export const workOf = ({ dataDir, meetingId }: MeetingWork): string =>
  join(realLocation(workFolder(dataDir)), meetingId);

export async function ownerRepo(path: string): Promise<Repo> {
  const repo = await findRepo(path);
  if (repo) return repo;
  throw new Refusal("conflict", `${path} is no longer a git repository. Restore it and retry.`);
}

/** Git names a worktree's own folder after the worktree, so nothing in a checkout is asked for it. */
export function checkoutOf(owner: Repo, work: MeetingWork, name: string): Repo {
  const label = `moot-${work.meetingId}-${name}`;
  const { commonDir } = owner;
  return {
    root: join(workOf(work), label),
    gitDir: join(commonDir, "worktrees", label),
    commonDir,
  };
}

export const isRegistered = (checkout: Repo): boolean =>
  existsSync(checkout.root) && existsSync(checkout.gitDir);

/** Makes the checkout afresh, detached at the commit. */
export async function addCheckout(owner: Repo, checkout: Repo, commit: string): Promise<void> {
  await removeCheckout(checkout);
  await mkdir(dirname(checkout.root), { recursive: true, mode: 0o700 });
  await git(owner, ["worktree", "add", "--no-checkout", "--detach", checkout.root, commit]);
  await fillCheckout(checkout, commit);
}

/** Writes the commit's files into a checkout that holds none of them. */
export async function fillCheckout(checkout: Repo, commit: string): Promise<void> {
  await relink(checkout);
  await rm(join(checkout.gitDir, "index"), { force: true });
  await git(checkout, ["read-tree", "--reset", "-u", commit]);
  await detach(checkout, commit);
}

export async function detach(checkout: Repo, commit: string): Promise<void> {
  await git(checkout, ["update-ref", "--no-deref", "HEAD", commit]);
}

const linkText = (checkout: Repo): string => `gitdir: ${checkout.gitDir}\n`;

export async function isLinked(checkout: Repo): Promise<boolean> {
  const path = join(checkout.root, ".git");
  const info = await Deno.lstat(path).catch(() => null);
  return info?.isFile === true && await readFile(path, "utf8") === linkText(checkout);
}

/** Puts the checkout's `.git` file back as it should be. */
export async function relink(checkout: Repo): Promise<void> {
  await removeTree(join(checkout.root, ".git"));
  await writeFile(join(checkout.root, ".git"), linkText(checkout));
}

export async function submodulesOf(repo: Repo): Promise<string[]> {
  return splitNames(await git(repo, ["ls-files", "--stage", "-z"]))
    .filter((entry) => entry.startsWith("160000 "))
    .map((entry) => entry.slice(entry.indexOf("\t") + 1));
}

/** Deleting a copy of the dependencies takes seconds, which no verdict should wait for. */
export async function removeCheckout(checkout: Repo): Promise<void> {
  await removeTree(checkout.gitDir);
  if (!existsSync(checkout.root)) return;
  const aside = `${checkout.root}.${crypto.randomUUID()}`;
  await Deno.rename(checkout.root, aside);
  // Whatever this leaves goes with the rest of the meeting's work.
  removeTree(aside).catch(() => {});
}

/** Removes by name, as `git worktree prune` would take the owner's own stale worktrees too. */
export async function unregisterAll(owner: Repo, meetingId: string): Promise<void> {
  const folder = join(owner.commonDir, "worktrees");
  const names = await readdir(folder).catch(() => []);
  const own = names.filter((name) => name.startsWith(`moot-${meetingId}-`));
  await Promise.all(own.map((name) => removeTree(join(folder, name))));
}

/** The worktree, other than the meeting's own, that has its branch checked out. */
async function branchHolder(owner: Repo, meetingId: string): Promise<string | null> {
  const listing = await git(owner, ["worktree", "list", "--porcelain"]);
  const holders = listing.split("\n\n").map((entry) => entry.split("\n"))
    .filter((lines) => lines.includes(`branch refs/heads/${branchOf(meetingId)}`))
    .map((lines) => lines[0].slice("worktree ".length));
  return holders.find((path) => !basename(path).startsWith(`moot-${meetingId}-`)) ?? null;
}

export async function assertBranchFree(owner: Repo, meetingId: string): Promise<void> {
  const holder = await branchHolder(owner, meetingId);
  if (!holder) return;
  throw new Refusal(
    "conflict",
    `${branchOf(meetingId)} is checked out in ${holder}. Switch to another branch there and retry.`,
  );
}

/** Never follows a link. Build tools leave read-only folders, which must be opened first. */
export async function removeTree(path: string): Promise<void> {
  try {
    await Deno.remove(path, { recursive: true });
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return;
    if (!(error instanceof Deno.errors.PermissionDenied)) throw error;
    await unlock(path);
    await Deno.remove(path, { recursive: true });
  }
}

async function unlock(folder: string): Promise<void> {
  if (!(await Deno.lstat(folder)).isDirectory) return;
  await Deno.chmod(folder, 0o700);
  for (const name of await readdir(folder)) await unlock(join(folder, name));
}
