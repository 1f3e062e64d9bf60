// Who would sit, on what terms, and what it would take.
import * as z from "zod";
import type { Estimate } from "../rules/core/estimate.ts";
import { Seat } from "../rules/core/seat.ts";
import { StoredLimits, StoredSettings } from "../rules/core/stored_settings.ts";

const EstimateShape = z.object({
  typicalCalls: z.number(),
  allowance: z.number(),
  low: z.number().describe("Dollars, for the seats whose price is known"),
  high: z.number(),
  unpriced: z.array(z.string()),
  subscription: z.array(z.string()),
  recipients: z.array(z.string()),
  warnings: z.array(z.string()).describe("One model in several seats, or research with no search"),
  parts: z.number().optional().describe("For a change that is too large to read at once"),
}) satisfies z.ZodType<Estimate>;

export const MeetingPreview = z.object({
  seats: z.array(Seat),
  settings: StoredSettings,
  council: z.string().nullable(),
  estimate: EstimateShape,
  fromRepository: z.array(z.string()).describe(
    "What it takes from .moot.yaml, and the conventions",
  ),
});

export const JuryPreview = MeetingPreview.omit({ fromRepository: true }).extend({
  seats: z.array(Seat).describe("The jurors, then a judge who is not one of them"),
  settings: StoredLimits,
  jurors: z.array(Seat),
  judge: Seat.nullable(),
  debate: z.boolean(),
  via: z.literal("hermes").optional(),
  topic: z.string(),
  weights: z.array(z.object({ seat: z.string(), weight: z.number() })),
});
export type JuryPreview = z.infer<typeof JuryPreview>;
