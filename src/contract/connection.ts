// What the owner may say about a connection, and what is shown of one. A key only ever goes in.
import * as z from "zod";
import { Remedies } from "../rules/core/call.ts";
import { normalize } from "../lib/unicode.ts";
import { EFFORTS } from "../rules/core/levels.ts";
import { ConnectionType, Price } from "../rules/core/seat.ts";
import { headerProblem } from "./headers.ts";
import { perspectiveTitle } from "./perspectives.ts";

function oneOf<const Value extends string>(name: string, values: readonly Value[]) {
  return z.enum(values, `The ${name} must be one of ${values.join(", ")}.`);
}

const Type = oneOf("type", ConnectionType.options);

export const Preset = oneOf("preset", ["ollama", "lmstudio", "vllm", "llamacpp"]);
export type Preset = z.infer<typeof Preset>;

/** Of a connection or a council. Commas and equals signs have a meaning in `--members`. */
export const Name = z.string()
  .transform((name) => normalize(name, "NFC").trim().replace(/\s+/g, " "))
  .pipe(
    z.string()
      .min(1, "A name cannot be empty.")
      .max(80, "A name may have at most 80 characters.")
      .regex(/[^.]/, "A name needs more than dots.")
      .regex(
        /^[^,=\p{Cc}]*$/u,
        "A name cannot hold a comma, an equals sign or a control character.",
      ),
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

/** Checked as a whole, so that no message gives a mistyped name, which may be a secret. */
const HeaderEdits = z.record(z.string(), z.string().nullable()).check(({ value, issues }) => {
  const problems = Object.entries(value).map(([name, text]) => headerProblem(name, text));
  const message = problems.find(Boolean);
  if (message) issues.push({ code: "custom", message, input: undefined });
}).describe("Headers to send, by name. Null removes one, and those not named stay.");

const Model = z.string().trim()
  .regex(/^(?!-)\P{Cc}{1,300}$/u, "Give the model's id, as its provider lists it.");

const ContextTokens = z.int("The context size is a whole number of tokens.")
  .min(1024, "The context size must be at least 1,024 tokens.");

/** Where models are to be found. */
export const Provider = z.strictObject({
  type: Type,
  preset: Preset.optional(),
  baseUrl: z.string().trim().max(2000).optional(),
  key: Key.optional(),
});
export type Provider = z.infer<typeof Provider> & { headers?: Record<string, string> };

/** A field left out stays as it is, and null clears it. */
export const ConnectionEdit = z.strictObject({
  type: Type,
  name: Name,
  model: Model.nullable(),
  perspective: PerspectiveInput,
  preset: Preset.nullable(),
  baseUrl: z.string().trim().max(2000).nullable(),
  key: Key.nullable(),
  headers: HeaderEdits.nullable(),
  contextTokens: ContextTokens.nullable(),
  effort: oneOf("effort", EFFORTS).nullable(),
  images: z.boolean().nullable(),
  price: Price.nullable(),
}).partial();
export type ConnectionEdit = z.infer<typeof ConnectionEdit>;

/** The name defaults to the model's, and a coding CLI's model to its own default. */
export const ConnectionInput = ConnectionEdit.extend({
  /** A connection whose type, address, saved key and headers the new one starts from. */
  like: z.string().optional(),
});
export type ConnectionInput = z.infer<typeof ConnectionInput>;

export const ConnectionView = z.object({
  id: z.string(),
  name: z.string(),
  type: ConnectionType,
  model: z.string().nullable().describe("Null is a coding CLI's own default."),
  perspective: z.string(),
  preset: Preset.nullable(),
  baseUrl: z.string().nullable(),
  contextTokens: z.number().nullable().describe("The owner's figure, if one was given."),
  effort: z.enum(EFFORTS).nullable().describe("Null leaves it to the provider."),
  images: z.boolean().nullable().describe("Whether it can see, if the owner has said."),
  price: Price.nullable().describe("The owner's figures, if they were given."),
  provider: z.string().describe("The vendor, preset or program, in words."),
  recipient: z.string(),
  browses: z.boolean(),
  credential: z.enum(["saved", "environment", "sign-in", "none"]),
  headers: z.array(z.string()).describe("The names of its own headers. Values only go in."),
  ready: z.boolean(),
  problem: z.string().nullable().describe("Why it is not ready, and what mends that."),
  remedies: Remedies,
});
export type ConnectionView = z.infer<typeof ConnectionView>;

export const SavedConnection = ConnectionView.extend({ warnings: z.array(z.string()) });
export type SavedConnection = z.infer<typeof SavedConnection>;

export const ListedModel = z.object({
  id: z.string(),
  label: z.string().optional(),
  created: z.number().optional(),
  contextTokens: z.number().optional(),
  maxOutputTokens: z.number().optional(),
  /** Where the list says that the model reasons. */
  thinks: z.boolean().optional(),
  /** Where the list says whether the model takes pictures. */
  sees: z.boolean().optional(),
  price: Price.optional(),
  /** False for embedding, speech, image and moderation models. */
  chat: z.boolean(),
});
export type ListedModel = z.infer<typeof ListedModel>;

export const ModelList = z.object({
  models: z.array(ListedModel),
  fetchedAt: z.number().nullable().describe("Null when the provider has never answered."),
  problem: z.object({
    kind: z.enum(["unreachable", "rejected", "blocked", "other"])
      .describe("`blocked` is by a certificate, a proxy or a missing header."),
    message: z.string(),
    remedies: Remedies,
  })
    .nullable().describe("Why the models are the last list, and not today's."),
});
export type ModelList = z.infer<typeof ModelList>;

export const TestStage = z.enum(["reach", "key", "reply"]);
export type TestStage = z.infer<typeof TestStage>;

export const TestReport = z.object({
  ok: z.boolean(),
  stages: z.array(
    z.object({
      stage: TestStage,
      status: z.enum(["passed", "failed", "skipped"]),
      detail: z.string(),
      remedies: Remedies,
    }),
  ),
});
export type TestReport = z.infer<typeof TestReport>;

/** Something at hand that no connection uses yet. */
export const Offer = z.object({
  provider: Provider.omit({ key: true }),
  label: z.string(),
  source: z.string().describe("The key's variable, or the server's address."),
});
export type Offer = z.infer<typeof Offer>;

export const Adopted = z.object({
  connections: z.array(SavedConnection),
  council: z.string().nullable().describe("The council that was saved, if one was."),
  warnings: z.array(z.string()),
});
export type Adopted = z.infer<typeof Adopted>;

export const ProviderKind = Provider.omit({ key: true }).extend({
  label: z.string(),
  keyPage: z.string().optional(),
  keyFrom: z.string().optional().describe("The server's variable that holds a key for it."),
});
export type ProviderKind = z.infer<typeof ProviderKind>;

export const Diagnosis = z.object({
  group: z.enum(["Programs", "Keys", "Connections", "Councils", "Workspaces"]),
  name: z.string(),
  status: z.enum(["ok", "absent", "problem"]).describe("`absent` is optional, and not there."),
  detail: z.string().describe("What was found, and for a gap, what mends it."),
  remedies: Remedies,
});
export type Diagnosis = z.infer<typeof Diagnosis>;
