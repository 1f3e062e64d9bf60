// What a review's first event holds of the review before it, and of the owner's dismissals. It is
// all copied, so that the record stands when they are gone.
import * as z from "zod";
import { Diff } from "../core/workspace.ts";
import { ProofResult, RaisedFinding, Ruling } from "./events.ts";

/** Where a carried finding came from. */
export const FindingOrigin = z.object({
  /** Its finders' names. */
  foundBy: z.array(z.string()),
  /** Its status there, if nothing has changed that could alter it. Otherwise members rule again. */
  status: z.enum(["reproduced", "confirmed", "unconfirmed", "disputed"]).nullable(),
  /** If not, members who all refute it have changed their minds, and nothing was fixed. */
  mayBeFixed: z.boolean(),
});
export type FindingOrigin = z.infer<typeof FindingOrigin>;

export const CarriedFinding = z.object({
  id: z.string(),
  /** Its finder's seat in this review, or `moot` if it has none. */
  by: z.string(),
  blind: z.boolean(),
  raised: RaisedFinding,
  proved: ProofResult.nullable(),
  rulings: z.array(Ruling.extend({ by: z.string() })),
  answer: z.string().nullable(),
  /** The key of the dismissal that kept it aside there. */
  dismissal: z.string().optional(),
  earlier: FindingOrigin,
});
export type CarriedFinding = z.infer<typeof CarriedFinding>;

export const ReviewUpdate = z.object({
  /** What is left to search. */
  diff: Diff,
  /** The files that the earlier review covered: all of each, or all but its part of `diff`. */
  carried: z.array(z.object({ path: z.string(), readBy: z.array(z.string()) })),
});
export type ReviewUpdate = z.infer<typeof ReviewUpdate>;

export const ReviewRecall = z.object({
  review: z.string(),
  digest: z.string(),
  /** Whether the code may differ from what that review had. */
  changed: z.boolean(),
  /** Null where everything is searched again, and `cause` then says why. */
  update: ReviewUpdate.nullable(),
  cause: z.string().nullable(),
  findings: z.array(CarriedFinding),
  /** The ids of blocking findings that are not carried, as members may no longer read their files. */
  withheld: z.array(z.string()).optional(),
  /** The highest number given to a finding so far, so that an id means one fault on a branch. */
  numbered: z.number(),
});
export type ReviewRecall = z.infer<typeof ReviewRecall>;

/** A finding that the owner or the team has judged false. One from .moot.yaml has no wording. */
export const Dismissal = z.object({
  key: z.string(),
  file: z.string(),
  quote: z.string(),
  reason: z.string(),
  side: z.enum(["present", "deleted", "missing"]).optional(),
  title: z.string().optional(),
  why: z.string().optional(),
  /** The lines around the quote, which tell it from the same code elsewhere in the file. */
  excerpt: z.string().optional(),
});
export type Dismissal = z.infer<typeof Dismissal>;
