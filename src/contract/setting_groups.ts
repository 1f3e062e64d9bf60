import type { CouncilSettings } from "./council.ts";

/** A council's settings are kept or left out a group at a time. */
export const SETTING_GROUPS = {
  drafter: ["drafter", "neutralDrafter"],
  cycles: ["cycles"],
  floor: ["floor"],
  revisions: ["revisions"],
  research: ["research", "deepResearch"],
  limits: ["maxOutput", "turnLimit", "timeLimit", "callLimit", "costLimit"],
} as const;

/** Just the settings that a council holds, less the groups left out. */
export function keptSettings(settings: CouncilSettings, without: string[] = []): CouncilSettings {
  const kept = Object.entries(SETTING_GROUPS).filter(([group]) => !without.includes(group));
  return Object.fromEntries(
    kept.flatMap(([, names]) => names.map((name) => [name, settings[name]])),
  );
}
