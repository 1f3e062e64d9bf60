import assert from "node:assert/strict";
import { overflowIn } from "../../../src/members/overflow.ts";
import { outputLimitOf, TOO_LONG } from "../../support/fake_provider/sizes.ts";
import { speak } from "./support.ts";

Deno.test("each vendor's refusal of a long prompt gives its limit", async () => {
  for (const [type, refuse] of Object.entries(TOO_LONG).filter(([type]) => type !== "unnumbered")) {
    const { fault } = await speak(type, refuse(20_000, 31_000));
    assert.deepEqual([fault.kind, fault.overflow.limit], ["unfit", 20_000], type);
    assert.equal(fault.overflow.counted, type === "openrouter" ? undefined : 31_000, type);
  }
  for (
    const [body, expected] of [
      ["prompt is too long: 213,462 tokens \\u003e 200,000 maximum", { counted: 213_462 }],
      ["input length and `max_tokens` exceed context limit: 190000 + 21333 > 200000", {
        counted: 190_000,
      }],
      ["The input token count exceeds the maximum number of tokens allowed 200000.", {}],
      ["too large for model with 200000 maximum context length", {}],
      ["the model is loaded with context length of only 200000 tokens", {}],
      ["Request too large for m on tokens per min (TPM): Limit 200000, Requested 300000.", {
        ofAccount: true,
      }],
    ]
  ) assert.deepEqual(overflowIn(body), { limit: 200_000, ...expected }, body);
});

const effortIn = ({ body }) =>
  body.reasoning?.effort ?? body.reasoning_effort ?? body.output_config?.effort ?? body.think ??
    body.generationConfig?.thinkingConfig?.thinkingLevel;

Deno.test("each API is sent an effort that its model has, and the output limit stands", async () => {
  for (
    const [kind, model, effort, sent] of [
      ["openai", "gpt-6.2-sol", "xhigh", "xhigh"],
      ["openai", "my-deployment", "low", "low"],
      ["openai", "gpt-4o", "high", undefined],
      ["anthropic", "claude-opus-5-6", "max", "max"],
      ["anthropic", "claude-opus-4-5", "max", "high"],
      ["anthropic", "claude-haiku-4-5", "high", undefined],
      ["gemini", "gemini-4-neon", "low", "low"],
      ["gemini", "gemini-2.0-flash", "low", undefined],
      ["grok", "grok-4.7", "low", "low"],
      ["openrouter", "z-ai/glm-5", "medium", "medium"],
      ["huggingface", "openai/gpt-oss-120b", "low", "low"],
      ["ollama", "gpt-oss:20b", "max", "high"],
      ["openai", "gpt-6.2-sol", undefined, undefined],
    ]
  ) {
    const { fault, requests: [request] } = await speak(kind, "OK", { target: { model }, effort });
    assert.deepEqual(
      [fault, effortIn(request), outputLimitOf(request)],
      [undefined, sent, 1000],
      model,
    );
    assert.equal(request.body.reasoning?.summary, undefined);
    if (!sent) assert.doesNotMatch(JSON.stringify(request.body), /thinking|effort/, model);
  }
});
