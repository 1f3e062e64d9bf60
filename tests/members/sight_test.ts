import assert from "node:assert/strict";
import { imageLimitIn, isTextOnly } from "../../src/members/sight.ts";
import { imageTokens } from "../../src/rules/core/image_tokens.ts";

Deno.test("known families say whether a model can see", () => {
  const blind = ["openai/gpt-oss-120b", "o3-mini", "deepseek-chat", "llama3.1:8b", "qwen3:8b"];
  const sighted = ["gpt-4o", "llama3.2-vision", "Qwen/Qwen3-VL-8B", "glm-4.5v", "qwen3.5", "new"];
  assert.deepEqual([...blind, ...sighted].filter(isTextOnly), blind);
});

Deno.test("a refusal of pictures is told from other refusals", () => {
  const limits = {
    "Invalid content type. image_url is only supported by certain models.": 0,
    "this model does not support image input": 0,
    "No endpoints found that support image input": 0,
    "image input is not supported - hint: you may need to provide the mmproj": 0,
    "unknown variant `image_url`, expected `text`": 0,
    "Unsupported content part type for text-only server: image_url": 0,
    "At most 4 image(s) may be provided in one request.": 4,
    "This model does not support tools": undefined,
    "Could not process image": undefined,
  };
  for (const [said, most] of Object.entries(limits)) {
    assert.equal(imageLimitIn(said)?.maxImages, most, said);
  }
});

Deno.test("a picture is counted by its vendor's formula, and its label", () => {
  const count = (model, width, height) => imageTokens({ model }, { width, height }) - 10;
  assert.equal(count("gpt-4o", 1024, 1024), 765);
  assert.equal(count("claude-sonnet-5-5", 960, 540), 700);
  assert.equal(count("claude-sonnet-4-5", 2000, 2000), 1600);
  assert.equal(count("gemini-2.5-pro", 960, 540), 6 * 258);
  assert.equal(count("grok-4", 2000, 2000), 1792);
});
