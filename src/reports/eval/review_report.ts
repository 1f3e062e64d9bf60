// An eval of past bugs, in words.
import { plural } from "../../lib/format.ts";
import {
  type FindingScore,
  METHOD_LIMITS,
  reviewLabels,
  reviewScoresOf,
} from "../../rules/eval/review_scores.ts";
import { evalExit, type Evaluation } from "../../rules/eval/state.ts";
import { bugName, findersOf, gradedFindingLine, scoreWords } from "../../rules/eval/words.ts";
import { lists, type Report } from "../report.ts";
import { seatLine, usageLine } from "../usage.ts";

function findsLine(score: FindingScore): string {
  const [share, interval, cost, time] = scoreWords(score);
  const others = plural(score.others, "other finding");
  return `${score.name}: ${score.found} found, ${share} (${interval}) · ${others} · ${cost} · ${time} each`;
}

export function pastBugsReport(evaluation: Evaluation): Report {
  const scores = reviewScoresOf(evaluation);
  const { graded, members, anyMember, review, sentence, comparison } = scores;
  const exit = evalExit(evaluation);
  const findings = (atBug: boolean) =>
    graded.flatMap(({ bug, grade }) =>
      grade.findings.filter((finding) => finding.atBug === atBug)
        .map((finding) => `${bug.commit.slice(0, 7)} ${gradedFindingLine(evaluation, finding)}`)
    );
  return {
    heading: evaluation.status === "complete" ? sentence : `Unfinished. ${sentence}`,
    tone: !exit && comparison.result === "better" ? "good" : "warn",
    exit,
    standfirst: reviewLabels(evaluation, scores),
    answer: null,
    sections: !graded.length ? [] : lists({
      alone: members.map(findsLine),
      together: [anyMember, review].map(findsLine),
      bugs: graded.map(({ bug, grade }) => `${bugName(bug)}: ${findersOf(evaluation, grade)}`),
      other_findings: findings(false),
      what_this_cannot_show: METHOD_LIMITS,
    }),
    usage: usageLine(evaluation.spent),
    record: [
      { heading: "Members", items: evaluation.seats.map(seatLine) },
      ...lists({ findings_at_the_bugs: findings(true) }),
    ],
  };
}
