import { byKey, COUNCIL_KEYS, settingOf } from "../rules/core/setting_keys.ts";
import type { CouncilSettings } from "../rules/core/settings.ts";

/** A council's settings are kept or left out a group at a time. */
export const SETTING_GROUPS = Object.groupBy(COUNCIL_KEYS, (key) => settingOf(key).group ?? "");

/** Just the settings that a council holds, less the groups left out. */
export function keptSettings(settings: CouncilSettings, without: string[] = []): CouncilSettings {
  const kept = COUNCIL_KEYS.filter((key) =>
    !without.some((group) => group === settingOf(key).group)
  );
  return byKey(kept, (key) => settings[key]) as CouncilSettings;
}
