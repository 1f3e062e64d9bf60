// Prices and context sizes, offline, from the data that ships in genai-prices.
import { calcPrice, type ModelPrice } from "@pydantic/genai-prices";
import type { ConnectionType, Price } from "../rules/core/seat.ts";

export interface ModelFacts {
  price: Price | null;
  contextTokens: number | null;
  maxOutputTokens: number | null;
}

const PRICE_LISTS: Partial<Record<ConnectionType, string>> = {
  codex: "openai",
  claude: "anthropic",
  openai: "openai",
  anthropic: "anthropic",
  gemini: "google",
  grok: "x-ai",
  openrouter: "openrouter",
};

/** The data has no size for several Gemini Pro models. Google documents this one for them all. */
const GEMINI_PRO = { pattern: /gemini-(2\.5|3[.\d]*)-pro(?!.*(tts|image))/, tokens: 1_048_576 };

function lookUp(type: ConnectionType, model: string) {
  // Hugging Face's price depends on who serves the model, which only a `:provider` suffix fixes.
  const [id, host] = type === "huggingface" ? model.split(":") : [model.replace(/^models\//, "")];
  const providerId = host ? `huggingface_${host}` : PRICE_LISTS[type];
  const found = providerId ? calcPrice({}, id, { providerId }) : null;
  return found?.provider.id === providerId ? found : null;
}

function rateAt(rate: ModelPrice[string], inputTokens: number): number | undefined {
  if (typeof rate !== "object") return rate;
  return rate.tiers.findLast(({ start }) => inputTokens > start)?.price ?? rate.base;
}

/** The list price of a request of this size: several models cost more beyond some length. */
export function listPrice(type: ConnectionType, model: string, inputTokens = 0): Price | null {
  if (type === "openrouter" && model.endsWith(":free")) {
    return { input: 0, cachedInput: 0, cacheWrite: 0, output: 0 };
  }
  const rates = lookUp(type, model)?.model_price ?? {};
  const rate = (name: string) => rateAt(rates[`${name}_mtok`], inputTokens);
  const input = rate("input");
  const output = rate("output");
  if (input === undefined || output === undefined) return null;
  const [cachedInput = input, cacheWrite = input] = [rate("cache_read"), rate("cache_write")];
  return { input, cachedInput, cacheWrite, output };
}

/** Dollars for one use of the provider's web search, where they are listed. */
export function searchFee(type: ConnectionType, model: string): number | null {
  const perThousand = rateAt(lookUp(type, model)?.model_price.web_searches_kcount, 0);
  return perThousand === undefined ? null : perThousand / 1000;
}

/** The data has no output limits: those come from a provider's model list, or its refusal. */
export function modelFacts(type: ConnectionType, model: string): ModelFacts {
  const known = lookUp(type, model)?.model;
  const fallback = known && GEMINI_PRO.pattern.test(model) ? GEMINI_PRO.tokens : null;
  return {
    price: listPrice(type, model),
    contextTokens: known?.context_window ?? fallback,
    maxOutputTokens: null,
  };
}
