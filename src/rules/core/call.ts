// What one model call leaves on the record, whichever procedure made it.
import * as z from "zod";
import { REMEDY_ACTIONS } from "./refusal.ts";

export const Usage = z.object({
  /** All input tokens, cached ones included. */
  input: z.number(),
  cachedInput: z.number(),
  output: z.number(),
  /** Dollars billed. Null is unknown. */
  cost: z.number().nullable(),
  /** A subscription's allowance had run out, so this was billed. */
  overage: z.boolean().optional(),
});
export type Usage = z.infer<typeof Usage>;

/** For a call that the provider turned away unbilled. */
export const NO_USAGE: Usage = { input: 0, cachedInput: 0, output: 0, cost: 0 };

export const Remedies = z.array(
  z.object({ action: z.enum(REMEDY_ACTIONS), name: z.string().optional(), words: z.string() }),
).optional();

/** What a provider said of a prompt that was too long, in its own count of tokens. */
export const Overflow = z.object({
  limit: z.number().optional(),
  counted: z.number().optional(),
  /** The limit is the account's, and not the model's. */
  ofAccount: z.boolean().optional(),
});
export type Overflow = z.infer<typeof Overflow>;

export const Fault = z.object({
  kind: z.enum([
    "passing", // 429, 5xx, a broken stream: tried again after a wait
    "final", // a bad key, an unknown model, a sandbox that cannot start
    "cut-off", // out of output tokens: asked once more, with more room
    "unreadable", // empty, or without the fields that the step needs: asked once more
    "timeout", // silent for the turn time, or never ending
    "stopped", // ended by the owner or a limit: not the member's failure
    "unfit", // what may never be cut does not fit the model's context
  ]),
  /** The cause and what to do about it, with keys scrubbed. */
  message: z.string(),
  remedies: Remedies,
  /** Of an unfit fault that came from the provider. */
  overflow: Overflow.optional(),
  /** The provider refused the pictures, and takes no more than this many. */
  maxImages: z.number().optional(),
  /** The wait that the provider asked for. */
  retryAfterMs: z.number().optional(),
  /** Of a passing fault: the provider is too busy, or failed in some other way of its own. */
  outage: z.enum(["overload", "error"]).optional(),
  /** The engine will ask again after this long. */
  waitMs: z.number().optional(),
});
export type Fault = z.infer<typeof Fault>;

/** A web page that a member's search tool returned. */
export const Source = z.object({
  url: z.string(),
  title: z.string().optional(),
  date: z.string().optional(),
});
export type Source = z.infer<typeof Source>;

/** One use of a tool, in brief: `detail` is the path, command or query. */
export const Activity = z.object({ tool: z.string(), detail: z.string(), failed: z.boolean() });
export type Activity = z.infer<typeof Activity>;

/** The share of a large change that one call is about. */
export const Part = z.object({
  /** From 1, within its batch. Members with the same number are sent the same pieces. */
  number: z.number(),
  pieces: z.array(z.number()),
});
export type Part = z.infer<typeof Part>;

/** Files that a member was sent whole, or that its tools returned whole. */
export const FilesRead = z.object({
  /** The hash of the diff that they changed in. Null in a review of the whole folder. */
  diff: z.string().nullable(),
  files: z.array(z.string()),
  /** The pieces of that diff that it was sent, by their places in its list. */
  pieces: z.array(z.number()).optional(),
});
export type FilesRead = z.infer<typeof FilesRead>;
