import { quoted, subjectOf } from "../../lib/text.ts";
import { conclusionsOf, evalLabels } from "../../rules/eval/conclusions.ts";
import { councilScores, type EvalScore, scoresOf } from "../../rules/eval/scores.ts";
import { evalExit, evaluated, type Evaluation } from "../../rules/eval/state.ts";
import { scoreWords } from "../../rules/eval/words.ts";
import { RIGHT_SIDE } from "../../rules/jury/fitting.ts";
import { lists, type Report } from "../report.ts";
import { seatLine, usageLine } from "../usage.ts";
import { pastBugsReport } from "./review_report.ts";

function scoreLine(score: EvalScore): string {
  const [accuracy, interval, cost, time] = scoreWords(score);
  return `${score.name}: ${accuracy} (${interval}) · ${cost} · ${time} a question`;
}

function questionLines(evaluation: Evaluation): string[] {
  const seats = evaluated(evaluation);
  return evaluation.questions.flatMap(({ question, answer }, at) => {
    const blind = evaluation.juries[at]?.blind;
    if (!blind) return [];
    const right = seats.filter((_, place) => blind[place] === RIGHT_SIDE).map(({ name }) => name);
    const asked = `${quoted(subjectOf(question))} Answer: ${quoted(answer)}`;
    return `${asked}. Right: ${right.join(", ") || "nobody"}`;
  });
}

export function evalReport(evaluation: Evaluation): Report {
  if (evaluation.repository) return pastBugsReport(evaluation);
  const scores = scoresOf(evaluation);
  const { sentence, advice, result } = conclusionsOf(evaluation, scores);
  const exit = evalExit(evaluation);
  const seats = evaluated(evaluation);
  const some = scores.grades.length > 0;
  return {
    heading: evaluation.status === "complete" ? sentence : `Unfinished. ${sentence}`,
    tone: !exit && result === "better" ? "good" : "warn",
    exit,
    standfirst: [...some ? [advice] : [], ...evalLabels(evaluation, scores)],
    answer: null,
    sections: lists(
      some
        ? {
          alone: scores.members.map(scoreLine),
          together: councilScores(scores).map(scoreLine),
          fitted_weights: [
            seats.map(({ name }, at) => `${name} ${scores.weights[at]}`).join(" · "),
          ],
        }
        : {},
    ),
    usage: usageLine(evaluation.spent),
    record: [
      { heading: "Members", items: seats.map(seatLine) },
      { heading: "Questions", items: questionLines(evaluation) },
    ],
  };
}
