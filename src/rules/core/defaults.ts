import { byKey, LIMIT_KEYS, pickSettings, SETTING_KEYS, settingOf } from "./setting_keys.ts";
import type { Limits, Settings } from "./settings.ts";

export const MAX_TEXT = 100_000;
export const MAX_SEATS = 8;

export const DEFAULT_SETTINGS = byKey(SETTING_KEYS, (key) => settingOf(key).default) as Settings;
export const DEFAULT_LIMITS: Limits = pickSettings(DEFAULT_SETTINGS, LIMIT_KEYS);
