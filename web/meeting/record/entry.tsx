import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { locateQuote } from "../../../src/rules/core/quotes.ts";
import { type Entry, entryLabels } from "../../../src/rules/meeting/entries.ts";
import type { Meeting } from "../../../src/rules/meeting/state.ts";
import { LookBadge, Speaker } from "../../proceeding/looks.tsx";
import { Badge, dateTime } from "../../ui/index.ts";
import { Markdown } from "../../ui/markdown.tsx";
import { POSITIONS } from "../entry_looks.ts";
import { EntryLink, useSpotOn } from "../spotlight.tsx";
import { EntryFields } from "./bodies.tsx";
import { CommandQuote } from "./cited_command.tsx";
import { Footnotes } from "./footnotes.tsx";
import { Quote } from "./quotes.tsx";

export function Byline(props: { meeting: Meeting; by: string; children: ComponentChildren }) {
  const { meeting, by, children } = props;
  return (
    <header class="byline">
      <Speaker proceeding={meeting} by={by} />
      <span class="perspective truncate">
        {meeting.seats.find(({ id }) => id === by)?.perspective}
      </span>
      {children}
    </header>
  );
}

export function Enclosed({ documents }: { documents: { name: string }[] }) {
  const names = documents.map(({ name }) => name).join(", ");
  return names ? <p class="hint">Attached: {names}</p> : null;
}

export function RecordEntry({ meeting, entry }: { meeting: Meeting; entry: Entry }) {
  const spot = useSpotOn(entry.id);
  // Not keyed on the whole meeting: only its objections' state can change how an entry looks.
  return useMemo(() => {
    if (entry.kind === "notice") return <p id={entry.id} class="record-note">{entry.text}</p>;
    const quote = spot?.quote;
    const [highlight] = quote ? locateQuote(entry.text, quote) : [];
    const answers = entry.kind === "floor" &&
      entry.citations.find(({ role }) => role === "answers");
    const labels = entryLabels(entry);
    return (
      <article
        id={entry.id}
        class={`entry ${entry.kind}${spot ? " lit" : ""}`}
        data-member={entry.by}
        tabIndex={-1}
      >
        <Byline meeting={meeting} by={entry.by}>
          <Position entry={entry} />
          <span class="entry-id" title={dateTime(entry.at)}>
            <EntryLink entry={entry.id} />
          </span>
        </Byline>
        {labels.length > 0 && (
          <div class="row">
            {labels.map((label) => <Badge key={label} tone="warn">{label}</Badge>)}
          </div>
        )}
        {answers && <Quote meeting={meeting} citation={answers} />}
        {entry.text && <Markdown text={entry.text} highlight={highlight} />}
        <Enclosed documents={meeting.documents.filter((each) => each.entry === entry.id)} />
        <EntryFields meeting={meeting} entry={entry} quote={highlight ? undefined : quote} />
        {entry.commands?.map((cited, index) => <CommandQuote key={index} cited={cited} />)}
        <Footnotes meeting={meeting} entry={entry} />
      </article>
    );
  }, [entry, spot, meeting.objections]);
}

function Position({ entry }: { entry: Entry }) {
  if (entry.kind === "ballot") {
    return <LookBadge look={{ ...POSITIONS[entry.vote], ...entry.void && { tone: "neutral" } }} />;
  }
  if (entry.kind !== "floor" || !entry.stance) return null;
  const look = POSITIONS[entry.stance];
  const changed = entry.previous && entry.previous !== entry.stance;
  return (
    <LookBadge
      look={changed ? { ...look, label: `Now ${look.label.toLowerCase()}` } : look}
    />
  );
}
