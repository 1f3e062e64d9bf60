// Each vendor's model list, in its own shape. Anthropic's and Gemini's come two to a page.

/** Oldest first. `chat: false` marks an embedding model, and `free` one that costs nothing. */
export const MODELS = [
  { id: "fake-small", created: 1750000000, contextTokens: 32768 },
  { id: "fake-embedding", created: 1760000000, contextTokens: 8192, chat: false },
  { id: "fake-medium", created: 1770000000, contextTokens: 128000 },
  { id: "fake-large", created: 1780000000, contextTokens: 200000 },
];

const PAGE = 2;
const isoDate = (seconds) => new Date(seconds * 1000).toISOString();

function anthropic(models, { after_id }) {
  const newestFirst = models.filter(({ chat = true }) => chat).toReversed();
  const start = newestFirst.findIndex(({ id }) => id === after_id) + 1;
  const data = newestFirst.slice(start, start + PAGE).map(({ id, created = 0, contextTokens }) => ({
    type: "model",
    id,
    display_name: id,
    created_at: isoDate(created),
    max_input_tokens: contextTokens,
    max_tokens: 16000,
  }));
  const has_more = start + PAGE < newestFirst.length;
  return { data, has_more, first_id: data[0]?.id ?? null, last_id: data.at(-1)?.id ?? null };
}

function gemini(models, { pageToken = "0" }) {
  const end = Number(pageToken) + PAGE;
  return {
    models: models.slice(end - PAGE, end).map(({ id, contextTokens, chat = true }) => ({
      name: `models/${id}`,
      displayName: id,
      inputTokenLimit: contextTokens,
      outputTokenLimit: 16000,
      supportedGenerationMethods: [chat ? "generateContent" : "embedContent"],
    })),
    nextPageToken: end < models.length ? String(end) : undefined,
  };
}

const EXTRAS = {
  openrouter: ({ id, contextTokens, chat = true, free = id.endsWith(":free") }) => ({
    name: id,
    context_length: contextTokens,
    architecture: { input_modalities: ["text"], output_modalities: [chat ? "text" : "embeddings"] },
    pricing: free
      ? { prompt: "0", completion: "0" }
      : { prompt: "0.000001", completion: "0.000004", input_cache_read: "0.0000001" },
    top_provider: { context_length: contextTokens, max_completion_tokens: 16000 },
  }),
  huggingface: ({ contextTokens }) => ({
    architecture: { input_modalities: ["text"], output_modalities: ["text"] },
    providers: [{
      provider: "fake",
      status: "live",
      context_length: contextTokens,
      pricing: { input: 1, output: 4 },
    }],
  }),
  vllm: ({ contextTokens }) => ({ max_model_len: contextTokens }),
};

export function listModels({ type, path, headers, query }, models) {
  if (path.endsWith("/key")) return { data: { is_free_tier: true } };
  if (path.endsWith("/api/tags")) {
    const tag = ({ id, created = 0 }) => ({ name: id, model: id, modified_at: isoDate(created) });
    return { models: models.map(tag) };
  }
  if (headers["anthropic-version"]) return anthropic(models, query);
  if (type === "gemini") return gemini(models, query);
  const data = models.map((model) => (
    { id: model.id, object: "model", created: model.created, ...EXTRAS[type]?.(model) }
  ));
  return { object: "list", data };
}

/** Ollama's account of one model. */
export function showModel({ model }, models) {
  const { contextTokens, chat = true } = models.find(({ id }) => id === model) ?? {};
  return {
    capabilities: chat ? ["completion", "tools"] : ["embedding"],
    model_info: { "general.architecture": "llama", "llama.context_length": contextTokens },
  };
}
