import assert from "node:assert/strict";
import { estimateTokens } from "../../src/prompts/prompt.ts";
import { TOKENIZERS } from "../support/fake_provider/tokenizers.ts";
import { sampleText, TEXT_KINDS } from "../support/text_samples.ts";

const ratio = (type, kind) => {
  const text = sampleText(kind, 12_000);
  return estimateTokens(text, { type, family: "" }) / TOKENIZERS[type](text);
};

for (const type of Object.keys(TOKENIZERS)) {
  Deno.test(`no kind of text is counted lower than ${type} counts it, nor far higher`, () => {
    for (const kind of TEXT_KINDS) {
      const found = ratio(type, kind);
      assert.ok(found >= 1 && found < 2.5, `${kind}: ${found}`);
    }
  });

  Deno.test(`prose and code are counted close to how ${type} counts them`, () => {
    assert.ok(ratio(type, "prose") < 1.25);
    assert.ok(ratio(type, "code") < 1.35);
  });
}

Deno.test("a model is counted as its maker counts, whoever serves it", () => {
  const text = sampleText("csv", 2000) + sampleText("prose", 2000);
  const count = (type, family) => estimateTokens(text, { type, family });
  assert.equal(count("openrouter", "claude"), count("anthropic", "claude"));
  assert.equal(count("compatible", "gpt"), count("openai", "gpt"));
  assert.equal(count("compatible", "unheard"), count("gemini", "gemini"));
});
