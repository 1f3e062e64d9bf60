import "./record.css";
import { phaseOf } from "../../../src/rules/meeting/next_step.ts";
import type { Meeting } from "../../../src/rules/meeting/state.ts";
import { Empty } from "../../ui/index.ts";
import { Markdown } from "../../ui/markdown.tsx";
import type { Stage } from "../stages.ts";
import { Byline, Enclosed, RecordEntry } from "./entry.tsx";
import { InProgress, RunningChecks } from "./in_progress.tsx";

/** Past this many entries, stages out of sight are not laid out. */
const LONG_RECORD = 30;

export function Record({ meeting, stages }: { meeting: Meeting; stages: Stage[] }) {
  const checking = meeting.status === "running" && phaseOf(meeting) === "checks";
  return (
    <section
      class={meeting.entries.length > LONG_RECORD ? "record stack long" : "record stack"}
      aria-labelledby="record"
    >
      <h2 id="record">The record</h2>
      {!stages.length && (
        <Empty icon="speak" title="Nobody has spoken yet">
          {meeting.status === "queued" && "This meeting starts as soon as another makes room."}
        </Empty>
      )}
      {stages.map(({ title, entries, open }, index) => (
        <section key={index} class="stage stack" style={{ "--entries": entries.length }}>
          <h3 class="eyebrow">{title}</h3>
          {entries.map((entry) => <RecordEntry key={entry.id} meeting={meeting} entry={entry} />)}
          {open && meeting.batch && <InProgress meeting={meeting} batch={meeting.batch} />}
        </section>
      ))}
      {checking && <RunningChecks meeting={meeting} />}
      {meeting.waiting.map(({ text, documents = [] }, index) => (
        <article key={index} class="entry owner" data-member="owner">
          <Byline meeting={meeting} by="owner">
            <span class="muted small">Enters after this turn</span>
          </Byline>
          <Markdown text={text} />
          <Enclosed documents={documents} />
        </article>
      ))}
    </section>
  );
}
