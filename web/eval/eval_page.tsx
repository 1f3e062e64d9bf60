import "../jury/jury.css";
import "./eval.css";
import { useMemo } from "preact/hooks";
import { conclusionsOf, evalLabels } from "../../src/rules/eval/conclusions.ts";
import { councilScores, scoresOf } from "../../src/rules/eval/scores.ts";
import { type Evaluation, hearingCount } from "../../src/rules/eval/state.ts";
import { scoreWords } from "../../src/rules/eval/words.ts";
import { isLive } from "../../src/rules/core/log.ts";
import { outlineOf } from "../../src/rules/procedures.ts";
import { useSummary } from "../history/changes.ts";
import { RaiseLimits } from "../jury/raise_limits.tsx";
import { Reflection } from "../jury/reflection.tsx";
import { Bar, ResumeButton, Setbacks } from "../proceeding/controls.tsx";
import { Heading } from "../proceeding/heading.tsx";
import { ProceedingPage } from "../proceeding/page.tsx";
import { UsageFacts, usageInBrief } from "../proceeding/usage.tsx";
import { Cautions, VerdictFrame } from "../proceeding/verdict.tsx";
import { count, Disclosure, Meter, Section, Table } from "../ui/index.ts";
import { PastBugs } from "./past_bugs.tsx";

export function EvalPage({ id }: { id: string }) {
  return (
    <ProceedingPage key={id} id={id}>
      {(state) => state.procedure === "eval" && <EvalLayout evaluation={state} />}
    </ProceedingPage>
  );
}

function EvalLayout({ evaluation }: { evaluation: Evaluation }) {
  const { id, status, graded, digest } = evaluation;
  const summary = useSummary(id);
  const Results = evaluation.repository ? PastBugs : Answers;
  const all = hearingCount(evaluation);
  const title = summary?.name ?? outlineOf(evaluation).subject;
  return (
    <div class="proceeding">
      <Bar proceeding={evaluation}>
        <li aria-current="step">{count(graded)} of {count(all)} graded</li>
      </Bar>
      <div class="jury-layout eval-layout">
        <Heading proceeding={evaluation} kind="Eval" title={title} summary={summary}>
          {status !== "complete" && <Meter label="Graded" value={graded} max={all} />}
        </Heading>
        <Setbacks proceeding={evaluation}>
          <RaiseLimits jury={evaluation} />
          {status !== "limited" && <ResumeButton proceeding={evaluation}>Resume</ResumeButton>}
        </Setbacks>
        {!isLive(status) && graded > 0 && <Results evaluation={evaluation} />}
        {status === "complete" && !evaluation.repository && <Reflection about={id} />}
        <div class="folds">
          <Disclosure summary="Usage" detail={usageInBrief(evaluation)}>
            <UsageFacts proceeding={evaluation} />
            <p class="hint">
              Digest <span class="mono">{digest}</span>
            </p>
          </Disclosure>
        </div>
      </div>
    </div>
  );
}

function Answers({ evaluation }: { evaluation: Evaluation }) {
  const scores = useMemo(() => scoresOf(evaluation), [evaluation]);
  const { sentence, advice, result } = useMemo(() => conclusionsOf(evaluation, scores), [scores]);
  const labels = evalLabels(evaluation, scores).filter((label) => label !== evaluation.haltReason);
  return (
    <>
      <VerdictFrame tone={result === "better" ? "good" : "warn"}>
        <h2>{sentence}</h2>
        <p>{advice}</p>
        <Cautions texts={labels} remedies={evaluation.remedies} />
      </VerdictFrame>
      <Section title="Scores" lead="A missing answer counts as wrong, and a tie as its share.">
        <Table
          label="Scores"
          columns={["Who", "Right", "95% interval", "Cost", "Time per question"]}
        >
          {[...scores.members, ...councilScores(scores)].map((score, row) => (
            <tr key={row}>
              <th scope="row">{score.name}</th>
              {scoreWords(score).map((words, at) => <td key={at}>{words}</td>)}
            </tr>
          ))}
        </Table>
      </Section>
    </>
  );
}
