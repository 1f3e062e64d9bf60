// Who found how many of a repository's past bugs, and what that can and cannot show.
import { plural } from "../../lib/format.ts";
import { independenceLabels } from "../core/seat_warnings.ts";
import { compareWithBest, type CouncilComparison } from "./comparison.ts";
import type { PastBug } from "./events.ts";
import { MOST_QUOTED_LINES } from "./review_grading.ts";
import { type EvalScore, scored } from "./scores.ts";
import type { Evaluation, ReviewGrade } from "./state.ts";

const FEW_BUGS = 100;

export const METHOD_LIMITS: string[] = [
  `A bug counts as found if a finding's checked quote, of up to ${MOST_QUOTED_LINES} lines, lies where the fix was. Nobody checks that it gives the right reason.`,
  "Each diff is small, holds little but the bug, and shows the fix's code being removed. Expect fewer finds in real changes.",
  "Every change here is faulty, so false alarms on good changes are not measured. The other findings may be true or false.",
  "Only bugs that somebody found and fixed are here, chosen by their commits' subjects. A model may have been trained on a public repository's fixes.",
];

export interface FindingScore extends EvalScore {
  found: number;
  /** Findings that lie elsewhere. */
  others: number;
}

export interface ReviewScores {
  graded: { bug: PastBug; grade: ReviewGrade }[];
  members: FindingScore[];
  /** Some member's search found it. */
  anyMember: FindingScore;
  /** It still stood once the members had examined each other's findings. */
  review: FindingScore;
  comparison: CouncilComparison;
  sentence: string;
}

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

export function reviewScoresOf(evaluation: Evaluation): ReviewScores {
  const { seats, spentOn, reviews, repository } = evaluation;
  const graded = (repository?.bugs ?? [])
    .flatMap((bug, at) => reviews[at] ? [{ bug, grade: reviews[at] }] : []);
  const grades = graded.map(({ grade }) => grade);

  function searchBy(name: string, places: number[]): FindingScore {
    const searches = grades.map((grade) => places.map((at) => grade.searches[at]));
    const credits = searches.map((each) => Number(each.some(({ found }) => found)));
    const ms = grades.map(({ blindMs }) => Math.max(...places.map((at) => blindMs[at] ?? 0)));
    return {
      ...scored(name, credits, places.map((at) => spentOn.blind[at]), ms),
      found: sum(credits),
      others: sum(searches.flat().map(({ others }) => others)),
    };
  }

  const credits = grades.map(({ findings }) => Number(findings.some(({ atBug }) => atBug)));
  const review = {
    ...scored("The review", credits, [spentOn.meeting], grades.map(({ ms }) => ms)),
    found: sum(credits),
    others: grades.flatMap(({ findings }) => findings).filter(({ atBug }) => !atBug).length,
  };
  const members = seats.map(({ name }, at) => searchBy(name, [at]));
  const comparison = compareWithBest(members, [review]);
  return {
    graded,
    members,
    anyMember: searchBy("Any member's search", [...seats.keys()]),
    review,
    comparison,
    sentence: grades.length
      ? `The review pointed at ${review.found} of ${
        plural(grades.length, "past bug")
      }. ${comparison.sentence}`
      : "No review is graded yet.",
  };
}

export function reviewLabels(evaluation: Evaluation, { graded }: ReviewScores): string[] {
  const { reviews, seats, haltReason } = evaluation;
  const incomplete = graded.filter(({ grade }) => grade.incomplete).length;
  return [
    haltReason,
    graded.length < reviews.length &&
    `The figures cover ${graded.length} of ${
      plural(reviews.length, "bug")
    }. Costs include reviews that were under way.`,
    ...seats.map(({ name }, at) => {
      const errors = graded.flatMap(({ grade }) => grade.searches[at].error ?? []);
      return errors.length > 0 &&
        `${name} failed to search ${
          plural(errors.length, "change")
        }, counted as missed. The last cause: ${errors.at(-1)}`;
    }),
    incomplete > 0 &&
    `Incomplete, and counted as far as they went: ${plural(incomplete, "review")}.`,
    graded.length < FEW_BUGS && "With so few bugs, only a large difference can show.",
    ...independenceLabels(seats, "seat"),
  ].filter((label): label is string => !!label);
}
