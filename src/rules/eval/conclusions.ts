// What an eval's scores show, and what a reader should know before trusting them.
import { dollars, percent, plural } from "../../lib/format.ts";
import { independenceLabels } from "../core/seat_warnings.ts";
import { compareWithBest, type CouncilComparison } from "./comparison.ts";
import { councilScores, type EvalScore, type Scores, voteOf } from "./scores.ts";
import { evaluated, type Evaluation } from "./state.ts";

/** A cheaper council does as well if it is within one point. */
const AS_WELL = 0.01 + 1e-9;
const FEW_QUESTIONS = 100;

export interface Conclusions extends CouncilComparison {
  cheaper: { score: EvalScore; members: string[] } | null;
  advice: string;
}

/** Every smaller council by plain vote, and the whole one in each way, if it costs less than `than`. */
function cheaperThan(
  evaluation: Evaluation,
  scores: Scores,
  than: EvalScore,
): Conclusions["cheaper"] {
  const names = evaluated(evaluation).map(({ name }) => name);
  const smaller = Array.from({ length: 2 ** names.length - 2 }, (_, mask) => {
    const places = [...names.keys()].filter((at) => (mask + 1) & 1 << at);
    const members = places.map((at) => names[at]);
    const name = places.length > 1 ? `A vote of ${members.join(", ")}` : `${members[0]} alone`;
    return { members, score: voteOf(evaluation, scores.grades, places, name) };
  });
  const ways = councilScores(scores);
  // The weighted vote makes the same calls as the plain one, and each later way makes more.
  const simpler = ways.slice(0, ways.indexOf(than) > 1 ? ways.indexOf(than) : 0);
  const [cheapest] = [...smaller, ...simpler.map((score) => ({ members: names, score }))]
    .filter(({ score }) => score.accuracy >= than.accuracy - AS_WELL)
    .filter(({ score }) => (score.cost ?? 0) <= (than.cost ?? Infinity))
    .sort((a, b) =>
      (than.cost === null ? 0 : (a.score.cost ?? 0) - (b.score.cost ?? 0)) ||
      a.members.length - b.members.length || b.score.accuracy - a.score.accuracy
    );
  return cheapest ?? null;
}

export function conclusionsOf(evaluation: Evaluation, scores: Scores): Conclusions {
  const comparison = compareWithBest(scores.members, councilScores(scores));
  const { council } = comparison;
  const sentence = scores.grades.length ? comparison.sentence : "No question is graded yet.";
  const cheaper = scores.grades.length ? cheaperThan(evaluation, scores, council) : null;
  const saving = cheaper?.score.cost != null && council.cost
    ? `, for ${dollars(cheaper.score.cost)} in place of ${dollars(council.cost)}`
    : "";
  const advice = cheaper
    ? `${cheaper.score.name} ${
      cheaper.score.accuracy < council.accuracy - 1e-9 ? "came within a point" : "did as well"
    } on these questions: ${percent(cheaper.score.accuracy)}${saving}.`
    : "No cheaper council did as well.";
  return { ...comparison, sentence, cheaper, advice };
}

export function evalLabels(evaluation: Evaluation, { grades }: Scores): string[] {
  const { questions, meetings, members } = evaluation;
  const some = (count: number, say: (questions: string) => string) =>
    count > 0 && say(plural(count, "question"));
  const answers = grades.map(({ blind }) => blind.filter((side) => side !== null).length);
  return [
    evaluation.haltReason,
    grades.length < questions.length &&
    `The figures cover ${grades.length} of ${
      plural(questions.length, "question")
    }. Costs include those that were under way.`,
    ...evaluated(evaluation).map(({ name }, at) => {
      const errors = grades.flatMap(({ errors }) => errors[at] ?? []);
      const last = `The last cause: ${errors.at(-1)}`;
      return some(
        errors.length,
        (n) => `${name} gave no answer to ${n}, counted as wrong. ${last}`,
      );
    }),
    some(
      answers.filter((count) => count && (count < 2 || 2 * count <= members)).length,
      (n) => `On ${n}, too few answered for a jury's verdict. The votes count those who did.`,
    ),
    some(
      meetings.filter((grade) => grade?.right === null).length,
      (n) => `On ${n}, the meeting gave no answer that could be read, counted as wrong.`,
    ),
    some(
      questions.filter(({ options }) => !options.length).length,
      (n) => `On ${n} without options, only the file's own words or number count as right.`,
    ),
    grades.length < FEW_QUESTIONS && "With so few questions, only a large difference can show.",
    ...independenceLabels(evaluated(evaluation), "juror"),
  ].filter((label): label is string => !!label);
}
