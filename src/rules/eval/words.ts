import { dollars, percent } from "../../lib/format.ts";
import { quoted, quotedUnlessPlain } from "../../lib/text.ts";
import { nameOf } from "../core/proceeding.ts";
import type { PastBug } from "./events.ts";
import type { EvalScore } from "./scores.ts";
import type { Evaluation, GradedFinding, ReviewGrade } from "./state.ts";
import { intervalOf } from "./statistics.ts";

/** A score's accuracy, interval, cost and time, for every place that shows them. */
export const scoreWords = ({ accuracy, credits, cost, seconds }: EvalScore): string[] => [
  percent(accuracy),
  intervalOf(credits).map(percent).join(" to "),
  cost === null ? "cost unknown" : dollars(cost),
  `${seconds.toFixed(1)} s`,
];

export const bugName = ({ commit, subject }: Omit<PastBug, "files">): string =>
  `${commit.slice(0, 7)} ${quoted(subject)}`;

export const namesOfFinders = ({ seats }: Evaluation, { searches }: ReviewGrade): string[] =>
  seats.filter((_, at) => searches[at].found).map(({ name }) => name);

export function findersOf(evaluation: Evaluation, grade: ReviewGrade): string {
  const names = namesOfFinders(evaluation, grade).join(", ");
  const stood = grade.findings.some(({ atBug }) => atBug);
  if (!names) return stood ? "found only in the examination" : "missed";
  return `found by ${names}${stood ? "" : ", then dropped in the examination"}`;
}

export function gradedFindingLine(evaluation: Evaluation, finding: GradedFinding): string {
  const { title, severity, status, file, line, foundBy } = finding;
  const place = `${quotedUnlessPlain(file)}${line ? `:${line}` : ""}`;
  const names = foundBy.map((seat) => nameOf(evaluation, seat)).join(", ");
  return `${place} ${quoted(title)} (${severity}, ${status}, by ${names})`;
}
