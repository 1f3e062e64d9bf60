import "./jury.css";
import { useEffect, useRef } from "preact/hooks";
import type { Jury } from "../../src/rules/jury/state.ts";
import { finalTally, juryVerdict } from "../../src/rules/jury/tally.ts";
import { describeSplit } from "../../src/rules/jury/words.ts";
import { outlineOf } from "../../src/rules/procedures.ts";
import { useSummary } from "../history/changes.ts";
import { LabelBadges } from "../history/organise_menu.tsx";
import { Bar, ResumeButton, Setbacks } from "../proceeding/controls.tsx";
import { Heading } from "../proceeding/heading.tsx";
import { STATUS_LOOKS } from "../proceeding/looks.tsx";
import { ProceedingPage } from "../proceeding/page.tsx";
import { CallsButton } from "../calls/calls.tsx";
import { UsageFacts, usageInBrief } from "../proceeding/usage.tsx";
import { announce, Badge, Disclosure } from "../ui/index.ts";
import { Markdown } from "../ui/markdown.tsx";
import { Counts } from "./counts.tsx";
import { Jurors } from "./jurors.tsx";
import { OutcomeForm } from "./outcome.tsx";
import { RaiseLimits } from "./raise_limits.tsx";
import { JuryVerdictPanel } from "./verdict.tsx";

export function JuryPage({ id }: { id: string }) {
  return (
    <ProceedingPage key={id} id={id}>
      {(state) => state.procedure === "jury" && <JuryLayout jury={state} />}
    </ProceedingPage>
  );
}

function JuryLayout({ jury }: { jury: Jury }) {
  const closed = jury.status === "complete";
  const tally = finalTally(jury);
  useAnnouncement(newsOf(jury));
  return (
    <div class="proceeding">
      <Bar proceeding={jury}>
        <Agenda jury={jury} />
      </Bar>
      <div class="jury-layout">
        <JuryHeading jury={jury} />
        <Setbacks proceeding={jury}>
          <RaiseLimits jury={jury} />
          {jury.status !== "limited" && <ResumeButton proceeding={jury}>Resume</ResumeButton>}
        </Setbacks>
        {(tally || closed) && <JuryVerdictPanel jury={jury} />}
        <Jurors jury={jury} />
        <Counts jury={jury} />
        {closed && tally && !jury.simulated && <OutcomeForm jury={jury} tally={tally} />}
        <div class="folds">
          <Disclosure summary="Usage" detail={usageInBrief(jury)}>
            <UsageFacts proceeding={jury} />
            {!jury.simulated && <CallsButton meeting={jury.id} />}
            <p class="hint">
              Digest <span class="mono">{jury.digest}</span>
            </p>
          </Disclosure>
        </div>
      </div>
    </div>
  );
}

function newsOf(jury: Jury): string {
  const { label, tally } = juryVerdict(jury);
  if (tally) return `Verdict: ${label}, ${describeSplit(jury, tally)}.`;
  return jury.status === "complete" ? label : `${STATUS_LOOKS[jury.status].label}.`;
}

function useAnnouncement(news: string): void {
  const told = useRef(news);
  useEffect(() => {
    if (news !== told.current) announce(told.current = news);
  }, [news]);
}

function Agenda({ jury }: { jury: Jury }) {
  const { heard, options, grouping, debate, debated } = jury;
  const counted = jury.status === "complete" || !!finalTally(jury);
  const steps = [
    "Blind answers",
    (counted || grouping ? grouping : !options.length) && "Grouping",
    (counted ? debated : debate) && "Round two",
    "Verdict",
  ].filter(Boolean);
  const grouped = grouping || options.length;
  const now = counted ? "Verdict" : !heard ? "Blind answers" : grouped ? "Round two" : "Grouping";
  return steps.map((step) => (
    <li key={step} aria-current={step === now ? "step" : undefined}>{step}</li>
  ));
}

function JuryHeading({ jury }: { jury: Jury }) {
  const { id, question, options, topic, simulated } = jury;
  const summary = useSummary(id);
  const title = summary?.name ?? outlineOf(jury).subject;
  return (
    <Heading proceeding={jury} kind="Jury" title={title} summary={summary}>
      {title !== question && (
        <Disclosure summary="The question" lazy>
          <Markdown text={question} />
        </Disclosure>
      )}
      <div class="row">
        {simulated && <Badge tone="warn">Simulated: no model took part</Badge>}
        <Badge>Topic: {topic}</Badge>
        {summary && <LabelBadges {...summary} />}
        {options.length > 0 && <span class="muted small">Options: {options.join(" · ")}</span>}
      </div>
    </Heading>
  );
}
