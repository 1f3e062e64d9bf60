// What the owner may say about a connection, and what is shown of one. A key only ever goes in.
import * as z from "zod";
import { perspectiveTitle } from "./perspectives.ts";
import { ConnectionType, Price } from "./seat.ts";

function oneOf<const Value extends string>(name: string, values: readonly Value[]) {
  return z.enum(values, `The ${name} must be one of ${values.join(", ")}.`);
}

const Type = oneOf("type", ConnectionType.options);

export const Preset = oneOf("preset", ["ollama", "lmstudio", "vllm", "llamacpp"]);
export type Preset = z.infer<typeof Preset>;

/** Of a connection or a council. Commas part the names in `--members`. */
export const Name = z.string()
  .transform((name) => name.normalize("NFC").trim().replace(/\s+/g, " "))
  .pipe(
    z.string()
      .min(1, "A name cannot be empty.")
      .max(80, "A name may have at most 80 characters.")
      .regex(/^[^,\p{Cc}]*$/u, "A name cannot hold a comma or a control character."),
  );

export const PerspectiveInput = z.string()
  .max(2000, "A perspective may have at most 2,000 characters.")
  .transform(perspectiveTitle);

/** One seat as the owner asks for it. */
export const SeatChoice = z.strictObject({
  /** An id, a name or an unambiguous prefix of either, in any letter case. */
  connection: z.string().trim().min(1, "Name a connection for each seat."),
  /** Takes the place of the connection's own. */
  perspective: PerspectiveInput.optional(),
  via: z.literal("hermes").optional(),
});
export type SeatChoice = z.infer<typeof SeatChoice>;

export const Key = z.string().trim()
  .regex(/^[!-~]{1,4096}$/, "A key is one word of plain characters. Copy it again, on its own.");

const Model = z.string().trim()
  .regex(/^(?!-)\P{Cc}{1,300}$/u, "Give the model's id, as `moot models TYPE` lists it.");

const ContextTokens = z.int("The context size is a whole number of tokens.")
  .min(1024, "The context size must be at least 1,024 tokens.");

/** Where models are to be found. */
export const Provider = z.strictObject({
  type: Type,
  preset: Preset.optional(),
  baseUrl: z.string().trim().max(2000).optional(),
  key: Key.optional(),
});
export type Provider = z.infer<typeof Provider>;

/** A field left out stays as it is, and null clears it. */
export const ConnectionEdit = z.strictObject({
  type: Type,
  name: Name,
  model: Model.nullable(),
  perspective: PerspectiveInput,
  preset: Preset.nullable(),
  baseUrl: z.string().trim().max(2000).nullable(),
  key: Key.nullable(),
  contextTokens: ContextTokens.nullable(),
  price: Price.nullable(),
}).partial();
export type ConnectionEdit = z.infer<typeof ConnectionEdit>;

/** The name defaults to the model's, and a coding CLI's model to its own default. */
export const ConnectionInput = ConnectionEdit.extend({
  type: Type,
  /** A connection whose address and saved key the new one starts from. */
  like: z.string().optional(),
});
export type ConnectionInput = z.infer<typeof ConnectionInput>;

export interface ConnectionView {
  id: string;
  name: string;
  type: ConnectionType;
  /** Null is a coding CLI's own default. */
  model: string | null;
  perspective: string;
  preset: Preset | null;
  baseUrl: string | null;
  /** The owner's figures, which win over the provider's. */
  contextTokens: number | null;
  price: Price | null;
  /** The vendor, preset or program, in words. */
  provider: string;
  recipient: string;
  browses: boolean;
  credential: "saved" | "environment" | "sign-in" | "none";
  ready: boolean;
  /** Why it is not ready, and what mends that. */
  problem: string | null;
}

export const ListedModel = z.object({
  id: z.string(),
  label: z.string().optional(),
  created: z.number().optional(),
  contextTokens: z.number().optional(),
  maxOutputTokens: z.number().optional(),
  price: Price.optional(),
  /** False for embedding, speech, image and moderation models. */
  chat: z.boolean(),
});
export type ListedModel = z.infer<typeof ListedModel>;

export interface ModelList {
  models: ListedModel[];
  /** Null when the provider has never answered. */
  fetchedAt: number | null;
  /** Why `models` is the last list and not today's. */
  problem: { kind: "unreachable" | "rejected" | "other"; message: string } | null;
}

export const TEST_STAGES = ["reach", "key", "reply"] as const;
export type TestStage = typeof TEST_STAGES[number];

export interface TestReport {
  ok: boolean;
  stages: { stage: TestStage; status: "passed" | "failed" | "skipped"; detail: string }[];
}

export interface SavedConnection extends ConnectionView {
  warnings: string[];
}

/** Something at hand that no connection uses yet. */
export interface Offer {
  provider: Provider;
  label: string;
  /** Where it was found, in words. */
  source: string;
}

export const FREE_MODEL_LIMITS =
  "OpenRouter allows a key 20 calls a minute and 50 a day on free models (1,000 a day once it has " +
  "bought credits); a meeting takes about 12. Their hosts may train on what you send.";
