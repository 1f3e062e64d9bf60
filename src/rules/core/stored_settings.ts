// Settings as logs and councils store them. They have no ranges, which a later release may narrow.
import * as z from "zod";
import { byKey, LIMIT_KEYS, SETTING_KEYS, settingOf } from "./setting_keys.ts";
import type { Setting } from "./setting_table.ts";
import type { SettingKey, Settings } from "./settings.ts";

function storedSchemaOf(setting: Setting): z.ZodType {
  switch (setting.kind) {
    case "whole":
    case "positive":
      return setting.default === null ? z.number().nullable() : z.number();
    case "switch":
      return z.boolean();
    case "choice":
      return z.enum(setting.choices);
    case "member":
      return z.string();
    case "commands":
      return z.array(z.string());
  }
}

export const settingsShape = <Key extends SettingKey>(keys: Key[], schemaOf = storedSchemaOf) =>
  byKey(keys, (key) => schemaOf(settingOf(key))) as {
    [Each in Key]: z.ZodType<Settings[Each], Settings[Each]>;
  };

export const StoredSettings = z.object(settingsShape(SETTING_KEYS));
export const StoredLimits = z.object(settingsShape(LIMIT_KEYS));
