// A fix's checks are its findings' proofs, which models wrote, and the owner's own commands.
import { writes } from "../core/levels.ts";
import type { Adjustment } from "../core/settings.ts";
import type { Meeting } from "../meeting/state.ts";
import type { FixPlan } from "./fix_events.ts";

export const proofsOfFix = (fix: FixPlan | undefined) =>
  (fix?.findings ?? []).flatMap(({ proof }) => proof ?? []);

/** Only these may open a program's folder to a sandbox, or run with the network. */
export function ownersChecks({ fix, settings }: Meeting, checks = settings.checks): string[] {
  const proofs = proofsOfFix(fix).map(({ check }) => check);
  return checks.filter((command) => !proofs.includes(command));
}

/** New checks replace the owner's, and not the proofs. */
export function keepingProofs(meeting: Meeting, changes: Adjustment): Adjustment {
  const { fix, settings } = meeting;
  if (!fix || !writes(changes.level ?? settings.level)) return changes;
  const proofs = proofsOfFix(fix).map(({ check }) => check);
  return { ...changes, checks: [...proofs, ...ownersChecks(meeting, changes.checks)] };
}
