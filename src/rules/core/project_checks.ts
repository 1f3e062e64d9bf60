// A repository's own checks run only in the sandbox and offline.
import type { ProjectFile } from "./project_file.ts";
import type { Settings } from "./settings.ts";

type Terms = Pick<Settings, "level" | "network" | "shell">;

/** Why they may not run on these terms, or null if they may. */
export function barToProjectChecks({ level, network, shell }: Terms): string | null {
  if (level === "full-access") return "at full access";
  if (level === "talk") return "at the talk level";
  if (network) return "with the network";
  return shell ? null : "with the shell off";
}

export const withoutProjectChecks = (checks: string[], config?: ProjectFile): string[] =>
  checks.filter((command) => !config?.checks?.includes(command));

/** Those of a meeting's checks that may go on under new terms. */
export const checksUnder = (terms: Terms, checks: string[], config?: ProjectFile): string[] =>
  barToProjectChecks(terms) ? withoutProjectChecks(checks, config) : checks;
