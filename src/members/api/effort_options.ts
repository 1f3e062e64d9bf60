// How each API is told the effort. The SDK maps `reasoning` to the levels that it knows a model has.
import type { Effort } from "../../rules/core/levels.ts";
import { atMostHigh } from "../effort.ts";
import { thinksAdaptively } from "../model_sizes.ts";
import { type ApiTarget, ollamaAddress } from "./vendors.ts";

interface EffortOptions {
  reasoning?: Effort;
  /** To go among the adapter's own options. */
  options?: Record<string, string | boolean | null | { effort: Effort }>;
}

export function effortOptions(target: ApiTarget, effort?: Effort, chatOnly = false): EffortOptions {
  const { type, model } = target;
  if (!effort || /gpt-[34]|-chat-latest|gemini-(1|2\.0)|gemma-?[123]\b/.test(model)) return {};
  if (type === "openrouter") return { options: { reasoning: { effort } } };
  if (type === "anthropic") return forClaude(model, effort);
  if (type === "openai" && !chatOnly) {
    // A summary needs a verified organisation, and a deployment's name does not show that it reasons.
    return { reasoning: effort, options: { reasoningSummary: null, forceReasoning: true } };
  }
  return { reasoning: ollamaAddress(target) ? atMostHigh(effort) : effort };
}

/** For an older Claude the SDK would add a thinking budget to the output limit, and so to the bill. */
function forClaude(model: string, effort: Effort): EffortOptions {
  if (thinksAdaptively(model)) return { reasoning: effort };
  const hasNone = /claude/.test(model) && !/opus-4[-.]5/.test(model);
  return hasNone ? {} : { options: { effort: atMostHigh(effort) } };
}
