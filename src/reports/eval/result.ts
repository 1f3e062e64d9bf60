// An eval as one JSON object: what `--json` and the API give.
import * as z from "zod";
import { conclusionsOf, evalLabels } from "../../rules/eval/conclusions.ts";
import { scoresOf } from "../../rules/eval/scores.ts";
import { evaluated, type Evaluation } from "../../rules/eval/state.ts";
import type { ReportContext } from "../context.ts";
import { ScoreResult, scoreResult, SharedResult, sharedResult } from "./shared_result.ts";

const text = z.string();

export const EvalResult = SharedResult.extend({
  questions: z.int().describe("The questions in the file"),
  graded: z.int().describe("The questions that the figures cover"),
  members: z.array(
    ScoreResult.extend({ name: text, model: text, unanswered: z.int(), weight: z.number() }),
  ).describe(
    "Each member's blind answers, with its `name`, `model`, fitted `weight`, and the questions that it left `unanswered`",
  ),
  vote: ScoreResult.describe("The plain vote of the blind answers"),
  weighted: ScoreResult.describe("Each question under weights fitted to other questions"),
  debate: ScoreResult.nullable().describe("The plain vote after round two"),
  meeting: ScoreResult.nullable().describe(
    "With `--meeting`, the last `Answer:` line of a full meeting's answer",
  ),
  cheaper: ScoreResult.extend({ name: text, members: z.array(text) }).nullable().describe(
    "The `name` and `members` of the cheapest smaller or simpler council that came within one point",
  ),
});
export type EvalResult = z.infer<typeof EvalResult>;

export function evalResult(evaluation: Evaluation, context: ReportContext): EvalResult {
  const scores = scoresOf(evaluation);
  const conclusions = conclusionsOf(evaluation, scores);
  const { sentence, cheaper, advice } = conclusions;
  return {
    ...sharedResult(evaluation, context, conclusions),
    questions: evaluation.questions.length,
    graded: scores.grades.length,
    members: evaluated(evaluation).map(({ name, model }, at) => ({
      name,
      model,
      ...scoreResult(scores.members[at]),
      unanswered: scores.grades.filter(({ blind }) => blind[at] === null).length,
      weight: scores.weights[at],
    })),
    vote: scoreResult(scores.vote),
    weighted: scoreResult(scores.weighted),
    debate: scores.debate && scoreResult(scores.debate),
    meeting: scores.meeting && scoreResult(scores.meeting),
    cheaper: cheaper &&
      { name: cheaper.score.name, members: cheaper.members, ...scoreResult(cheaper.score) },
    summary: `${sentence} ${advice}`,
    labels: evalLabels(evaluation, scores),
  };
}
