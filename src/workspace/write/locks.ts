import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "../git.ts";

const lockOf = (folder: string, name: string): string => join(folder, `${name}.lock`);

/** Git's lock files on a branch. */
export const branchLocks = ({ commonDir }: Repo, branch: string): string[] =>
  [`refs/heads/${branch}`, "packed-refs"].map((name) => lockOf(commonDir, name));

export const treeLocks = ({ gitDir }: Repo): string[] =>
  ["index", "HEAD", "ORIG_HEAD"].map((name) => lockOf(gitDir, name));

/** Only the owner can tell a leftover lock from one in use, so Moot never removes one. */
export function lockAdvice(locks: string[]): string | null {
  const held = locks.filter((lock) => existsSync(lock));
  if (!held.length) return null;
  return "another git is running, or one was killed and left its lock. " +
    `If none is running, delete ${held.join(" and ")}, and retry.`;
}
