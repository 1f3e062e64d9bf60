import * as z from "zod";
import { SeatChoice } from "./connection.ts";
import { ownerText } from "./owner_text.ts";
import { LimitsRequest } from "./setting_requests.ts";

const Option = z.string().trim().min(1, "An option is empty.").max(
  300,
  "An option may have 300 characters.",
);

export const JuryRequest = z.strictObject({
  question: ownerText("The question"),
  members: z.array(SeatChoice).optional(),
  /** Null keeps the default council out. */
  council: z.string().nullish(),
  /** A juror, or any other connection. Null, here and in `via`, overrides a council's choice. */
  judge: z.string().nullish(),
  options: z.array(Option).max(20, "A jury takes 20 options.").optional(),
  /** The exit status is 2 if another position wins. */
  expect: z.string().trim().min(1, "The expected position is empty.").max(300).optional(),
  topic: z.string().trim().min(1, "The topic is empty.").max(40).regex(
    /^[^|]*$/,
    "A topic cannot hold a |.",
  ).optional(),
  /** Rules for this question alone. */
  weights: z.array(z.string()).optional(),
  debate: z.boolean().optional(),
  via: z.literal("hermes").nullish(),
  attachments: z.array(z.string()).optional(),
  limits: LimitsRequest.optional(),
  /** Simulate it. A paced one speaks at a readable speed. */
  demo: z.union([z.boolean(), z.literal("paced")]).optional(),
});
export type JuryRequest = z.infer<typeof JuryRequest>;

export const JuryDraft = JuryRequest.partial({ question: true });
export type JuryDraft = z.infer<typeof JuryDraft>;
