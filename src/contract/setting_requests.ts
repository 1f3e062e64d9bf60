// Settings as a client may ask for them: each optional, and within its range.
import * as z from "zod";
import {
  ADJUSTABLE_KEYS,
  COUNCIL_KEYS,
  LIMIT_KEYS,
  SETTING_KEYS,
} from "../rules/core/setting_keys.ts";
import type { Setting } from "../rules/core/setting_table.ts";
import type { SettingKey, Settings } from "../rules/core/settings.ts";
import { settingsShape } from "../rules/core/stored_settings.ts";
import { rangeOf } from "./setting_words.ts";

export function requestSchemaOf(setting: Setting): z.ZodType {
  const { label, unit } = setting;
  // A plural takes no article: "Cycles must be", but "The floor must be".
  const name = label.endsWith("s") ? label : `The ${label.toLowerCase()}`;
  switch (setting.kind) {
    case "whole":
    case "positive": {
      const what = setting.kind === "whole" ? "a whole number from" : "a number";
      const error = `${name} must be ${what} ${rangeOf(setting)}${unit ? ` ${unit}` : ""}.`;
      const number = z.number(error);
      const least = setting.kind === "whole"
        ? number.int(error).min(setting.min, error)
        : number.positive(error);
      const ranged = setting.max ? least.max(setting.max, error) : least;
      return setting.default === null ? ranged.nullable() : ranged;
    }
    case "switch":
      return z.boolean();
    case "choice":
      return z.enum(
        setting.choices,
        `${name} must be one of ${setting.choices.join(", ")}.`,
      );
    case "member":
      return z.string();
    case "commands":
      return z.array(z.string().trim().min(1, `${name} cannot hold an empty command.`)).max(
        setting.max,
      );
  }
}

const agree = ({ research, deepResearch }: Partial<Settings>): boolean =>
  !(deepResearch && research === false);

const requestFor = <Key extends SettingKey>(keys: Key[]) =>
  z.strictObject(settingsShape(keys, requestSchemaOf)).partial();

const CONTRADICTION =
  "Deep research searches the web, so it cannot be on with research off. Choose one.";

export const SettingsRequest = requestFor(SETTING_KEYS).refine(agree, CONTRADICTION);
export const AdjustmentRequest = requestFor(ADJUSTABLE_KEYS).refine(agree, CONTRADICTION);
export const CouncilSettingsRequest = requestFor(COUNCIL_KEYS).refine(agree, CONTRADICTION);
export const LimitsRequest = requestFor(LIMIT_KEYS);
