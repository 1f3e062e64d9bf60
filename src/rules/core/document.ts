import * as z from "zod";
import { Remedies } from "./call.ts";
import { StoredSize } from "./stored_size.ts";

/** A picture as members are sent it. `page` is its number in a PDF. */
export const ImageFacts = z.object({
  mediaType: z.enum(["image/png", "image/jpeg"]),
  width: z.number(),
  height: z.number(),
  bytes: z.number(),
  page: z.number().optional(),
});
export type ImageFacts = z.infer<typeof ImageFacts>;

/** Where and when a document was fetched. Neither address holds credentials. */
export const DocumentSource = z.object({
  url: z.string(),
  redirectedTo: z.string().optional(),
  fetchedAt: z.string(),
});
export type DocumentSource = z.infer<typeof DocumentSource>;

/** What the record says about an attachment. Its text is kept apart, so that it can be removed. */
export const DocumentFacts = z.object({
  id: z.string(),
  name: z.string(),
  characters: z.number(),
  /** For the estimate. Release 0.1.0 left it out. */
  size: StoredSize.optional(),
  /** An image, the pieces of a long one, or a PDF's scanned pages. They are kept with the text. */
  images: z.array(ImageFacts).optional(),
  /** Its text tells next to nothing without its pictures. */
  imageOnly: z.boolean().optional(),
  source: DocumentSource.optional(),
  /** Of a web page, only the main text was read. */
  mainText: z.boolean().optional(),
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
export const ShownDocument = DocumentFacts.extend({
  shownCharacters: z.number(),
  /** The owner's message that it came with. Absent if it came with the brief. */
  entry: z.string().optional(),
});
export type ShownDocument = z.infer<typeof ShownDocument>;
