// What clients are told of the history: labels, summaries, searches and retention.
import * as z from "zod";
import { Outline, PassageField, SessionOutline } from "../rules/core/outline.ts";
import { Keep } from "./history_requests.ts";

/** Kept outside the log, so that organising a meeting never changes its digest. */
export const Labels = z.object({
  name: z.string().nullable(),
  pinned: z.boolean(),
  tags: z.array(z.string()),
  project: z.string().nullable(),
  archived: z.boolean(),
});
export type Labels = z.infer<typeof Labels>;

export const Summary = Outline.extend({
  ...Labels.shape,
  title: z.string().describe("The name, else the subject"),
});
export type Summary = z.infer<typeof Summary>;

/** Where a search term stands, with the text around it. */
export const Hit = z.object({
  field: z.enum([...PassageField.options, "name", "tags", "project"]),
  ref: z.string().optional(),
  session: z.number().optional().describe("In a reconvened meeting, the one that it stands in"),
  before: z.string(),
  match: z.string(),
  after: z.string(),
});
export type Hit = z.infer<typeof Hit>;

export const Listed = Summary.extend({
  hits: z.array(Hit).describe("One for each search term. Recall gives none for a near match"),
});
export type Listed = z.infer<typeof Listed>;

export const HistoryPage = z.object({
  meetings: z.array(Listed),
  more: z.boolean(),
  unsearched: z.number().describe("Meetings left out of a search while the index is rebuilt"),
});
export type HistoryPage = z.infer<typeof HistoryPage>;

const Facet = z.object({ name: z.string(), count: z.number() });
export type Facet = z.infer<typeof Facet>;

const NextToGo = z.array(Summary).describe("What would be removed to make way for a new meeting");

export const Overview = z.object({
  total: z.number(),
  tags: z.array(Facet),
  projects: z.array(Facet),
  next: NextToGo,
});
export type Overview = z.infer<typeof Overview>;

const Space = z.record(
  z.enum(["used", "disk", "free", "reserve", "growth", "unit", "kept", "room"]),
  z.number(),
).describe("In bytes, but `kept` and `room` count meetings that are not pinned or archived");
export type Space = z.infer<typeof Space>;

export const Retention = z.object({
  keep: Keep,
  space: Space,
  pinned: z.number(),
  archived: z.number(),
  next: NextToGo,
});
export type Retention = z.infer<typeof Retention>;

/** The `details` of a refusal that asks before retention removes meetings. */
export type Removals = { count: number; first: Summary[] };

/** What deleting a meeting does, a line for each thing. */
export const Deletion = z.object({
  id: z.string(),
  title: z.string(),
  goes: z.array(z.string()),
  stays: z.array(z.string()),
});
export type Deletion = z.infer<typeof Deletion>;

const Decision = SessionOutline.omit({ firstEntry: true, answerEntry: true })
  .extend({ decided: z.string().describe("The start of the answer, or the jury's verdict") });
export type Decision = z.infer<typeof Decision>;

export const Recalled = Listed.extend({
  decided: z.string().describe("That of the last decision"),
  decisions: z.array(Decision).describe("One for each question, oldest first"),
});
export type Recalled = z.infer<typeof Recalled>;

/** An earlier verdict on a question like the one that is about to be asked. */
export const Alike = Decision.extend(Outline.pick({ id: true, procedure: true }).shape)
  .extend({ turnedOutWrong: z.boolean().describe("By its recorded outcome") });
export type Alike = z.infer<typeof Alike>;
