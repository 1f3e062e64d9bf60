// The types that follow from the table of settings.
import type { Setting, SETTINGS } from "./setting_table.ts";

type Table = typeof SETTINGS;
export type SettingKey = keyof Table;
type KeyWith<Fields> = { [Key in SettingKey]: Table[Key] extends Fields ? Key : never }[SettingKey];

type ValueOf<Declared extends Setting> = Declared extends { choices: readonly (infer Choice)[] }
  ? Choice
  : Declared extends { kind: "commands" } ? string[]
  : Declared extends { kind: "member" } ? string
  : Declared extends { kind: "switch" } ? boolean
  : Declared extends { default: null } ? number | null
  : number;

export type Settings = { -readonly [Key in SettingKey]: ValueOf<Table[Key]> };
/** What bounds a meeting's session or a jury. */
export type Limits = Pick<Settings, KeyWith<{ section: "limits" }>>;
/** What may change on resuming or reconvening. */
export type Adjustment = Partial<Omit<Settings, KeyWith<{ fixed: true }>>>;
export type CouncilSettings = Partial<Pick<Settings, KeyWith<{ group: string }>>>;
