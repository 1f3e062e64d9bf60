import { useLocation } from "preact-iso";
import { pathOf, placeOf, rowsOf, statusLine } from "../../src/contract/history.ts";
import type { Hit, Listed, Summary } from "../../src/contract/history_responses.ts";
import { STATUS_LOOKS, VERDICT_TONES } from "../proceeding/looks.tsx";
import { dateTime, type Tone } from "../ui/index.ts";

const HITS_SHOWN = 2;

function toneOf({ status, verdict }: Summary): Tone {
  const tones: Record<string, Tone | undefined> = {
    ...VERDICT_TONES,
    decided: "good",
    tie: "warn",
  };
  return tones[verdict?.code ?? ""] ?? STATUS_LOOKS[status].tone;
}

function shortDate(at: number): string {
  const date = new Date(at);
  const now = new Date();
  if (date.toDateString() === now.toDateString()) {
    return date.toLocaleTimeString(undefined, { timeStyle: "short" });
  }
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(undefined, { day: "numeric", month: "short", year });
}

function Snippet({ hit }: { hit: Hit }) {
  return (
    <span class="history-hit">
      <b>{placeOf(hit)}</b> {hit.before}
      <mark>{hit.match}</mark>
      {hit.after}
    </span>
  );
}

function Question({ row, followUp }: { row: Listed; followUp: boolean }) {
  return (
    <>
      <span class="history-title" dir="auto">
        {followUp && <span class="muted">Follow-up:&nbsp;</span>}
        {row.title}
      </span>
      <span class="history-meta">
        <span class="history-standing truncate" data-tone={toneOf(row)}>
          {row.archived && "Archived · "}
          {statusLine(row, STATUS_LOOKS[row.status].label)}
        </span>
        <time title={dateTime(row.updatedAt)}>{shortDate(row.updatedAt)}</time>
      </span>
      {row.hits.slice(0, HITS_SHOWN).map((hit, at) => <Snippet key={at} hit={hit} />)}
    </>
  );
}

/** A link to a meeting, and to the entry in which a search found it. */
export function MeetingLink({ meeting, goesNext }: { meeting: Listed; goesNext?: boolean }) {
  const path = pathOf(meeting);
  const entry = meeting.hits.find(({ field, ref, session }) =>
    (field === "transcript" || session) && ref
  )?.ref;
  return (
    <a
      class="history-row"
      href={entry ? `${path}#${entry}` : path}
      aria-current={useLocation().path === path ? "page" : undefined}
    >
      {rowsOf(meeting).map((row, at) => <Question key={at} row={row} followUp={at > 0} />)}
      {goesNext && <span class="history-next">Deleted when the next meeting starts</span>}
    </a>
  );
}
