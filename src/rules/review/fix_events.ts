// What a log holds about fixes: the findings that a meeting is to fix, and what a retest showed.
import * as z from "zod";
import { CodeQuote, Proof } from "./events.ts";
import { FileLookup } from "./file_lookup.ts";

export const FixPlan = z.object({
  /** The review's id. */
  review: z.string(),
  findings: z.array(CodeQuote.extend({
    id: z.string(),
    title: z.string(),
    /** Only one that reproduced the fault. `check` is its name among the meeting's checks. */
    proof: Proof.extend({ check: z.string() }).optional(),
  })),
});
export type FixPlan = z.infer<typeof FixPlan>;

export const Retest = z.object({
  finding: z.string(),
  quoteIsGone: z.boolean(),
  /** Where a review's own finding is quoted now. */
  found: FileLookup.optional(),
  /** Left out if no proof was run, and null if it did not finish. */
  exitCode: z.number().nullable().optional(),
});
export type Retest = z.infer<typeof Retest>;

/** Earlier findings, tried against a candidate commit or a later state of the folder. */
export const Retested = z.object({ type: z.literal("retested"), results: z.array(Retest) });
export type Retested = z.infer<typeof Retested>;
