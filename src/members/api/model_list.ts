// The models that a provider offers now.
import type * as z from "zod";
import type { ListedModel } from "../../contract/connection.ts";
import { misdirected, ProviderError, unreachable } from "./faults.ts";
import { fetchFrom, textUpTo } from "./http.ts";
import { AnthropicPage, GeminiPage, OllamaDetails, OllamaPage, OpenAiPage } from "./model_pages.ts";
import { scrub } from "./scrub.ts";
import { addressOf, type Endpoint, ollamaAddress } from "./vendors.ts";

interface Listing {
  url: string;
  headers: Record<string, string>;
  page: z.ZodType<{ models: ListedModel[]; next?: string }>;
  /** The query parameter that takes a page's `next`. */
  cursor?: string;
}

const MOST_PAGES = 50;
const LONGEST_PAGE = 20_000_000;

/** Most lists do not say what a model is for, so its name has to. */
const NOT_CHAT =
  /embed|rerank|whisper|transcribe|speech|audio|voice|realtime|moderation|image|imagine|video|dall-e|davinci|babbage|turbo-instruct|computer-use|llama-?guard|prompt-guard|minilm|\b(tts|live|sora|veo|lyria|bge|aqa|nano-banana)\b/i;

function listingOf(endpoint: Endpoint): Listing {
  const { type, key = "" } = endpoint;
  const url = `${addressOf(endpoint)}/models`;
  if (type === "anthropic") {
    const headers = { "x-api-key": key, "anthropic-version": "2023-06-01" };
    return { url: `${url}?limit=1000`, headers, page: AnthropicPage, cursor: "after_id" };
  }
  if (type === "gemini") {
    const headers = { "x-goog-api-key": key };
    return { url: `${url}?pageSize=1000`, headers, page: GeminiPage, cursor: "pageToken" };
  }
  const headers: Record<string, string> = key ? { authorization: `Bearer ${key}` } : {};
  const ollama = ollamaAddress(endpoint);
  if (ollama) return { url: `${ollama}/tags`, headers, page: OllamaPage };
  return { url, headers, page: OpenAiPage };
}

/** Newest first. Throws a `ProviderError`. */
export async function listModels(endpoint: Endpoint, signal: AbortSignal): Promise<ListedModel[]> {
  const listing = listingOf(endpoint);
  if (endpoint.type === "openrouter" && endpoint.key) await tryKey(endpoint, listing, signal);
  const url = new URL(listing.url);
  const byId = new Map<string, ListedModel>();
  for (let pages = 0; pages < MOST_PAGES; pages++) {
    const { models, next } = await readPage(endpoint, listing, url, signal);
    for (const model of models) {
      byId.set(model.id, { ...model, chat: model.chat && !NOT_CHAT.test(model.id) });
    }
    if (!listing.cursor || !next || next === url.searchParams.get(listing.cursor)) break;
    url.searchParams.set(listing.cursor, next);
  }
  const ollama = ollamaAddress(endpoint);
  const describe = (model: ListedModel) => withDetails(endpoint, listing, model, signal);
  const models = ollama ? await Promise.all(byId.values().map(describe)) : [...byId.values()];
  return models.sort(endpoint.type === "gemini" ? byVersion : byDate);
}

/** OpenRouter lists its models to anyone, so a refused key shows only here. */
async function tryKey(endpoint: Endpoint, { headers }: Listing, signal: AbortSignal) {
  try {
    const response = await fetchFrom(endpoint)(`${addressOf(endpoint)}/key`, { headers, signal });
    await response.body?.cancel();
  } catch (error) {
    if (error instanceof ProviderError && error.status === 401) throw error;
  }
}

/** Ollama tells a model's context size and purpose only when asked about that model. */
async function withDetails(
  endpoint: Endpoint,
  { headers }: Listing,
  model: ListedModel,
  signal: AbortSignal,
) {
  const request = { method: "POST", headers, signal, body: JSON.stringify({ model: model.id }) };
  try {
    const response = await fetchFrom(endpoint)(`${ollamaAddress(endpoint)}/show`, request);
    return { ...model, ...OllamaDetails.parse(await response.json()) };
  } catch {
    return model;
  }
}

async function readPage(endpoint: Endpoint, listing: Listing, url: URL, signal: AbortSignal) {
  try {
    const response = await fetchFrom(endpoint)(url, { headers: listing.headers, signal });
    const text = scrub(await textUpTo(response, LONGEST_PAGE), endpoint);
    return listing.page.parse(JSON.parse(text));
  } catch (error) {
    if (signal.aborted) throw unreachable(endpoint, "it did not answer in time");
    if (error instanceof ProviderError) throw error;
    throw misdirected(endpoint, "something other than a list of models");
  }
}

const byDate = (a: ListedModel, b: ListedModel): number => (b.created ?? 0) - (a.created ?? 0);

/** Gemini's list has no dates. */
function byVersion(a: ListedModel, b: ListedModel): number {
  const version = ({ id }: ListedModel) => Number(id.match(/^gemini-(\d+(\.\d+)?)-/)?.[1] ?? 0);
  return version(b) - version(a);
}
