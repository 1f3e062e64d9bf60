import assert from "node:assert/strict";
import { listPrice } from "../../../src/members/prices.ts";
import { PROMPT, readFile, speak } from "./support.ts";

const entry = (n) => `<entry id="e${n}" by="Member A" kind="floor">Turn ${n}.</entry>`;
const promptOf = (entries) => ({
  ...PROMPT,
  blocks: ["The brief.", "A document.", ...Array.from({ length: entries }, (_, n) => entry(n + 1))],
});
const marked = (parts, field) => parts.flatMap((part, index) => part[field] ? [index] : []);
const sent = async (kind, options) => (await speak(kind, "Yes", options)).requests[0];

Deno.test("Anthropic: breakpoints follow the materials and the last entry, not the tail", async () => {
  const parts = async (n) =>
    (await sent("anthropic", { prompt: promptOf(n) })).body.messages[0].content;
  assert.deepEqual(marked(await parts(0), "cache_control"), [1]);
  assert.deepEqual(marked(await parts(3), "cache_control"), [1, 4]);
  assert.deepEqual(marked(await parts(40), "cache_control"), [1, 21, 41]);
  const texts = async (n) => (await parts(n)).map(({ text }) => text);
  assert.deepEqual((await texts(40)).slice(0, 5), (await texts(3)).slice(0, -1));
});

Deno.test("a tool loop adds a fourth breakpoint, on its latest result", async () => {
  const read = { toolCalls: [{ name: "read_file", input: { path: "a" } }] };
  const target = { model: "anthropic/claude-sonnet-5" };
  for (const kind of ["anthropic", "openrouter"]) {
    const options = { prompt: promptOf(40), tools: [readFile()], target };
    const { body } = (await speak(kind, [read, read, "Done."], options)).requests[2];
    assert.equal(JSON.stringify(body).match(/cache_control/g).length, 4);
    assert.match(JSON.stringify(body.messages.at(-1)), /cache_control/);
  }
});

Deno.test("OpenAI: from GPT-5.6 every stable block is a breakpoint; before it, none", async () => {
  for (const model of ["gpt-5.6-sol", "gpt-6-astra"]) {
    const { body } = await sent("openai", { prompt: promptOf(2), target: { model } });
    assert.deepEqual(marked(body.input.at(-1).content, "prompt_cache_breakpoint"), [0, 1, 2, 3]);
    assert.deepEqual(body.prompt_cache_options, { mode: "explicit" });
  }
  for (const model of ["gpt-5.5", "gpt-4o", "o3", "gpt-oss-120b"]) {
    const { body } = await sent("openai", { target: { model } });
    assert.doesNotMatch(JSON.stringify(body), /prompt_cache_(breakpoint|options)/);
    assert.deepEqual([body.prompt_cache_key, body.store], ["meeting-1", false]);
  }
});

Deno.test("xAI and OpenRouter are told which calls belong together", async () => {
  const { body, headers } = await sent("grok");
  assert.deepEqual([body.prompt_cache_key, headers["x-grok-conv-id"]], ["meeting-1", "meeting-1"]);
  assert.equal(body.store, false);
  assert.equal((await sent("openrouter")).body.session_id, "meeting-1");
});

Deno.test("cache reads and writes are billed at their own rates", async () => {
  const usage = { input: 10_000, cachedInput: 8000, cacheWrite: 1000, output: 100 };
  for (const kind of ["anthropic", "openai"]) {
    assert.deepEqual((await speak(kind, { text: "Yes", usage })).usage, {
      input: 10_000,
      cachedInput: 8000,
      output: 100,
      cost: (1000 * 2 + 8000 * 0.2 + 1000 * 2.5 + 100 * 10) / 1e6,
    });
  }
});

Deno.test("a provider's own bill wins over the price list", async () => {
  for (const kind of ["openrouter", "grok"]) {
    const { usage } = await speak(kind, { text: "Yes", usage: { cost: 0.25 } }, { price: null });
    assert.equal(usage.cost, 0.25);
  }
});

Deno.test("a long prompt is billed at the higher tier, and a search at its fee", async () => {
  const model = "claude-sonnet-4-5";
  const options = { target: { model }, price: listPrice("anthropic", model), research: true };
  const cost = async (input, sources) =>
    (await speak("anthropic", { text: "Yes", sources, usage: { input, output: 0 } }, options)).usage
      .cost;
  assert.equal(await cost(100_000), 0.3);
  assert.equal(await cost(300_000), 1.8);
  assert.equal(await cost(100_000, [{ url: "https://example.com/" }]), 0.31);
});

Deno.test("Claude's marks last as long as the plan says, directly and on OpenRouter", async () => {
  const target = { model: "anthropic/claude-sonnet-5" };
  for (const kind of ["anthropic", "openrouter"]) {
    const marks = async (cache) =>
      JSON.stringify((await sent(kind, { prompt: promptOf(2), target, cache })).body)
        .match(/(?<="cache_control":){.*?}/g)?.map((mark) => JSON.parse(mark)) ?? [];
    const hour = { type: "ephemeral", ttl: "1h" };
    assert.deepEqual(await marks({ lifetime: "1h", blocks: 4 }), [hour, hour]);
    assert.deepEqual(await marks({ lifetime: "5m", blocks: 2 }), [{ type: "ephemeral" }]);
    assert.deepEqual(await marks({ lifetime: "5m", blocks: 0 }), []);
  }
});
