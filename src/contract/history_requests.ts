// What clients may ask of the history.
import * as z from "zod";
import { normalize } from "../lib/unicode.ts";

const line = (what: string, most: number) =>
  z.string().transform((text) => normalize(text.replace(/[\s\p{Cc}]+/gu, " ").trim(), "NFC"))
    .pipe(z.string().max(most, `${what} can have at most ${most} characters.`));

/** Commas separate tags too. */
const Tags = z.array(z.string()).transform((tags) => tags.flatMap((tag) => tag.split(/[,，、]/)))
  .pipe(z.array(line("A tag", 40)));

/** An empty name or project removes it. `tags` replaces them all. */
export const LabelChange = z.strictObject({
  name: line("A name", 200),
  pinned: z.boolean(),
  tags: Tags,
  addTags: Tags,
  removeTags: Tags,
  project: line("A project's name", 80),
  archived: z.boolean(),
}).partial();
export type LabelChange = z.infer<typeof LabelChange>;

const KEEP = "The number to keep must be all, max or a whole number from 1.";

/** `all` removes nothing; `max` keeps as many as the disk has room for. */
export const Keep = z.union([z.literal("all"), z.literal("max"), z.int(KEEP).min(1, KEEP)], KEEP);
export type Keep = z.infer<typeof Keep>;

export const AlikeRequest = z.strictObject({
  question: z.string(),
  options: z.array(z.string()).optional().describe("A jury's"),
  folder: z.string().optional().describe("The workspace's path, if it has one"),
});
export type AlikeRequest = z.infer<typeof AlikeRequest>;
