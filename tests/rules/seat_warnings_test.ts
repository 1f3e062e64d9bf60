import assert from "node:assert/strict";
import { familyOf } from "../../src/members/families.ts";
import { sharedModelWarnings } from "../../src/rules/core/seat_warnings.ts";

const seatsOf = (...models) =>
  models.map((model) => (
    { name: model, type: "compatible", model, family: familyOf("compatible", model) }
  ));

Deno.test("one model is known in two seats, however its providers spell it", () => {
  for (
    const models of [
      ["gpt-5.5", "openai/gpt-5.5"],
      ["claude-sonnet-4-5", "anthropic/claude-sonnet-4.5"],
      ["claude-haiku-4-5", "claude-haiku-4-5-20251001"],
      ["gpt-4o", "gpt-4o-2024-08-06"],
      ["gemini-2.5-pro", "models/gemini-2.5-pro"],
      ["Qwen/Qwen3-32B", "qwen/qwen3-32b:free"],
      ["llama3.2", "llama3.2:latest"],
    ]
  ) {
    const warnings = sharedModelWarnings(seatsOf(...models, "grok-4"));
    assert.match(warnings.join(), /are one model .* in 2 seats/, models.join());
  }
});

Deno.test("other sizes and versions are other models", () => {
  const seats = seatsOf("qwen3:8b", "qwen3:32b", "gpt-5", "gpt-5.5", "gpt-5-mini");
  assert.deepEqual(sharedModelWarnings(seats), []);
});
