import type { CitedCommand } from "./cited_command.ts";

/** What Moot saw of a cited command, in the same words for members and the owner. */
export function commandOutcome({ run }: CitedCommand): string {
  if (!run) return "rejected: the member never ran it";
  const status = run.exitCode === null ? "did not finish" : `exit ${run.exitCode}`;
  return run.outdated ? `${status}, but the files have changed since` : status;
}
