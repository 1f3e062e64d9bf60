import * as z from "zod";
import { STATUSES } from "./log.ts";
import { type ProcedureName, TRAITS } from "./traits.ts";

const VerdictLine = z.object({ code: z.string(), label: z.string() }).nullable();

/** One question of a reconvened meeting. */
export const SessionOutline = z.object({
  session: z.number(),
  question: z.string().describe("Its start, on one line"),
  verdict: VerdictLine,
  firstEntry: z.string().nullable(),
  answerEntry: z.string().nullable(),
  updatedAt: z.number(),
});
export type SessionOutline = z.infer<typeof SessionOutline>;

/** What the history lists of a meeting or jury. Derived from its log. */
export const Outline = z.object({
  id: z.string(),
  procedure: z.enum(Object.keys(TRAITS) as ProcedureName[]),
  subject: z.string().describe("The start of the brief or question, on one line"),
  status: z.enum(STATUSES),
  createdAt: z.number(),
  updatedAt: z.number(),
  seq: z.number().describe("The log's length when this was derived"),
  members: z.array(z.string()),
  verdict: VerdictLine.describe("That of the latest session"),
  simulated: z.boolean(),
  unapplied: z.boolean().describe("A candidate commit is waiting for Apply or Discard"),
  folder: z.string().optional().describe("The workspace's path"),
  /** This and `sessions` are absent from a card that release 0.1.0 wrote. */
  cost: z.number().nullable().optional().describe("Dollars, of all sessions. Null is unknown"),
  sessions: z.array(SessionOutline).optional().describe("Empty unless it was reconvened"),
});
export type Outline = z.infer<typeof Outline>;

export const PassageField = z.enum(["brief", "documents", "members", "answer", "transcript"]);

/** A searchable piece of a meeting or jury. */
export interface Passage {
  field: z.infer<typeof PassageField>;
  text: string;
  /** The entry's id, or the document's name. */
  ref?: string;
}
