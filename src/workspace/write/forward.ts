// Fast-forwards the owner's tree. Uncommitted work in other files stays as it is.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../../rules/core/refusal.ts";
import { nameSome } from "../../rules/meeting/left_out.ts";
import { git, gitReason, type Repo, splitNames, tryGit } from "../git.ts";
import { notApplied } from "./merge.ts";

/** A file's mode and object id in two commits, as `update-index --index-info` takes them. */
interface Change {
  path: string;
  before: string;
  after: string;
}

export async function fastForward(owner: Repo, head: string, merge: string): Promise<void> {
  const written = await alreadyWritten(owner, head, merge);
  await stage(owner, written, "after");
  // A branch's own merge options, such as --squash, must not change what this does.
  const flags = ["--ff-only", "--no-squash", "--no-autostash", "--no-overwrite-ignore", "-q"];
  const moved = await tryGit(owner, ["merge", ...flags, merge]);
  if (moved.code === 0) return;
  const advice = obstacleIn(moved.stderr);
  if (advice) {
    await stage(owner, written, "before");
    const halfDone = " If an earlier Apply was cut short, that may be a file it left half written.";
    throw notApplied(written.length ? advice + halfDone : advice);
  }
  throw new Refusal(
    "conflict",
    `Git did not finish (${gitReason(moved) || "it was killed"}). Your branch has not moved, ` +
      "but some of the candidate's files may be written. Apply again to finish.",
  );
}

/** Git lists the files under a heading for each kind of obstacle. */
function obstacleIn(stderr: string): string | null {
  const lists = [...stderr.matchAll(/^error: (.+):\n((?:\t.+\n)+)/gm)];
  const advice = lists.map(([, heading, lines]) => {
    const names = nameSome(lines.slice(1, -1).split("\n\t"));
    return heading.startsWith("Your local changes")
      ? `your uncommitted changes to ${names} would be overwritten. Commit or stash them, and retry.`
      : `your own ${names} would be overwritten, and is in no commit. Move it away and retry.`;
  });
  return advice.join(" Also, ") || null;
}

/**
 * Files that hold the merged content already, as after a git that was killed midway. Git takes them
 * for the owner's work until they are staged.
 */
async function alreadyWritten(owner: Repo, head: string, merge: string): Promise<Change[]> {
  const staged = new Set(
    splitNames(await git(owner, ["diff-index", "--cached", "--name-only", "-z", head, "--"])),
  );
  const raw = await git(owner, ["diff-tree", "-r", "-z", "--diff-filter=AM", head, merge]);
  const changes = [...raw.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w\0([^\0]+)\0/g)]
    .map(([, oldMode, mode, oldId, id, path]): Change => (
      { path, before: `${oldMode} ${oldId}`, after: `${mode} ${id}` }
    ))
    // `--stdin-paths` reads a line at a time, and unquotes.
    .filter(({ path }) => !staged.has(path) && !/^"|[\r\n]/.test(path) && isFile(owner, path));
  const stdin = changes.map(({ path }) => `${path}\n`).join("");
  const ids = (await git(owner, ["hash-object", "--stdin-paths"], { stdin })).split("\n");
  return changes.filter(({ after }, index) => after.endsWith(` ${ids[index]}`));
}

function isFile(owner: Repo, path: string): boolean {
  try {
    return lstatSync(join(owner.root, path)).isFile();
  } catch {
    return false;
  }
}

async function stage(owner: Repo, changes: Change[], side: "before" | "after"): Promise<void> {
  if (!changes.length) return;
  const stdin = changes.map((change) => `${change[side]}\t${change.path}\0`).join("");
  await git(owner, ["update-index", "-z", "--index-info"], { stdin });
}
