import * as z from "zod";
import { EFFORTS } from "./levels.ts";

export const ConnectionType = z.enum([
  "codex",
  "claude",
  "hermes",
  "openai",
  "anthropic",
  "gemini",
  "grok",
  "huggingface",
  "openrouter",
  "compatible",
]);
export type ConnectionType = z.infer<typeof ConnectionType>;

/** Dollars per million tokens. */
export const Price = z.object({
  input: z.number().nonnegative(),
  cachedInput: z.number().nonnegative(),
  cacheWrite: z.number().nonnegative(),
  output: z.number().nonnegative(),
});
export type Price = z.infer<typeof Price>;

/** A connection as it stood when it was seated. It holds no secret, so it can go on the record. */
export const Seat = z.object({
  /** A letter, by position. Members know each other only by it. */
  id: z.string(),
  connectionId: z.string(),
  name: z.string(),
  /** A `scripted` seat belongs to a demo. */
  type: z.enum([...ConnectionType.options, "scripted"]),
  model: z.string(),
  family: z.string(),
  /** Whose servers receive the content, in words: "OpenAI", "this machine". */
  recipient: z.string(),
  /** The title of a built-in perspective, free text, or empty. */
  perspective: z.string(),
  contextTokens: z.number(),
  /** Nobody has said what the context size is, so it comes from the model's name, or is a default. */
  contextGuessed: z.boolean().optional(),
  /** The most that the model can write in one call, where that is known. */
  maxOutputTokens: z.number().nullable(),
  /** Set once its provider has reported more tokens than Moot counted. */
  countFactor: z.number().optional(),
  /** The output that a call gets when the owner sets none, if more than `PLAIN_OUTPUT`. */
  outputTokens: z.number().optional(),
  /** What a long turn takes, for a model that thinks before it answers. */
  thinkingTokens: z.number().optional(),
  /** The connection's. A meeting's own wins. */
  effort: z.enum(EFFORTS).nullish(),
  /** The most pictures that it takes in a request, where that is known. 0 is a model that cannot see. */
  maxImages: z.number().optional(),
  browses: z.boolean(),
  /** Whose tools it works with: Moot's, its own (a coding CLI), or none. */
  tools: z.enum(["moot", "own", "none"]),
  /** Null is unknown, never free. */
  price: Price.nullable(),
  /** Calls are covered by a subscription, not billed by the token. */
  subscription: z.boolean(),
  /** Set while its subscription is on overage: the dollars that its last call cost. */
  overageCost: z.number().optional(),
});
export type Seat = z.infer<typeof Seat>;

/** The sizes that a call can show to be wrong. */
export const Sizes = Seat.pick({ contextTokens: true, outputTokens: true, maxImages: true })
  .partial();
export type Sizes = z.infer<typeof Sizes>;
