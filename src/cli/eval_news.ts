import { type Evaluation, hearingCount } from "../rules/eval/state.ts";

const STEPS = 10;

/** A line for each tenth that is graded, but for the first `told` of them. */
export function evalNews(evaluation: Evaluation, told: number): string[] {
  const all = hearingCount(evaluation);
  const steps = Math.min(STEPS, all);
  const { repository, meeting } = evaluation;
  const what = repository ? "reviews" : meeting ? "juries and meetings" : "questions";
  return Array.from(
    { length: Math.floor(steps * evaluation.graded / all) },
    (_, at) => `Graded ${Math.ceil(all * (at + 1) / steps)} of ${all} ${what}`,
  ).slice(told);
}
