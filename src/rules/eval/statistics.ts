// What can be said from each question's credit, which is from 0 to 1.
import { mean } from "../jury/fitting.ts";

export const SIGNIFICANCE = 0.05;
const Z_95 = 1.96;

/** Wilson's 95% interval. Shares of ties vary less than wins and losses, so it errs on the wide side. */
export function intervalOf(credits: number[]): [low: number, high: number] {
  const count = credits.length;
  if (!count) return [0, 1];
  const share = mean(credits);
  const pull = Z_95 ** 2 / count;
  const reach = Math.sqrt(pull * share * (1 - share) + pull ** 2 / 4);
  const bound = (offset: number) => (share + pull / 2 + offset) / (1 + pull);
  return [Math.max(0, bound(-reach)), Math.min(1, bound(reach))];
}

/**
 * The exact two-sided sign test, on the questions where the two differ. Each counts by how much they
 * differ, and part of a question is rounded toward a draw.
 */
export function pairedP(one: number[], other: number[]): number {
  const differences = one.map((credit, at) => credit - other[at]);
  const totals = [1, -1].map((sign) =>
    differences.reduce((sum, each) => sum + Math.max(0, sign * each), 0)
  );
  const fewer = Math.ceil(Math.min(...totals) - 1e-9);
  const count = fewer + Math.floor(Math.max(...totals) + 1e-9);
  let logChance = -count * Math.LN2;
  let tail = Math.exp(logChance);
  for (let wins = 1; wins <= fewer; wins++) {
    logChance += Math.log((count - wins + 1) / wins);
    tail += Math.exp(logChance);
  }
  return Math.min(1, 2 * tail);
}
