// The flags that stand for a meeting's members and settings.
import type { SeatChoice } from "../contract/connection.ts";
import { rangeOf } from "../contract/setting_words.ts";
import { byKey, LIMIT_KEYS, SETTING_KEYS, settingOf } from "../rules/core/setting_keys.ts";
import type { Setting } from "../rules/core/setting_table.ts";
import type { SettingKey, Settings } from "../rules/core/settings.ts";
import type { Flag, Flags, Values } from "./command.ts";

export const SEAT_FLAGS = {
  council: { value: "NAME", help: "A saved council; other flags win over its settings" },
  members: { value: "A,B=ROLE", help: "2 to 8 connections, each with an optional perspective" },
} as const satisfies Flags;

export const ACKNOWLEDGE_FLAGS = {
  "acknowledge": { help: "Accept that uncommitted work is left out of the checkout" },
  "acknowledge-full-access": {
    help: "Accept that full-access has no boundary, and withholds no file",
  },
} as const satisfies Flags;

function flagOf(setting: Setting): Flag {
  const { value, unit, label } = setting;
  const range = setting.kind === "whole" ? `, ${rangeOf(setting)}` : "";
  const usually = setting.usually ?? `${setting.default === false ? "" : setting.default ?? ""}`;
  const help = `${setting.help}${range}${usually && ` (${usually})`}`;
  switch (setting.kind) {
    case "whole":
    case "positive":
      return { help, value: value ?? unit?.toUpperCase() ?? "N", number: true };
    case "switch":
      return { help, negatable: true };
    case "choice":
      return { help, value: value ?? label.toUpperCase(), choices: setting.choices };
    case "member":
      return { help, value: "MEMBER" };
    case "commands":
      return { help, value: "COMMAND", repeatable: true };
  }
}

export const flagsFor = (keys: SettingKey[]): Flags =>
  Object.fromEntries(keys.map(settingOf).map((setting) => [setting.flag, flagOf(setting)]));

export const LIMIT_FLAGS = flagsFor(LIMIT_KEYS);

/** A flag that was not given is undefined, and so is left out of the request. */
export const settingsFrom = (flags: Record<string, unknown>): Partial<Settings> =>
  byKey(SETTING_KEYS, (key) => {
    const { flag, kind } = settingOf(key);
    const value = flags[flag];
    // A capital would be taken for a seat's letter, ahead of a connection that is named so.
    return kind === "member" && typeof value === "string" ? value.toLowerCase() : value;
  }) as Partial<Settings>;

export const acknowledgementsFrom = (
  flags: Values<typeof ACKNOWLEDGE_FLAGS>,
): { acknowledge?: boolean; acknowledgeFullAccess?: boolean } => ({
  acknowledge: flags.acknowledge,
  acknowledgeFullAccess: flags["acknowledge-full-access"],
});

/** `gpt,claude=Skeptic`. */
export function membersFrom(list: string | undefined): SeatChoice[] | undefined {
  return list?.split(",").filter((item) => item.trim()).map((item) => {
    const [connection, ...perspective] = item.split("=");
    return {
      connection: connection.trim(),
      perspective: perspective.join("=").trim() || undefined,
    };
  });
}
