import assert from "node:assert/strict";
import { familyOf } from "../../src/members/families.ts";

Deno.test("a family is the same whoever serves the model", () => {
  for (
    const [type, model, family] of [
      ["codex", "", "gpt"],
      ["openai", "o3-mini", "gpt"],
      ["compatible", "gpt-oss:20b", "gpt"],
      ["claude", "opus", "claude"],
      ["openrouter", "anthropic/claude-sonnet-4.5", "claude"],
      ["huggingface", "deepseek-ai/DeepSeek-R1-Distill-Qwen-7B", "deepseek"],
      ["compatible", "/models/Meta-Llama-3.1-8B.gguf", "llama"],
      ["compatible", "dolphin3:8b", "dolphin"],
      ["huggingface", "HuggingFaceTB/SmolLM2-135M-Instruct", "smollm"],
      ["hermes", "", "hermes"],
    ]
  ) assert.equal(familyOf(type, model), family);
});
