// An eval as one JSON object: what `--json` and the API give.
import * as z from "zod";
import { STATUSES } from "../../rules/core/log.ts";
import { conclusionsOf, evalLabels } from "../../rules/eval/conclusions.ts";
import { type EvalScore, scoresOf } from "../../rules/eval/scores.ts";
import { evaluated, type Evaluation } from "../../rules/eval/state.ts";
import { intervalOf } from "../../rules/eval/statistics.ts";
import type { ReportContext } from "../context.ts";
import { UsageResult, usageResult } from "../usage_result.ts";
import { evalExit } from "./report.ts";

const text = z.string();
const Figures = z.object({
  accuracy: z.number().describe("From 0 to 1. A missing answer is wrong, and a tie is its share"),
  interval: z.array(z.number()).describe("The low and high ends of the 95% interval"),
  cost: z.number().nullable().describe("Dollars for all questions; null when a price is unknown"),
  seconds: z.number().describe("The mean time for a question"),
});

export const EvalResult = z.object({
  id: text,
  title: text,
  status: z.enum(STATUSES),
  url: text,
  exit: z.number(),
  questions: z.int(),
  graded: z.int().describe("The questions that the figures cover"),
  members: z.array(
    Figures.extend({ name: text, model: text, unanswered: z.int(), weight: z.number() }),
  ),
  vote: Figures,
  weighted: Figures.describe("Each question under weights fitted to other questions"),
  debate: Figures.nullable(),
  meeting: Figures.nullable(),
  comparison: z.object({
    member: text,
    p: z.number(),
    result: z.enum(["better", "worse", "unclear"]),
  })
    .describe("The council's best way against its best member, by a paired test"),
  cheaper: Figures.extend({ name: text, members: z.array(text) }).nullable(),
  summary: text,
  labels: z.array(text).describe("What to know before acting on it"),
  calls: z.number(),
  usage: UsageResult,
  digest: text,
});
export type EvalResult = z.infer<typeof EvalResult>;

function figuresOf({ accuracy, credits, cost, seconds }: EvalScore): z.infer<typeof Figures> {
  return { accuracy, interval: intervalOf(credits), cost, seconds: Number(seconds.toFixed(3)) };
}

export function evalResult(evaluation: Evaluation, { title, url }: ReportContext): EvalResult {
  const { id, status, questions, spent, digest } = evaluation;
  const scores = scoresOf(evaluation);
  const { best, p, result, sentence, cheaper, advice } = conclusionsOf(evaluation, scores);
  return {
    id,
    title,
    status,
    url,
    exit: evalExit(evaluation),
    questions: questions.length,
    graded: scores.grades.length,
    members: evaluated(evaluation).map(({ name, model }, at) => ({
      name,
      model,
      ...figuresOf(scores.members[at]),
      unanswered: scores.grades.filter(({ blind }) => blind[at] === null).length,
      weight: scores.weights[at],
    })),
    vote: figuresOf(scores.vote),
    weighted: figuresOf(scores.weighted),
    debate: scores.debate && figuresOf(scores.debate),
    meeting: scores.meeting && figuresOf(scores.meeting),
    comparison: { member: best.name, p, result },
    cheaper: cheaper &&
      { name: cheaper.score.name, members: cheaper.members, ...figuresOf(cheaper.score) },
    summary: `${sentence} ${advice}`,
    labels: evalLabels(evaluation, scores),
    calls: spent.calls,
    usage: usageResult(spent),
    digest,
  };
}
