// Whether a council beat its best member by more than chance.
import { percent } from "../../lib/format.ts";
import type { EvalScore } from "./scores.ts";
import { pairedP, SIGNIFICANCE } from "./statistics.ts";

export interface CouncilComparison {
  best: EvalScore;
  council: EvalScore;
  p: number;
  result: "better" | "worse" | "unclear";
  sentence: string;
}

const bestOf = (scores: EvalScore[]): EvalScore =>
  scores.reduce((best, each) => each.accuracy > best.accuracy + 1e-9 ? each : best);

export function compareWithBest(members: EvalScore[], ways: EvalScore[]): CouncilComparison {
  const best = bestOf(members);
  const council = bestOf(ways);
  const ahead = council.accuracy > best.accuracy + 1e-9;
  // Whichever leads was the best of several, so chance gets as many tries.
  const tries = new Set((ahead ? ways : members).map(({ credits }) => credits.join())).size;
  const p = Math.min(1, tries * pairedP(council.credits, best.credits));
  const result = p >= SIGNIFICANCE ? "unclear" : ahead ? "better" : "worse";
  const finding = {
    better: `The council beat its best member, ${best.name}, by more than chance`,
    worse: `The council did worse than its best member, ${best.name}, by more than chance`,
    unclear: `The council did not beat its best member, ${best.name}${
      ahead ? ", by more than chance" : ""
    }`,
  }[result];
  const figures = `${council.name.toLowerCase()} scored ${percent(council.accuracy)} against ${
    percent(best.accuracy)
  } (${p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`})`;
  return { best, council, p, result, sentence: `${finding}: ${figures}.` };
}
