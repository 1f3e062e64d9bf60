// How the browser and the command line both put what Inspect found.
import { plural } from "../lib/format.ts";
import type { WorkspaceFacts } from "../rules/core/workspace.ts";
import { namePaths } from "../rules/review/title.ts";
import type { Inspection, SandboxReport } from "./folders.ts";

/** "main at 1a2b3c4", or null before the first commit. */
export function describeHead(
  { head, branch }: { head: string | null; branch: string | null },
): string | null {
  return head && `${branch ?? "detached"} at ${head.slice(0, 7)}`;
}

/** What the diff under review covers, or null when no change is under review. */
export function describeChange(facts: WorkspaceFacts): string | null {
  if (!facts.change) return null;
  const paths = namePaths(facts.change.paths);
  if (facts.change.whole) return `whole of ${paths || "the folder"}, shown as added lines`;
  return describeSpan(facts, facts.change) + (paths && `, in ${paths}`);
}

function describeSpan(
  { target, dirty }: WorkspaceFacts,
  change: NonNullable<WorkspaceFacts["change"]>,
): string {
  if (target) return target.kind === "range" ? `changes in ${target.name}` : target.name;
  if (!change.base) return "uncommitted work";
  const commits = `commits since ${change.fork?.upstream ?? change.base}`;
  if (change.assumed) return `${commits}, as there was no uncommitted work`;
  if (change.uncommitted) return `${commits} and uncommitted work`;
  return dirty ? `${commits}, without the uncommitted work` : commits;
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
