import * as z from "zod";
import { Remedies } from "./call.ts";
import { TextSize } from "./text_size.ts";

/** What the record says about an attachment. Its text is kept apart, so that it can be removed. */
export const DocumentFacts = z.object({
  id: z.string(),
  name: z.string(),
  characters: z.number(),
  /** For the estimate. Release 0.1.0 left it out. */
  size: TextSize.optional(),
  warnings: z.array(z.string()),
  /** Where markers stand in place of secrets: "lines 3, 9". */
  markedLines: z.string().optional(),
  /** Why it could not be read at all. */
  problem: z.string().nullable(),
  remedies: Remedies,
  /** The owner chose to send it as it is, secrets and all. */
  included: z.boolean().optional(),
});
export type DocumentFacts = z.infer<typeof DocumentFacts>;

/** How much of a document went into the prompts. */
export const ShownDocument = DocumentFacts.extend({ shownCharacters: z.number() });
export type ShownDocument = z.infer<typeof ShownDocument>;
