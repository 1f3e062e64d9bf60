// What a request cost, and the most that one could.
import { isDeepStrictEqual } from "node:util";
import type { LanguageModelUsage } from "ai";
import * as z from "zod";
import { type CacheLifetime, writeRate } from "../../rules/core/cache.ts";
import type { Usage } from "../../rules/core/call.ts";
import type { ConnectionType, Price } from "../../rules/core/seat.ts";
import { listPrice, searchFee } from "../prices.ts";
import type { ApiTarget } from "./vendors.ts";

export interface Metered {
  /** Absent when the reply broke off before the provider's final count. */
  tokens?: LanguageModelUsage;
  searches: number;
  /** That of the prompt's breakpoints. */
  lifetime?: CacheLifetime;
}

type Model = { type: ConnectionType; model: string };

/** Anthropic keeps to the count. The others search as they see fit, and no one bounds the results. */
export const SEARCH_ALLOWANCE = { searches: 10, tokens: 50_000 };

const OpenRouterBill = z.object({
  cost: z.number().nonnegative(),
  is_byok: z.boolean().nullish(),
  cost_details: z.object({ upstream_inference_cost: z.number().nullish() }).nullish(),
}).transform(({ cost, is_byok, cost_details }) =>
  cost + (is_byok && cost_details?.upstream_inference_cost || 0)
);

const XaiBill = z.object({ cost_in_usd_ticks: z.number().positive() })
  .transform((bill) => bill.cost_in_usd_ticks / 1e10);

const HourWrites = z.object({ cache_creation: z.object({ ephemeral_1h_input_tokens: z.number() }) })
  .transform((usage) => usage.cache_creation.ephemeral_1h_input_tokens);

function billed({ type }: ApiTarget, raw: unknown): number | undefined {
  if (type === "openrouter") return OpenRouterBill.safeParse(raw).data;
  return type === "grok" ? XaiBill.safeParse(raw).data : undefined;
}

/** A list price rises with the prompt's length as the list says. Any other is taken as it is. */
function priceAt({ type, model }: Model, price: Price, inputTokens: number): Price {
  const isListed = isDeepStrictEqual(price, listPrice(type, model));
  return isListed && listPrice(type, model, inputTokens) || price;
}

export function usageOf(target: ApiTarget, price: Price | null, metered: Metered): Usage {
  const { tokens } = metered;
  return {
    input: tokens?.inputTokens ?? 0,
    cachedInput: tokens?.inputTokenDetails.cacheReadTokens ?? 0,
    output: tokens?.outputTokens ?? 0,
    cost: billed(target, tokens?.raw) ?? (price && costOf(target, price, metered)),
  };
}

function costOf(target: ApiTarget, price: Price, metered: Metered): number | null {
  const { tokens, searches, lifetime } = metered;
  if (Object.values(price).every((rate) => rate === 0)) return 0;
  // No prompt is empty, so a count of zero is a count not given.
  if (!tokens?.inputTokens) return null;
  const { cacheReadTokens: read = 0, cacheWriteTokens: written = 0 } = tokens.inputTokenDetails;
  // A gateway may leave out how the writes divide.
  const forAnHour = HourWrites.safeParse(tokens.raw).data ?? (lifetime === "1h" ? written : 0);
  const rates = priceAt(target, price, tokens.inputTokens);
  const perMillion = Math.max(0, tokens.inputTokens - read - written) * rates.input +
    read * rates.cachedInput + (written - forAnHour) * rates.cacheWrite +
    forAnHour * writeRate(rates, "1h") +
    (tokens.outputTokens ?? 0) * rates.output;
  return perMillion / 1e6 + (searches && searchCost(target, searches));
}

function searchCost({ type, model }: Model, searches: number): number {
  // Before Gemini 3, Google bills a grounded prompt once, however many queries it took.
  return (/gemini-2\b/.test(model) ? 1 : searches) * (searchFee(type, model) ?? 0);
}

interface Planned {
  prompt: number;
  output: number;
  research: boolean;
  lifetime?: CacheLifetime;
}

/** With nothing read from the cache, the output limit reached, and any allowance for search used. */
export function worstCost(
  target: Model,
  price: Price,
  { prompt, output, research, lifetime }: Planned,
): number {
  const { searches, tokens } = research ? SEARCH_ALLOWANCE : { searches: 0, tokens: 0 };
  const input = prompt + tokens;
  const rates = priceAt(target, price, input);
  const perMillion = input * Math.max(rates.input, writeRate(rates, lifetime)) +
    output * rates.output;
  // What is free stays free, searches included, as it does on the bill.
  return perMillion && perMillion / 1e6 + (searches && searchCost(target, searches));
}
