// How the browser and the command line both put what Inspect found.
import type { Inspection, SandboxReport } from "./folders.ts";
import { plural } from "./spending.ts";

/** "main at 1a2b3c4", or null before the first commit. */
export function describeHead(
  { head, branch }: { head: string | null; branch: string | null },
): string | null {
  return head && `${branch ?? "detached"} at ${head.slice(0, 7)}`;
}

export function describeGit({ git }: Inspection): string {
  if (!git) return "Not a repository: it can be read, but has no changes to review";
  const state = git.changed ? `uncommitted work in ${plural(git.changed, "file")}` : "clean";
  return `${describeHead(git) ?? "No commits yet"}, ${state}`;
}

export function describeSandbox({ canaries, exposure: { score, worst } }: SandboxReport): string {
  const blocked = canaries.filter(({ outcome }) => outcome === "blocked").length;
  const exposure = score === null
    ? "unknown"
    : `${score === worst ? score : `up to ${worst}`} of 100`;
  return `${
    canaries.length ? `${blocked} of ${canaries.length}` : "No"
  } canaries blocked, exposure ${exposure}`;
}
