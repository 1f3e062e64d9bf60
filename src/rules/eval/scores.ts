// The accuracy, cost and time of each member, and of each way of putting them together.
import { knownCost, type Spending } from "../core/spending.ts";
import {
  creditOf,
  crossValidate,
  EQUAL,
  fitWeights,
  mean,
  RIGHT_SIDE,
  type Trial,
} from "../jury/fitting.ts";
import { evaluated, type Evaluation, type JuryGrade, type Sides } from "./state.ts";

export interface EvalScore {
  name: string;
  /** For each graded question, from 0 to 1. */
  credits: number[];
  accuracy: number;
  /** Dollars for all questions. Null if a price is unknown. */
  cost: number | null;
  /** The mean for a question. */
  seconds: number;
}

export interface Scores {
  grades: JuryGrade[];
  members: EvalScore[];
  vote: EvalScore;
  weighted: EvalScore;
  debate: EvalScore | null;
  meeting: EvalScore | null;
  /** Fitted to all the questions, in the order of the members. */
  weights: number[];
}

/** `voters` names each member, in order. One whose name is missing does not sit. */
export const trialOf = (sides: Sides, voters: (string | undefined)[], topic = ""): Trial => ({
  topic,
  votes: sides.flatMap((side, at) => {
    const voter = voters[at];
    return side === null || voter === undefined ? [] : [{ voter, side }];
  }),
});

export function scored(
  name: string,
  credits: number[],
  spent: Spending[],
  ms: number[],
): EvalScore {
  const costs = spent.map(knownCost).filter((cost) => cost !== null);
  const total = Number(costs.reduce((sum, cost) => sum + cost, 0).toFixed(6));
  const cost = costs.length < spent.length ? null : total;
  return { name, credits, accuracy: mean(credits), cost, seconds: mean(ms) / 1000 };
}

/** The plain vote of the members at `places`, blind. One member's is that member alone. */
export function voteOf(
  evaluation: Evaluation,
  grades: JuryGrade[],
  places: number[],
  name: string,
): EvalScore {
  const { spentOn } = evaluation;
  const voters = evaluated(evaluation).map(({ id }, at) => places.includes(at) ? id : undefined);
  return scored(
    name,
    grades.map(({ blind }) =>
      places.length > 1
        ? creditOf(trialOf(blind, voters), EQUAL)
        : Number(blind[places[0]] === RIGHT_SIDE)
    ),
    // A vote on answers without options needs the judge to say which are the same.
    [...places.map((at) => spentOn.blind[at]), ...places.length > 1 ? [spentOn.grouping] : []],
    grades.map(({ blindMs }) => Math.max(...places.map((at) => blindMs[at]))),
  );
}

/** Over the questions that are wholly graded, so that every figure is about the same ones. */
export function scoresOf(evaluation: Evaluation): Scores {
  const { juries, meetings, spentOn, meeting, debate } = evaluation;
  const grades = juries.flatMap((grade, at) => grade && (!meeting || meetings[at]) ? [grade] : []);
  const met = meetings.flatMap((grade, at) => grade && juries[at] ? [grade] : []);
  const seats = evaluated(evaluation);
  const voters = seats.map(({ id }) => id);
  const trials = grades.map(({ blind }) => trialOf(blind, voters));
  const vote = voteOf(evaluation, grades, [...seats.keys()], "The plain vote");
  const credits = crossValidate(trials, (seen) => {
    const weights = fitWeights(seen);
    return (voter) => weights.get(voter) ?? 1;
  });
  const fitted = fitWeights(trials);
  return {
    grades,
    members: seats.map(({ name }, at) => voteOf(evaluation, grades, [at], name)),
    vote,
    weighted: { ...vote, name: "The weighted vote", credits, accuracy: mean(credits) },
    debate: debate
      ? scored(
        "The vote after debate",
        grades.map(({ final }) => creditOf(trialOf(final, voters), EQUAL)),
        [spentOn.jury],
        grades.map(({ ms }) => ms),
      )
      : null,
    meeting: meeting && scored(
      "The meeting",
      met.map(({ right }) => Number(right)),
      [spentOn.meeting],
      met.map(({ ms }) => ms),
    ),
    weights: voters.map((voter) => fitted.get(voter) ?? 1),
  };
}

export const councilScores = ({ vote, weighted, debate, meeting }: Scores): EvalScore[] =>
  [vote, weighted, debate, meeting].filter((each) => each !== null);
