// Prices and context sizes, offline, from the data of genai-prices.
import {
  calcPrice,
  type ModelPrice,
  type Provider,
  updatePrices,
  waitForUpdate,
} from "@pydantic/genai-prices";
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
  const find = (name: string) => providerId ? calcPrice({}, name, { providerId }) : null;
  const found = find(id);
  if (!found || found.provider.id !== providerId) return null;
  // Many entries match any name that starts with theirs, so a new model would get an old one's price.
  const matchesAnyEnding = find(`${id}-x`)?.model.id === found.model.id;
  return !matchesAnyEnding || addsNothing(id, found.model.id) ? found : null;
}

/** Dates, and labels that a vendor gives to releases of one model at one price. */
const RELEASE =
  /[-@](\d{4}-\d\d-\d\d|\d\d-\d{4}|\d{3,})\b|-(preview|exp)(-\d\d-\d{2,4})?\b|-(latest|customtools)\b|[-.]0\b|\[1m]/g;

const wordsOf = (name: string): string[] =>
  name.toLowerCase().replace(/^.*\//, "").replace(RELEASE, "").match(/[a-z]+|\d+/g) ?? [];

/** Whether each word and number of a name is in the listed one, as often. */
function addsNothing(name: string, listed: string): boolean {
  const known = wordsOf(listed);
  return wordsOf(name).every((word) =>
    known.includes(word) && known.splice(known.indexOf(word), 1)
  );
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
  if (input === undefined || output === undefined || !(input >= 0 && output >= 0)) return null;
  const [cachedInput = input, cacheWrite = input] = [rate("cache_read"), rate("cache_write")];
  return { input, cachedInput, cacheWrite, output };
}

/** Dollars for one use of the provider's web search, where they are listed. */
export function searchFee(type: ConnectionType, model: string): number | null {
  const perThousand = rateAt(lookUp(type, model)?.model_price.web_searches_kcount, 0);
  return perThousand === undefined ? null : perThousand / 1000;
}

export function priceDataUrl(): string {
  let url = "";
  updatePrices(({ remoteDataUrl }) => url = remoteDataUrl);
  return url;
}

/** Puts downloaded data in force. Data that the library cannot use is refused, and the old kept. */
export async function usePriceData(data: unknown): Promise<void> {
  const before = await waitForUpdate();
  const use = (providers: Provider[] | null) =>
    updatePrices(({ setProviderData }) => setProviderData(providers));
  try {
    // The library checks its shape, but a rule for matching names only once that rule is reached.
    const providers = data as Provider[];
    use(providers);
    for (const { id } of providers) calcPrice({}, "no-such-model", { providerId: id });
    const listed = providers.filter(({ models }) => models.length).map(({ id }) => id);
    if (!Object.values(PRICE_LISTS).every((id) => listed.includes(id))) throw new Error("Partial");
  } catch (cause) {
    use(before);
    throw new Error("What arrived is not a price list that this Moot can read.", { cause });
  }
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
