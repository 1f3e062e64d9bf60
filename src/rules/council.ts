import * as z from "zod";
import { Name, SeatChoice } from "./connection.ts";
import type { Seat } from "./seat.ts";
import { MAX_SEATS, Settings } from "./settings.ts";

/** Settings are kept or left out a group at a time. */
export const SETTING_GROUPS = {
  drafter: ["drafter", "neutralDrafter"],
  cycles: ["cycles"],
  floor: ["floor"],
  revisions: ["revisions"],
  research: ["research", "deepResearch"],
  limits: ["maxOutput", "turnLimit", "timeLimit", "callLimit", "costLimit"],
} as const;
export type SettingGroup = keyof typeof SETTING_GROUPS;
type Saveable = typeof SETTING_GROUPS[SettingGroup][number];

const SAVEABLE: Saveable[] = Object.values(SETTING_GROUPS).flat();
const mask = Object.fromEntries(SAVEABLE.map((name) => [name, true])) as Record<Saveable, true>;

export const CouncilSettings = Settings.pick(mask).partial();
export type CouncilSettings = z.infer<typeof CouncilSettings>;

const SEATS = `A council has 2 to ${MAX_SEATS} seats.`;

export const Council = z.strictObject({
  name: Name,
  members: z.array(SeatChoice, SEATS).min(2, SEATS).max(MAX_SEATS, SEATS),
  settings: CouncilSettings.default({}),
  jury: z.strictObject({
    /** A connection. */
    judge: z.string(),
    debate: z.boolean(),
    via: z.literal("hermes"),
  }).partial().optional(),
});
export type Council = z.infer<typeof Council>;

export interface CouncilView extends Council {
  id: string;
  default: boolean;
  /** The members' names, seat by seat. */
  names: string[];
  /** The names of members whose connection has been removed. */
  removed: string[];
}

/** The part of a meeting's settings that a council can hold, less the groups left out. */
export function councilSettings(
  settings: CouncilSettings,
  without: string[] = [],
): CouncilSettings {
  const kept = Object.entries(SETTING_GROUPS).filter(([group]) => !without.includes(group));
  const names = kept.flatMap(([, names]) => names).filter((name) => settings[name] !== undefined);
  return Object.fromEntries(names.map((name) => [name, settings[name]]));
}

/** What would seat the same members again. */
export function choicesOf(seats: Seat[]): SeatChoice[] {
  return seats.map(({ connectionId, perspective, type }) => (
    { connection: connectionId, perspective, ...type === "hermes" && { via: type } }
  ));
}

/** A council's settings in a few words each. */
export function describeSettings({ settings, jury = {}, names }: CouncilView): string[] {
  const { drafter, neutralDrafter, floor, cycles, revisions, research, deepResearch } = settings;
  const drafterName = names[(drafter ?? "A").charCodeAt(0) - "A".charCodeAt(0)];
  const given = (value: unknown, words: string) => value !== undefined && value !== null && words;
  return [
    (drafter || neutralDrafter) && `${neutralDrafter ? "neutral " : ""}drafter ${drafterName}`,
    given(floor, `floor in ${floor}`),
    given(cycles, `cycles ${cycles}`),
    given(revisions, `revisions ${revisions}`),
    deepResearch ? "deep research" : research && "research",
    given(settings.maxOutput, `${settings.maxOutput} tokens a call`),
    given(settings.turnLimit, `${settings.turnLimit} s a turn`),
    given(settings.timeLimit, `${settings.timeLimit} min`),
    given(settings.callLimit, `${settings.callLimit} calls`),
    given(settings.costLimit, `$${settings.costLimit}`),
    given(jury.judge, "a jury's judge"),
    jury.debate === false && "no second round in a jury",
    given(jury.via, "juries through Hermes"),
  ].filter((words) => typeof words === "string");
}
