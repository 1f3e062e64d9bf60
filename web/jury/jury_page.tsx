import "../meeting/meeting.css";
import "./jury.css";
import { useEffect, useRef } from "preact/hooks";
import type { Jury } from "../../src/rules/jury/state.ts";
import { finalTally, juryVerdict } from "../../src/rules/jury/tally.ts";
import { describeSplit } from "../../src/rules/jury/words.ts";
import { outlineOf } from "../../src/rules/procedures.ts";
import { MeetingDocuments } from "../documents/meeting_documents.tsx";
import { useSummary } from "../history/changes.ts";
import { ArchivedNotice, LabelBadges, Organiser } from "../history/organise_menu.tsx";
import { PauseAndStop, Setbacks, StatusBadge } from "../proceeding/controls.tsx";
import { ExportMenu } from "../proceeding/export_menu.tsx";
import { STATUS_LOOKS } from "../proceeding/looks.tsx";
import { Unopened } from "../proceeding/unopened.tsx";
import { UsageFacts, usageInBrief } from "../proceeding/usage.tsx";
import { useProceeding } from "../proceeding/use_proceeding.ts";
import { announce, Badge, dateTime, Disclosure, Markdown, useTitle } from "../ui/index.ts";
import { RaiseLimits, ResumeJuryButton } from "./controls.tsx";
import { Counts } from "./counts.tsx";
import { Jurors } from "./jurors.tsx";
import type { LiveJury } from "./live_jury.ts";
import { OutcomeForm } from "./outcome.tsx";
import { JuryVerdictPanel } from "./verdict.tsx";

export function JuryPage({ id }: { id: string }) {
  const followed = useProceeding(id);
  const { state, live, connected, error } = followed;
  if (error || state?.procedure !== "jury") return <Unopened id={id} {...followed} />;
  return <JurySheet jury={state} live={live} connected={connected} />;
}

function JurySheet({ jury, live, connected }: LiveJury & { connected: boolean }) {
  const closed = jury.status === "complete";
  const counted = !!finalTally(jury);
  useAnnouncement(newsOf(jury));
  return (
    <div class="meeting">
      <div class="meeting-bar">
        <StatusBadge proceeding={jury} connected={connected} />
        <Agenda jury={jury} />
        <PauseAndStop proceeding={jury} live={live} />
      </div>
      <div class="jury-sheet">
        <Heading jury={jury} />
        <Setbacks proceeding={jury} live={live} connected={connected}>
          <RaiseLimits jury={jury} />
          {jury.status !== "limited" && <ResumeJuryButton jury={jury}>Resume</ResumeJuryButton>}
        </Setbacks>
        {(counted || closed) && <JuryVerdictPanel jury={jury} live={live} />}
        <Jurors jury={jury} live={live} />
        <Counts jury={jury} />
        {closed && counted && !jury.simulated && <OutcomeForm jury={jury} />}
        <div class="folds">
          <Disclosure summary="Usage" detail={usageInBrief(jury)}>
            <UsageFacts proceeding={jury} />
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
  return (
    <ol class="agenda plain" aria-label="Order of business">
      {steps.map((step) => (
        <li key={step} aria-current={step === now ? "step" : undefined}>{step}</li>
      ))}
    </ol>
  );
}

function Heading({ jury }: { jury: Jury }) {
  const { id, question, options, topic, createdAt, simulated } = jury;
  const summary = useSummary(id);
  const title = summary?.name ?? outlineOf(jury).subject;
  useTitle(title);
  return (
    <header class="meeting-heading">
      <div class="row">
        <p class="eyebrow grow">Jury of {dateTime(createdAt)}</p>
        <ExportMenu id={id} />
        {summary && <Organiser summary={summary} label="Organise" />}
      </div>
      <h1 dir="auto">{title}</h1>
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
      <MeetingDocuments id={id} meeting={jury} />
      <ArchivedNotice id={id} />
    </header>
  );
}
