import { dollars, percent } from "../../lib/format.ts";
import type { EvalScore } from "./scores.ts";
import { intervalOf } from "./statistics.ts";

/** A score's accuracy, interval, cost and time, for every place that shows them. */
export const scoreWords = ({ accuracy, credits, cost, seconds }: EvalScore): string[] => [
  percent(accuracy),
  intervalOf(credits).map(percent).join(" to "),
  cost === null ? "cost unknown" : dollars(cost),
  `${seconds.toFixed(1)} s`,
];
