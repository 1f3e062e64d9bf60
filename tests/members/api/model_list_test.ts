import assert from "node:assert/strict";
import { listModels } from "../../../src/members/api/model_list.ts";
import { startFakeProvider } from "../../support/fake_provider/mod.ts";
import { ADAPTERS, endpointAt, KEY } from "./support.ts";

async function list(kind, answer, signal = new AbortController().signal) {
  await using provider = startFakeProvider(undefined, { onList: () => answer });
  return await listModels(endpointAt(provider, kind), signal);
}
const chatIds = (models) => models.filter(({ chat }) => chat).map(({ id }) => id);

for (const kind of [...ADAPTERS, "huggingface", "vllm"]) {
  Deno.test(`${kind}: lists every page, and tells chat models apart`, async () => {
    const ids = chatIds(await list(kind));
    const newestFirst = ["fake-large", "fake-medium", "fake-small"];
    assert.deepEqual(kind === "gemini" ? ids.sort() : ids, newestFirst);
  });
}

Deno.test("Gemini's undated models are ordered by version", async () => {
  const names = ["gemini-2.5-pro", "gemma-3-27b-it", "gemini-3.5-flash", "gemini-2.5-flash-image"];
  const body = { models: names.map((name) => ({ name: `models/${name}` })) };
  assert.deepEqual(chatIds(await list("gemini", { body })), [names[2], names[0], names[1]]);
});

Deno.test("OpenAI's list is sorted out by name", async () => {
  const others = "text-embedding-3-small whisper-1 tts-1-hd gpt-image-1 dall-e-3 sora-2 " +
    "omni-moderation-latest gpt-realtime gpt-4o-transcribe davinci-002";
  const data = [...others.split(" "), "gpt-5.5", "o3", "olive-7b"].map((id) => ({ id }));
  assert.deepEqual(chatIds(await list("openai", { body: { data } })), [
    "gpt-5.5",
    "o3",
    "olive-7b",
  ]);
});

Deno.test("OpenRouter's prices are per million, and a price by route is unknown", async () => {
  const [large] = await list("openrouter");
  assert.deepEqual(large.price, { input: 1, cachedInput: 0.1, cacheWrite: 1, output: 4 });
  assert.deepEqual([large.contextTokens, large.maxOutputTokens], [200000, 16000]);
  const data = [{ id: "openrouter/auto", pricing: { prompt: "-1", completion: "-1" } }];
  assert.equal((await list("openrouter", { body: { data } }))[0].price, undefined);
});

Deno.test("Hugging Face: the smallest context and highest price among live hosts", async () => {
  const providers = [
    { status: "live", context_length: 512000, pricing: { input: 2.1, output: 4.4 } },
    { status: "live", context_length: 65536, pricing: { input: 1.7, output: 3.5 } },
    { status: "live" },
    { status: "error", context_length: 4096 },
  ];
  const [model] = await list("huggingface", { body: { data: [{ id: "a/b", providers }] } });
  assert.deepEqual([model.contextTokens, model.price.output], [65536, 4.4]);
});

Deno.test("a list that cannot be had says how far it got", async () => {
  const refused = { status: 401, body: { error: { message: `Bad key ${KEY}` } } };
  await assert.rejects(list("openai", refused), {
    failedAt: "key",
    status: 401,
    message: /\[key]/,
  });
  await assert.rejects(list("vllm", { body: { ok: true } }), { message: /other than a list/ });
  const late = list("gemini", { hang: true }, AbortSignal.timeout(50));
  await assert.rejects(late, { failedAt: "reach", message: /did not answer in time/ });
});

Deno.test("OpenRouter's key is tried, though its list needs none", async () => {
  const onList = ({ path }) => path.endsWith("/key") ? { status: 401 } : undefined;
  await using provider = startFakeProvider(undefined, { onList });
  const listing = listModels(endpointAt(provider, "openrouter"), new AbortController().signal);
  await assert.rejects(listing, { failedAt: "key" });
});

Deno.test("Ollama's context is the model's own, up to what memory can be expected to hold", async () => {
  const sizes = (await list("ollama")).map(({ contextTokens }) => contextTokens);
  assert.deepEqual(sizes, [32768, 32768, 8192, 32768]);
});
