// How every front names the implementer's files that are not in its candidate.
import { someNames } from "../../lib/format.ts";
import type { Commit } from "../core/workspace.ts";

export function nameSome(paths: string[]): string {
  return someNames(paths.map((path) => path.replace(/\p{Cc}/gu, "?")), 5);
}

export function leftOutWarning({ leftOut }: Pick<Commit, "leftOut">): string | null {
  if (!leftOut?.length) return null;
  return `The implementer wrote ${nameSome(leftOut)}, which the candidate leaves out ` +
    "(ignored by git, installed or in a submodule).";
}
