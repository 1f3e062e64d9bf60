import * as z from "zod";
import { MAX_SEATS } from "../rules/core/defaults.ts";
import { COUNCIL_KEYS } from "../rules/core/setting_keys.ts";
import { settingsShape } from "../rules/core/stored_settings.ts";
import { Name, SeatChoice } from "./connection.ts";
import { CouncilSettingsRequest } from "./setting_requests.ts";

const SEATS = `A council has 2 to ${MAX_SEATS} seats.`;

export const Council = z.strictObject({
  name: Name,
  members: z.array(SeatChoice, SEATS).min(2, SEATS).max(MAX_SEATS, SEATS),
  settings: z.strictObject(settingsShape(COUNCIL_KEYS)).partial().default({}),
  jury: z.strictObject({
    /** A connection. */
    judge: z.string(),
    debate: z.boolean(),
    via: z.literal("hermes"),
  }).partial().optional(),
});
export type Council = z.infer<typeof Council>;

export const CouncilRequest = Council.partial({ members: true }).extend({
  settings: CouncilSettingsRequest.default({}),
  from: z.string().optional().describe("A meeting or jury whose members and settings to take."),
  without: z.array(z.string()).default([]).describe(
    "Groups of settings, or members, to leave out.",
  ),
  replace: z.boolean().default(false),
});
export type CouncilRequest = z.infer<typeof CouncilRequest>;

/** Each field that is given replaces the council's, whole. */
export const CouncilEdit = Council.extend({ settings: CouncilSettingsRequest }).partial();
export type CouncilEdit = z.infer<typeof CouncilEdit>;

export const CouncilView = Council.extend({
  id: z.string(),
  name: z.string(),
  members: z.array(SeatChoice.extend({ perspective: z.string().optional() })),
  default: z.boolean(),
  names: z.array(z.string()).describe("The members' names, seat by seat."),
  removed: z.array(z.string()).describe("The members and judge whose connection has been removed."),
  summary: z.array(z.string()).describe("The settings, in words."),
});
export type CouncilView = z.infer<typeof CouncilView>;
