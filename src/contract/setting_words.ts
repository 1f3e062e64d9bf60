// Settings in words, the same on every front.
import { dollars } from "../lib/format.ts";
import { settingOf } from "../rules/core/setting_keys.ts";
import type { Setting } from "../rules/core/setting_table.ts";
import type { SettingKey, Settings } from "../rules/core/settings.ts";

const count = (number: number): string => number.toLocaleString("en");

export function rangeOf(setting: Extract<Setting, { kind: "whole" | "positive" }>): string {
  if (setting.kind === "whole") return `${count(setting.min)} to ${count(setting.max)}`;
  return setting.max ? `above 0 and at most ${count(setting.max)}` : "above 0";
}

/** A phrase for each of the keys that is set and is not off: "in rounds", "3 cycles". */
export function summarizeSettings(settings: Partial<Settings>, keys: SettingKey[]): string[] {
  return keys.flatMap((key) => {
    const value = settings[key] ?? false;
    if (value === "default") return [];
    if (key === "floor" && value === "auto") return "debate if divided";
    if (value === false || key === "research" && settings.deepResearch) return [];
    const { kind, label, unit, summary } = settingOf(key);
    if (value === true) return label.toLowerCase();
    const number = kind === "whole" ? count : unit === "dollars" ? dollars : String;
    const shown = typeof value === "number" ? number(value) : `${value}`;
    return (summary ?? `${label.toLowerCase()} #`).replace("(s)", value === 1 ? "" : "s").replace(
      "#",
      () => shown,
    );
  });
}
