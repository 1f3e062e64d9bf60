import { SECTIONS, type Setting, SETTINGS } from "./setting_table.ts";
import type { Adjustment, CouncilSettings, Limits, SettingKey, Settings } from "./settings.ts";

export const settingOf = (key: SettingKey): Setting => SETTINGS[key];

export const SETTING_KEYS = Object.keys(SETTINGS) as SettingKey[];

/** The keys of some sections, section by section. */
export const keysIn = (...sections: Setting["section"][]): SettingKey[] =>
  sections.flatMap((section) => SETTING_KEYS.filter((key) => settingOf(key).section === section));

export const LIMIT_KEYS = keysIn("limits") as (keyof Limits)[];
export const ADJUSTABLE_KEYS = keysIn(...SECTIONS)
  .filter((key): key is keyof Adjustment => !settingOf(key).fixed);
export const COUNCIL_KEYS = keysIn(...SECTIONS)
  .filter((key): key is keyof CouncilSettings => !!settingOf(key).group);

/** An object with a value for each of the keys. */
export const byKey = <Key extends SettingKey, Value>(keys: Key[], valueOf: (key: Key) => Value) =>
  Object.fromEntries(keys.map((key) => [key, valueOf(key)])) as Record<Key, Value>;

/** Those of the keys that are set. */
export function pickSettings<Given extends Partial<Settings>, Key extends SettingKey>(
  settings: Given,
  keys: Key[],
): Pick<Given, Key> {
  const given = keys.filter((key) => settings[key] !== undefined);
  return byKey(given, (key) => settings[key]) as Pick<Given, Key>;
}
