// What clients are told of spending, of each model's work, and of a jury's past.
import * as z from "zod";
import { VerdictCode } from "../rules/meeting/events.ts";

export const Spend = z.object({
  calls: z.int(),
  cost: z.number().nullable().describe("Dollars. Null if any call's cost is unknown"),
  knownCost: z.number().describe("Dollars, for the calls whose cost is known"),
  unpricedCalls: z.int(),
  subscriptionCalls: z.int(),
  interruptedCalls: z.int().describe("Ended by a crash, so perhaps billed for more"),
});
export type Spend = z.infer<typeof Spend>;

export const MemberStats = z.object({
  model: z.string(),
  asked: z.int().describe("Attempts, without those that the owner or a limit stopped"),
  failures: z.int(),
  seconds: z.number().nullable().describe("The mean time to a usable reply"),
  findings: z.int(),
  foundAlone: z.int().describe("Findings that stood, and that no other member found"),
  dismissed: z.int().describe("Findings that the members or the owner dismissed"),
});
export type MemberStats = z.infer<typeof MemberStats>;

export const Stats = z.object({
  meetings: z.int().describe("The meetings, juries and evals that are counted"),
  pending: z.int().describe("Not counted yet, as their logs are still being read. Ask again"),
  unreadable: z.int().describe("Not counted, as their logs are damaged"),
  total: Spend,
  months: z.array(Spend.extend({ month: z.string().describe("YYYY-MM, in the server's zone") })),
  models: z.array(Spend.extend({ model: z.string() })),
  repositories: z.array(Spend.extend({ repository: z.string().nullable() })),
  members: z.array(MemberStats),
  outcomes: z.array(z.object({ verdict: VerdictCode, right: z.int(), of: z.int() }))
    .describe("How meetings turned out, by their verdict"),
});
export type Stats = z.infer<typeof Stats>;

const Count = z.object({ right: z.number().describe("A tie counts as its share"), of: z.int() });

export const TrackRecord = z.object({
  like: Count.extend({ split: z.string() }).nullable().describe("Verdicts with this one's split"),
  all: Count,
  bestMember: Count.extend({ model: z.string() }).describe(
    "Its blind answers to the same questions",
  ),
  summary: z.string(),
  warning: z.string().nullable().describe("Set if the jury has done worse than its best member"),
}).describe("From other juries' outcomes and evals, of the same models. No part of the record");
export type TrackRecord = z.infer<typeof TrackRecord>;

export const OutcomeRequest = z.strictObject({
  right: z.boolean().nullable().describe("Whether the verdict turned out right. Null clears it"),
  session: z.int().positive().optional().describe("The latest, by default"),
});
export type OutcomeRequest = z.infer<typeof OutcomeRequest>;
