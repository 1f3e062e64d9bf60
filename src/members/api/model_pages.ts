// Each vendor's page of models. Only the id is insisted on: a detail that is odd is left unknown.
import * as z from "zod";
import type { Price } from "../../rules/core/seat.ts";

const maybe = <T>(schema: z.ZodType<T>) => schema.optional().catch(undefined);
const text = maybe(z.string());
const count = maybe(z.number().positive());
const markIf = (thinks: boolean | undefined) => thinks ? { thinks } : {};
const sightOf = (inputs: string[] | undefined, name: string) =>
  inputs ? { sees: inputs.includes(name) } : {};
const date = maybe(z.string().transform(Date.parse).pipe(z.number().positive()));

export const AnthropicPage = z.object({
  data: z.array(z.object({
    id: z.string(),
    display_name: text,
    created_at: date,
    max_input_tokens: count,
    max_tokens: count,
  })),
  has_more: maybe(z.boolean()),
  last_id: text,
}).transform(({ data, has_more, last_id }) => ({
  next: has_more ? last_id : undefined,
  models: data.map((model) => ({
    id: model.id,
    label: model.display_name,
    created: model.created_at,
    contextTokens: model.max_input_tokens,
    maxOutputTokens: model.max_tokens,
    chat: true,
  })),
}));

export const GeminiPage = z.object({
  models: z.array(z.object({
    name: z.string(),
    displayName: text,
    inputTokenLimit: count,
    outputTokenLimit: count,
    thinking: maybe(z.boolean()),
    supportedGenerationMethods: maybe(z.array(z.string())),
  })).default([]),
  nextPageToken: text,
}).transform(({ models, nextPageToken }) => ({
  next: nextPageToken,
  models: models.map((model) => ({
    id: model.name.replace(/^models\//, ""),
    label: model.displayName,
    contextTokens: model.inputTokenLimit,
    maxOutputTokens: model.outputTokenLimit,
    ...markIf(model.thinking),
    chat: model.supportedGenerationMethods?.includes("generateContent") ?? true,
  })),
}));

export const OllamaPage = z.object({
  models: z.array(z.object({ name: z.string(), modified_at: date })).nullable(),
}).transform(({ models }) => ({
  models: (models ?? []).map(({ name, modified_at }) => (
    { id: name, created: modified_at, chat: true }
  )),
}));

/** Ollama sets memory aside for the whole context, so a larger one is for the owner to ask for. */
const OLLAMA_CONTEXT = 32_768;

export const OllamaDetails = z.object({
  capabilities: z.array(z.string()),
  model_info: z.record(z.string(), z.unknown()),
}).transform(({ capabilities, model_info: info }) => {
  const longest = count.parse(info[`${info["general.architecture"]}.context_length`]);
  return {
    chat: capabilities.includes("completion"),
    ...markIf(capabilities.includes("thinking")),
    ...sightOf(capabilities, "vision"),
    contextTokens: longest && Math.min(longest, OLLAMA_CONTEXT),
  };
});

/** OpenRouter gives dollars a token, as strings, and -1 where the price depends on the route. */
const perToken = z.string().regex(/^\d/).transform((rate) => Number((+rate * 1e6).toPrecision(12)))
  .pipe(z.number());

const OpenRouterPrice = z.object({
  prompt: perToken,
  completion: perToken,
  input_cache_read: maybe(perToken),
  input_cache_write: maybe(perToken),
}).transform((rates): Price => ({
  input: rates.prompt,
  cachedInput: rates.input_cache_read ?? rates.prompt,
  cacheWrite: Math.max(rates.input_cache_write ?? 0, rates.prompt),
  output: rates.completion,
}));

const HuggingFaceHost = z.object({
  status: text,
  context_length: count,
  pricing: maybe(z.object({ input: z.number().nonnegative(), output: z.number().nonnegative() })),
});

/** Hugging Face picks the host, so count on the smallest context and the highest price. */
function worstOf(hosts: z.infer<typeof HuggingFaceHost>[]) {
  const live = hosts.filter(({ status }) => status === "live");
  const sizes = live.flatMap((host) => host.context_length ?? []);
  const prices = live.flatMap((host) => host.pricing ?? []);
  const input = Math.max(...prices.map((price) => price.input));
  const output = Math.max(...prices.map((price) => price.output));
  return {
    contextTokens: sizes.length ? Math.min(...sizes) : undefined,
    price: prices.length ? { input, cachedInput: input, cacheWrite: input, output } : undefined,
  };
}

/** OpenAI's shape, with what OpenRouter, Hugging Face, vLLM and llama.cpp add to it. */
const OpenAiModel = z.object({
  id: z.string(),
  name: text,
  created: count,
  architecture: maybe(
    z.object({
      input_modalities: maybe(z.array(z.string())),
      output_modalities: z.array(z.string()),
    }),
  ),
  context_length: count,
  pricing: maybe(OpenRouterPrice),
  top_provider: maybe(z.object({ context_length: count, max_completion_tokens: count })),
  providers: maybe(z.array(HuggingFaceHost).transform(worstOf)),
  supported_parameters: maybe(z.array(z.string())),
  max_model_len: count,
  meta: maybe(z.object({ n_ctx: count })),
}).transform((model) => ({
  id: model.id,
  label: model.name,
  created: model.created && model.created * 1000,
  contextTokens: model.top_provider?.context_length ?? model.providers?.contextTokens ??
    model.context_length ?? model.max_model_len ?? model.meta?.n_ctx,
  maxOutputTokens: model.top_provider?.max_completion_tokens,
  ...markIf(model.supported_parameters?.includes("reasoning")),
  ...sightOf(model.architecture?.input_modalities, "image"),
  price: model.pricing ?? model.providers?.price,
  chat: model.architecture?.output_modalities.includes("text") ?? true,
}));

export const OpenAiPage = z.object({ data: z.array(OpenAiModel) })
  .transform(({ data }) => ({ models: data }));
