// An exclusion always keeps a file from members. Where it would also let a change pass, it is a gap.
import { type Advice, advice, flag } from "../core/refusal.ts";
import { nameSome } from "../meeting/left_out.ts";
import type { Meeting } from "../meeting/state.ts";

/** The folder's .moot.yaml may be the change's own work. */
export function keptBackGap({ workspace, settings }: Meeting): Advice | null {
  const { change, config } = workspace ?? {};
  if (!change || !config?.folderExclude) return null;
  // Checks run without the excluded files, which may be the tests that fail.
  const swaysChecks = settings.checks.length > 0 && change.diff.files.includes(config.name);
  const names = change.keptBack ?? (swaysChecks ? config.folderExclude : null);
  if (!names) return null;
  const cause = `This folder's ${config.name} excludes ${
    nameSome(names)
  }, and the base's does not.`;
  const how = advice`${flag("exclude")} to agree, or with ${flag("include")}`;
  return advice`${cause} Review again with ${how}.`;
}

export function withheldFindingsGap({ recall }: Meeting): Advice | null {
  if (!recall?.withheld?.length) return null;
  const cause = `Review ${recall.review} left ${
    nameSome(recall.withheld)
  } open, in code that members may no longer read.`;
  return advice`${cause} Review again with ${flag("include")}, or with ${flag("fresh")}.`;
}
