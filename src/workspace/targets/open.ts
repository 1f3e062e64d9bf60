// Makes a target's code ready for one run of its meeting.
import { join } from "node:path";
import type { Target } from "../../rules/core/workspace.ts";
import type { Gate } from "../../security/secrets/gate.ts";
import { folderDenials } from "../denials.ts";
import type { Repo } from "../git.ts";
import { realLocation } from "../paths.ts";
import { scanFolder } from "../scan.ts";
import { searchForSecrets } from "../secret_files.ts";
import type { WorkspacePlan } from "../workspace.ts";
import { checkOutTarget, type Code, keptTarget } from "./checkout.ts";

/** Teaches the gate its secrets. `denied` is what no member may read on their account. */
export async function openTarget(
  plan: WorkspacePlan,
  target: Target,
  owner: Repo | null,
  gate: Gate,
): Promise<Code & { denied: string[] }> {
  const { facts } = plan;
  const code = await checkOutTarget(keptTarget(plan, target), target, facts.subfolder);
  const scan = await scanFolder(code.folder, facts);
  await searchForSecrets(code.folder, scan, facts, gate);
  const denied = await folderDenials(code.folder, facts, scan);
  // It borrows the owner's objects, so a withheld file of its history may be among those.
  if (owner && denied.includes(join(code.repo.gitDir, "objects"))) {
    denied.push(realLocation(join(owner.commonDir, "objects")));
  }
  return { ...code, denied };
}
