import * as z from "zod";
import { Name, SeatChoice } from "./connection.ts";

const SEATS = "A council has 2 to 8 seats.";

export const CouncilSettings = z.strictObject({
  drafter: z.string(),
  neutralDrafter: z.boolean(),
  floor: z.enum(["turns", "rounds"]),
  cycles: z.int(),
  revisions: z.int(),
  research: z.boolean(),
  deepResearch: z.boolean(),
  maxOutput: z.int(),
  turnLimit: z.number(),
  timeLimit: z.number(),
  callLimit: z.int(),
  costLimit: z.number(),
}).partial();
export type CouncilSettings = z.infer<typeof CouncilSettings>;

export const Council = z.strictObject({
  name: Name,
  members: z.array(SeatChoice).min(2, SEATS).max(8, SEATS),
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

/** Settings are kept or left out a group at a time. */
export const SETTING_GROUPS = {
  drafter: ["drafter", "neutralDrafter"],
  cycles: ["cycles"],
  floor: ["floor"],
  revisions: ["revisions"],
  research: ["research", "deepResearch"],
  limits: ["maxOutput", "turnLimit", "timeLimit", "callLimit", "costLimit"],
} satisfies Record<string, (keyof CouncilSettings)[]>;
