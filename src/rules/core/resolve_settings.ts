// Which settings hold, given all that has a say in them.
import { DEFAULT_SETTINGS } from "./defaults.ts";
import { writes } from "./levels.ts";
import { checksUnder } from "./project_checks.ts";
import type { ProjectFile } from "./project_file.ts";
import { advice, flag, Refusal } from "./refusal.ts";
import { ADJUSTABLE_KEYS, LIMIT_KEYS, pickSettings, SETTING_KEYS } from "./setting_keys.ts";
import type { Adjustment, Limits, SettingKey, Settings } from "./settings.ts";

/** Each wins over those before it, and all win over the defaults. */
export interface SettingSources {
  folder?: boolean;
  playbook?: Partial<Pick<Settings, "failOn">>;
  council?: Partial<Settings>;
  /** What a meeting that is being resumed has now. */
  current?: Partial<Settings>;
  request?: Partial<Settings>;
}

/** A later choice wins, and drops the earlier ones that it contradicts. */
export function mergeChoices(...layers: (Partial<Settings> | undefined)[]): Partial<Settings> {
  const merged: Partial<Settings> = {};
  for (const layer of layers.filter((layer) => layer !== undefined)) {
    if (layer.research === false) delete merged.deepResearch;
    if (layer.level && !writes(layer.level)) {
      delete merged.checks;
      delete merged.network;
    }
    Object.assign(merged, pickSettings(layer, SETTING_KEYS));
    if (merged.deepResearch && !merged.research) delete merged.research;
  }
  return merged;
}

/** The drafter comes back as it was named, for the caller to find among the seats. */
export function resolveSettings(
  { folder, playbook, council, current, request }: SettingSources,
): Settings {
  const chosen = mergeChoices(
    { failOn: playbook?.failOn },
    council,
    current,
    request,
  );
  return {
    ...DEFAULT_SETTINGS,
    ...folder && { level: "read-only" },
    ...chosen.deepResearch && { research: true },
    ...chosen,
  };
}

/** `network` is false by default, so only the request shows that the owner has asked for that. */
export function assertNetworkCanBeOff({ level }: Settings, request?: Partial<Settings>): void {
  if (level !== "full-access" || request?.network !== false) return;
  const cause = "Full access has no sandbox, so the network cannot be turned off.";
  throw new Refusal(
    "invalid",
    advice`${cause} To work offline, use ${flag("level")} workspace-write.`,
  );
}

/** A jury takes only a council's limits. */
export function resolveLimits({ council = {}, request }: SettingSources): Limits {
  const settings = resolveSettings({ council: pickSettings(council, LIMIT_KEYS), request });
  return pickSettings(settings, LIMIT_KEYS);
}

/** What resuming records: the changes that were asked for, and those that follow from them. */
export function resolveChanges(
  meeting: { settings: Settings; workspace: { config?: ProjectFile } | null },
  request: Adjustment = {},
): Adjustment {
  const current = meeting.settings;
  const after = resolveSettings({ folder: !!meeting.workspace, current, request });
  assertNetworkCanBeOff(after, request);
  const checks = checksUnder(after, after.checks, meeting.workspace?.config);
  return { ...changesBetween(current, { ...after, checks }), ...request };
}

export function changesBetween(before: Settings, after: Settings): Adjustment {
  const differs = (key: SettingKey) => JSON.stringify(before[key]) !== JSON.stringify(after[key]);
  return pickSettings(after, ADJUSTABLE_KEYS.filter(differs));
}
