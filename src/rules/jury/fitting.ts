// Weights fitted to questions whose answer is known: a conditional logit, shrunk toward equal.

export const LEAST_WEIGHT = 0.25;
export const MOST_WEIGHT = 3;
/** The side of those who were right. Other numbers tell the wrong sides apart. */
export const RIGHT_SIDE = 0;

/** With no evidence, each vote doubles its side's odds. */
const USUAL_COEFFICIENT = Math.LN2;
/** How hard a coefficient is pulled to that. */
const SHRINKAGE = 10;
const MAX_SWEEPS = 200;
const FOLDS = 10;

/** How a jury divided on one question. Absent jurors have no vote. */
export interface Trial {
  topic: string;
  votes: { voter: string; side: number }[];
}

export type Weights = Map<string, number>;
export type Weigh = (voter: string, topic: string) => number;

export const EQUAL: Weigh = () => 1;

export const mean = (values: number[]): number =>
  values.length ? values.reduce((sum, value) => sum + value, 0) / values.length : 0;

/** 1 if the right side wins, its share of a tie, else 0. */
export function creditOf({ topic, votes }: Trial, weigh: Weigh): number {
  const sums = new Map<number, number>();
  for (const { voter, side } of votes) sums.set(side, (sums.get(side) ?? 0) + weigh(voter, topic));
  const most = Math.max(...sums.values());
  const leading = [...sums].filter(([, weight]) => most - weight < 1e-6).map(([side]) => side);
  return leading.includes(RIGHT_SIDE) ? 1 / leading.length : 0;
}

/** Weights matter only where some were right and some were wrong. */
export const isTelling = ({ votes }: Trial): boolean =>
  votes.some(({ side }) => side === RIGHT_SIDE) && votes.some(({ side }) => side !== RIGHT_SIDE);

/** The voters on each side, the right side first, and how many trials divided just so. */
interface Division {
  sides: string[][];
  count: number;
}

function divisionsOf(trials: Trial[]): Division[] {
  const divided = trials.filter(isTelling).map(({ votes }) =>
    [...Map.groupBy(votes, ({ side }) => side)].sort(([a], [b]) => a - b)
      .map(([, side]) => side.map(({ voter }) => voter))
  );
  return [...Map.groupBy(divided, (sides) => JSON.stringify(sides)).values()]
    .map((alike) => ({ sides: alike[0], count: alike.length }));
}

/** The log likelihood's slope along one voter's coefficient, and a bound on its curvature. */
function slopeFor(
  voter: string,
  divisions: Division[],
  coefficients: Weights,
): { slope: number; curvature: number } {
  let slope = 0;
  let curvature = 0;
  for (const { sides, count } of divisions) {
    const seats = sides.map((side) => side.filter((each) => each === voter).length);
    const odds = sides.map((side) =>
      Math.exp(side.reduce((sum, each) => sum + (coefficients.get(each) ?? 0), 0))
    );
    const expected = mean(odds.map((each, at) => each * seats[at])) / mean(odds);
    slope += count * (seats[0] - expected);
    curvature += count * Math.max(...seats) ** 2 / 4;
  }
  return { slope, curvature };
}

/**
 * A side's odds of being the right one are e to the sum of its voters' coefficients. The weights are
 * those, scaled to a mean of 1. With little evidence they stay near `prior`, which is equal unless given.
 */
export function fitWeights(trials: Trial[], prior: Weights = new Map()): Weights {
  const divisions = divisionsOf(trials);
  const voters = [...new Set(divisions.flatMap(({ sides }) => sides.flat()))];
  const priorOf = (voter: string) => USUAL_COEFFICIENT * (prior.get(voter) ?? 1);
  const coefficients = new Map(voters.map((voter) => [voter, priorOf(voter)]));
  for (let sweep = 0, moved = Infinity; sweep < MAX_SWEEPS && moved > 1e-4; sweep++) {
    moved = 0;
    for (const [voter, now] of coefficients) {
      const { slope, curvature } = slopeFor(voter, divisions, coefficients);
      const pull = SHRINKAGE * (now - priorOf(voter));
      const next = Math.max(0.01, now + (slope - pull) / (curvature + SHRINKAGE));
      coefficients.set(voter, next);
      moved = Math.max(moved, Math.abs(next - now));
    }
  }
  const scale = mean([...coefficients.values()]);
  return new Map([...coefficients].map(([voter, coefficient]) => {
    const weight = Math.min(MOST_WEIGHT, Math.max(LEAST_WEIGHT, coefficient / scale));
    return [voter, Number(weight.toFixed(2))];
  }));
}

/** Each trial's credit, under weights that `learn` drew from the other trials alone. */
export function crossValidate(trials: Trial[], learn: (seen: Trial[]) => Weigh): number[] {
  const byFold = Array.from(
    { length: Math.min(FOLDS, trials.length) },
    (_, fold) => learn(trials.filter((_, at) => at % FOLDS !== fold)),
  );
  return trials.map((trial, at) => creditOf(trial, byFold[at % FOLDS]));
}
