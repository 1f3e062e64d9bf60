// What the JSON of an eval of questions and of one of past bugs have in common.
import * as z from "zod";
import type { CouncilComparison } from "../../rules/eval/comparison.ts";
import type { EvalScore } from "../../rules/eval/scores.ts";
import { evalExit, type Evaluation } from "../../rules/eval/state.ts";
import { intervalOf } from "../../rules/eval/statistics.ts";
import { CommonResult } from "../common_result.ts";
import type { ReportContext } from "../context.ts";
import { usageResult } from "../usage_result.ts";

const text = z.string();

export const ScoreResult = z.object({
  accuracy: z.number().describe("From 0 to 1. A missing answer is wrong, and a tie is its share"),
  interval: z.array(z.number()).describe("The low and high ends of the 95% interval"),
  cost: z.number().nullable().describe("Dollars in all; null when a price is unknown"),
  seconds: z.number().describe("The mean time for a question or a commit"),
});

export function scoreResult(
  { accuracy, credits, cost, seconds }: EvalScore,
): z.infer<typeof ScoreResult> {
  return { accuracy, interval: intervalOf(credits), cost, seconds: Number(seconds.toFixed(3)) };
}

export const SharedResult = CommonResult.extend({
  exit: z.number().describe("0 when finished, whatever the scores, and 4 when halted"),
  comparison: z.object({
    member: text,
    p: z.number(),
    result: z.enum(["better", "worse", "unclear"]),
  }).describe(
    "The council's best way against its best `member`, by a paired test: its `p` and `result`",
  ),
  summary: text.describe("That comparison, in words"),
  labels: z.array(text).describe("What to know before acting on it"),
});

export function sharedResult(
  evaluation: Evaluation,
  { title, url }: ReportContext,
  { best, p, result }: CouncilComparison,
): Omit<z.infer<typeof SharedResult>, "summary" | "labels"> {
  const { id, status, spent, digest } = evaluation;
  return {
    id,
    title,
    status,
    url,
    exit: evalExit(evaluation),
    comparison: { member: best.name, p, result },
    calls: spent.calls,
    usage: usageResult(spent),
    digest,
  };
}
