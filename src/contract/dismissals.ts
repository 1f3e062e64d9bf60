// A finding that the owner has dismissed, as it is asked for and listed.
import * as z from "zod";
import { Dismissal } from "../rules/review/recall_events.ts";

const MOST_REASON = 2000;
const NO_REASON = "Give a reason. Members need it to tell this finding from another on its line.";

export const DismissRequest = z.strictObject({
  finding: z.string().trim().min(1, "Name a finding, such as f1."),
  reason: z.string(NO_REASON).trim().min(1, NO_REASON)
    .max(MOST_REASON, `The reason may have ${MOST_REASON} characters.`),
});
export type DismissRequest = z.infer<typeof DismissRequest>;

export const SavedDismissal = Dismissal.omit({ key: true }).extend({
  id: z.string(),
  repository: z.string().describe("Its main working tree, or the folder if there is no repository"),
  file: z.string().describe("From the repository's root"),
  line: z.number().nullable(),
  title: z.string(),
  review: z.string().describe("The review in which it was dismissed"),
  finding: z.string(),
  at: z.number(),
});
export type SavedDismissal = z.infer<typeof SavedDismissal>;
