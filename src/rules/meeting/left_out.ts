// How every front names the implementer's files that are not in its candidate.
import type { Commit } from "../core/workspace.ts";

export function nameSome(paths: string[]): string {
  const named = paths.slice(0, 5).map((path) => path.replace(/\p{Cc}/gu, "?")).join(", ");
  return paths.length > 5 ? `${named} and ${paths.length - 5} more` : named;
}

export function leftOutWarning({ leftOut }: Pick<Commit, "leftOut">): string | null {
  if (!leftOut?.length) return null;
  return `The implementer wrote ${nameSome(leftOut)}, which the candidate leaves out ` +
    "(ignored by git, installed or in a submodule).";
}
