import assert from "node:assert/strict";
import { modelFacts } from "../../src/members/prices.ts";

Deno.test("a known model has its price and context, by a dated name too", () => {
  assert.deepEqual(modelFacts("anthropic", "claude-sonnet-4-5-20250929"), {
    price: { input: 3, cachedInput: 0.3, cacheWrite: 3.75, output: 15 },
    contextTokens: 200_000,
    maxOutputTokens: null,
  });
  assert.equal(modelFacts("gemini", "gemini-2.5-pro").contextTokens, 1_048_576);
  assert.equal(modelFacts("codex", "gpt-5.5").price.cacheWrite, 5);
  assert.equal(modelFacts("huggingface", "openai/gpt-oss-120b:together").price.output, 0.6);
});

Deno.test("an unknown price is null, and only a free model's is zero", () => {
  for (
    const [type, model] of [
      ["openai", "no-such-model"],
      ["codex", ""],
      ["compatible", "gpt-4o"],
      ["openrouter", "openrouter/auto"],
      ["huggingface", "openai/gpt-oss-120b"],
      ["huggingface", "openai/gpt-oss-120b:cheapest"],
    ]
  ) assert.equal(modelFacts(type, model).price, null, `${type} ${model}`);
  assert.equal(modelFacts("openrouter", "new/model:free").price.output, 0);
});

Deno.test("a new model does not take the price of one whose name it starts with", () => {
  const price = (type, model) => modelFacts(type, model).price;
  for (const model of ["claude-opus-5-6", "claude-fable-5-2", "claude-haiku-4-5-mini"]) {
    assert.equal(price("anthropic", model), null, model);
  }
  assert.equal(price("gemini", "gemini-3.8-flash-lite"), null);
  assert.ok(price("gemini", "gemini-2.0-flash-001"));
  assert.ok(price("anthropic", "claude-opus-4-20250514"));
});
