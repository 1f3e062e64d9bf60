import { useMemo } from "preact/hooks";
import { METHOD_LIMITS, reviewLabels, reviewScoresOf } from "../../src/rules/eval/review_scores.ts";
import type { Evaluation } from "../../src/rules/eval/state.ts";
import { bugName, findersOf, gradedFindingLine, scoreWords } from "../../src/rules/eval/words.ts";
import { Cautions, VerdictFrame } from "../proceeding/verdict.tsx";
import { Disclosure, Section, Table } from "../ui/index.ts";

const COLUMNS = ["Who", "Found", "95% interval", "Cost", "Time per commit", "Other findings"];

export function PastBugs({ evaluation }: { evaluation: Evaluation }) {
  const scores = useMemo(() => reviewScoresOf(evaluation), [evaluation]);
  const { graded, members, anyMember, review, comparison, sentence } = scores;
  const labels = reviewLabels(evaluation, scores).filter((label) =>
    label !== evaluation.haltReason
  );
  return (
    <>
      <VerdictFrame tone={comparison.result === "better" ? "good" : "warn"}>
        <h2>{sentence}</h2>
        <Cautions texts={labels} remedies={evaluation.remedies} />
      </VerdictFrame>
      <Section title="Scores" lead="A member's own score is for its blind search.">
        <Table label="Scores" columns={COLUMNS}>
          {[...members, anyMember, review].map((score, row) => (
            <tr key={row}>
              <th scope="row">{score.name}</th>
              {[...scoreWords(score), score.others].map((words, at) => <td key={at}>{words}</td>)}
            </tr>
          ))}
        </Table>
      </Section>
      <Section title="What this cannot show">
        <ul>{METHOD_LIMITS.map((text) => <li key={text}>{text}</li>)}</ul>
      </Section>
      <Section title="Bugs">
        <div class="folds">
          {graded.map(({ bug, grade }) => (
            <Disclosure
              key={bug.commit}
              summary={bugName(bug)}
              detail={findersOf(evaluation, grade)}
            >
              <ul>
                {grade.findings.map((finding, at) => (
                  <li key={at}>
                    {finding.atBug ? "At the bug" : "Other"}:{" "}
                    {gradedFindingLine(evaluation, finding)}
                  </li>
                ))}
                {!grade.findings.length && <li>No finding stood.</li>}
              </ul>
            </Disclosure>
          ))}
        </div>
      </Section>
    </>
  );
}
