// What each provider wants: its adapter, its search tool, and its way of caching a prompt.
import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { createXai } from "@ai-sdk/xai";
import type { TextPart, wrapLanguageModel } from "ai";
import { hasTimedCache } from "../../rules/core/cache.ts";
import type { Effort } from "../../rules/core/levels.ts";
import { searchesBesideTools } from "../../rules/core/search_support.ts";
import { SEARCH_ALLOWANCE } from "./billing.ts";
import { alwaysStreaming, sealedReasoning } from "./chat_stream.ts";
import { effortOptions } from "./effort_options.ts";
import { fetchFrom } from "./http.ts";
import { throughOllama } from "./ollama.ts";
import type { Quirks } from "./quirks.ts";
import { addressOf, type ApiTarget, type ApiType, ollamaAddress } from "./vendors.ts";

export type ProviderOptions = NonNullable<TextPart["providerOptions"]>;

export interface Dialect {
  model: Parameters<typeof wrapLanguageModel>[0]["model"];
  options: ProviderOptions;
  reasoning?: Effort;
  headers?: Record<string, string>;
  /** Untyped, as the adapters bring different versions of the package that defines a tool. */
  search?: object;
  /** Absent where any repeated prefix is cached unasked. */
  breakpoint?: {
    mark: ProviderOptions;
    hourMark?: ProviderOptions;
    on: "every block" | "a few blocks";
  };
}

export interface Needs {
  cacheKey: string;
  hasTools: boolean;
  hasSchema: boolean;
  effort?: Effort;
  quirks: Quirks;
}

const EPHEMERAL = { type: "ephemeral" };
const FOR_AN_HOUR = { ...EPHEMERAL, ttl: "1h" };
const DROP_STALE = { blockBinding: { prefixMismatchBehavior: "drop_block" } };

/** The key is always given, even when empty: an adapter would otherwise read the environment's. */
const settingsOf = (target: ApiTarget) => (
  { apiKey: target.key ?? "", baseURL: addressOf(target), fetch: fetchFrom(target) }
);

/** From GPT-5.6 on, a cache matches only at a breakpoint. Earlier models refuse breakpoints. */
function takesBreakpoints(model: string): boolean {
  const [, major, minor = 0] = model.match(/gpt-(\d+)(?:\.(\d+))?/)?.map((n) => Number(n ?? 0)) ??
    [];
  return major > 5 || major === 5 && minor >= 6;
}

function openai(target: ApiTarget, { cacheKey, hasTools, quirks }: Needs): Dialect {
  const provider = createOpenAI(settingsOf(target));
  const marks = takesBreakpoints(target.model) && !quirks.noCacheHints;
  const mark = { openai: { promptCacheBreakpoint: { mode: "explicit" } } };
  return {
    model: provider.responses(target.model),
    search: provider.tools.webSearch(),
    breakpoint: marks ? { mark, on: "every block" } : undefined,
    options: {
      openai: {
        store: false,
        promptCacheKey: quirks.noCacheHints ? undefined : cacheKey,
        // The implicit breakpoint pays to cache the tail, which only a tool loop reads again.
        promptCacheOptions: marks && !hasTools ? { mode: "explicit" } : undefined,
      },
    },
  };
}

function anthropic(target: ApiTarget, { quirks }: Needs): Dialect {
  const provider = createAnthropic(settingsOf(target));
  const mark = { anthropic: { cacheControl: EPHEMERAL } };
  const hourMark = { anthropic: { cacheControl: FOR_AN_HOUR } };
  return {
    model: provider(target.model),
    search: provider.tools.webSearch_20250305({ maxUses: SEARCH_ALLOWANCE.searches }),
    breakpoint: quirks.noCacheHints ? undefined : { mark, hourMark, on: "a few blocks" },
    options: {
      anthropic: {
        structuredOutputMode: "outputFormat",
        ...quirks.dropStaleThinking && { thinking: DROP_STALE },
      },
    },
  };
}

function gemini(target: ApiTarget, { hasTools }: Needs): Dialect {
  const provider = createGoogleGenerativeAI(settingsOf(target));
  // Given both, the adapter would drop the functions.
  const mustChoose = hasTools && !searchesBesideTools(target);
  return {
    model: provider(target.model),
    search: mustChoose ? undefined : provider.tools.googleSearch({}),
    options: {},
  };
}

function grok(target: ApiTarget, { cacheKey, quirks }: Needs): Dialect {
  const provider = createXai(settingsOf(target));
  return {
    model: provider.responses(target.model),
    search: provider.tools.webSearch(),
    headers: { "x-grok-conv-id": cacheKey },
    options: { xai: { store: false, promptCacheKey: quirks.noCacheHints ? undefined : cacheKey } },
  };
}

function chat(target: ApiTarget, { quirks }: Needs): Dialect {
  const settings = settingsOf(target);
  const provider = createOpenAICompatible({
    ...settings,
    name: "chat",
    fetch: (ollamaAddress(target) ? throughOllama : alwaysStreaming)(target, settings.fetch),
    includeUsage: !quirks.noStreamOptions,
    supportsStructuredOutputs: true,
    metadataExtractor: sealedReasoning,
    transformRequestBody: ({ max_tokens, messages, ...body }) => ({
      ...body,
      messages: messages.map((message: object) => ({
        ...message,
        ...quirks.noReasoningReplay && { reasoning_content: undefined },
        ...quirks.dropStaleThinking &&
          { reasoning_content: undefined, reasoning_details: undefined },
      })),
      [quirks.maxCompletionTokens ? "max_completion_tokens" : "max_tokens"]: max_tokens,
    }),
  });
  return { model: provider(target.model), options: {} };
}

function openrouter(target: ApiTarget, needs: Needs): Dialect {
  const marks = !needs.quirks.noCacheHints &&
    (hasTimedCache(target) || takesBreakpoints(target.model));
  const mark = { openaiCompatible: { cache_control: EPHEMERAL } };
  const hourMark = { openaiCompatible: { cache_control: FOR_AN_HOUR } };
  return {
    ...chat(target, needs),
    breakpoint: marks ? { mark, hourMark, on: "a few blocks" } : undefined,
    options: {
      chat: {
        session_id: needs.cacheKey,
        provider: needs.hasSchema ? { require_parameters: true } : undefined,
        // On by default for small models, where it cuts the middle out of a long prompt.
        plugins: [{ id: "context-compression", enabled: false }],
      },
    },
  };
}

const DIALECTS: Record<ApiType, (target: ApiTarget, needs: Needs) => Dialect> = {
  openai,
  anthropic,
  gemini,
  grok,
  openrouter,
  huggingface: chat,
  compatible: chat,
};

export function dialectOf(target: ApiTarget, needs: Needs): Dialect {
  const { chatOnly } = needs.quirks;
  const dialect = (chatOnly ? chat : DIALECTS[target.type])(target, needs);
  const { reasoning, options: more } = effortOptions(target, needs.effort, chatOnly);
  const options = Object.entries(dialect.options).map(([name, own]) => [name, { ...own, ...more }]);
  return { ...dialect, reasoning, options: Object.fromEntries(options) };
}
