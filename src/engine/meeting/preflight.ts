// The gates that a meeting passes before it starts, resumes or reconvenes. None calls a model.
import { writes } from "../../rules/core/levels.ts";
import { assertLimitsHold } from "../../rules/core/limits.ts";
import { PLAIN_OUTPUT } from "../../rules/core/output.ts";
import { seatOf } from "../../rules/core/proceeding.ts";
import { advice, flag, Refusal } from "../../rules/core/refusal.ts";
import type { Seat } from "../../rules/core/seat.ts";
import type { Settings } from "../../rules/core/settings.ts";
import type { Engine } from "../engine.ts";

export interface Plan {
  seats: Seat[];
  settings: Settings;
  hasWorkspace: boolean;
  review?: boolean;
  acknowledgeFullAccess?: boolean;
}

/** Refuses settings that contradict each other or the seats. */
export function assertCoherent({ seats, settings, hasWorkspace, review }: Plan): void {
  const { level, checks, timeLimit, implementLimit, maxOutput } = settings;
  const drafter = seatOf({ seats }, settings.drafter);
  const mostOutput = Math.max(...seats.map((seat) => seat.maxOutputTokens ?? Infinity));
  const problem = [
    settings.neutralDrafter && seats.length < 3 && "A neutral drafter needs three seats or more.",
    level !== "talk" && !hasWorkspace &&
    advice`The ${level} level needs a folder. Give one with ${flag("path")}.`,
    checks.length > 0 && !writes(level) && !review &&
    advice`Checks run on the drafter's commit, so outside a review they need ${
      flag("level")
    } workspace-write.`,
    settings.network && !writes(level) &&
    advice`Only an implementer may use the network, so that needs ${
      flag("level")
    } workspace-write.`,
    writes(level) && drafter.tools === "none" &&
    advice`${drafter.name} has no tools, so it cannot implement. Choose another ${
      flag("drafter")
    }.`,
    writes(level) && timeLimit * 60 < implementLimit &&
    advice`The time limit (${timeLimit} min) is below the implementer's (${implementLimit} s). Raise ${
      flag("timeLimit")
    }.`,
    maxOutput !== null && maxOutput > Math.max(mostOutput, PLAIN_OUTPUT) &&
    advice`No member's model writes more than ${mostOutput} tokens in a call. Lower ${
      flag("maxOutput")
    }.`,
  ].find(Boolean);
  if (problem) throw new Refusal("invalid", problem);
  assertLimitsHold(seats, settings);
}

/** Refuses unless the members can speak and their sandboxes hold. */
export async function assertFitToRun(
  { roster, store }: Pick<Engine, "roster" | "store">,
  plan: Plan,
): Promise<void> {
  assertCoherent(plan);
  const { seats, settings } = plan;
  if (settings.level === "full-access" && !plan.acknowledgeFullAccess) {
    const cause = "At full access the drafter can do anything that you can on this machine.";
    const accept = flag("acknowledgeFullAccess");
    throw new Refusal("needs-confirmation", advice`${cause} Accept that with ${accept}.`);
  }
  await roster.assertReady(seats);
  if (settings.level === "talk") return;
  const { assertContained } = await import("../../workspace/canaries.ts");
  await assertContained({ dataDir: store.dataDir, seats, ...settings });
  await (await import("../../security/overview.ts")).assertWithinScore(store, {
    seats,
    ...settings,
  });
}
