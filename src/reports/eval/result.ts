// An eval as one JSON object: what `--json` and the API give.
import * as z from "zod";
import { conclusionsOf, evalLabels } from "../../rules/eval/conclusions.ts";
import { scoresOf } from "../../rules/eval/scores.ts";
import { evaluated, type Evaluation } from "../../rules/eval/state.ts";
import type { ReportContext } from "../context.ts";
import { ScoreResult, scoreResult, SharedResult, sharedResult } from "./shared_result.ts";

const text = z.string();

export const EvalResult = SharedResult.extend({
  questions: z.int(),
  graded: z.int().describe("The questions that the figures cover"),
  members: z.array(
    ScoreResult.extend({ name: text, model: text, unanswered: z.int(), weight: z.number() }),
  ),
  vote: ScoreResult,
  weighted: ScoreResult.describe("Each question under weights fitted to other questions"),
  debate: ScoreResult.nullable(),
  meeting: ScoreResult.nullable(),
  cheaper: ScoreResult.extend({ name: text, members: z.array(text) }).nullable(),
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
