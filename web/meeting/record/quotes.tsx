import { quoteAsRead } from "../../../src/lib/markdown_marks.ts";
import { nameOf } from "../../../src/rules/core/proceeding.ts";
import {
  type Citation,
  CITATION_LABELS,
  findEntry,
  isVerified,
} from "../../../src/rules/meeting/entries.ts";
import type { Evidence } from "../../../src/rules/meeting/events.ts";
import type { Meeting } from "../../../src/rules/meeting/state.ts";
import { Icon } from "../../ui/index.ts";
import { EntryLink } from "../spotlight.tsx";

const ROLES = { answers: "Answers", concedes: "Concedes to", objects: "Objects to" };

export function QuoteCheck({ holds, children }: { holds: boolean; children: string }) {
  return (
    <span class="toned" data-tone={holds ? "good" : "bad"}>
      <Icon name={holds ? "check" : "close"} /> {children}
    </span>
  );
}

/** A quote from the transcript. A click goes to the passage, or to its entry if it was not found. */
export function Quote({ meeting, citation }: { meeting: Meeting; citation: Citation }) {
  const { role, entry, quote, status } = citation;
  const source = status === "no-such-entry" ? undefined : findEntry(meeting.entries, entry);
  const holds = isVerified(citation);
  const content = (
    <>
      <span class="quote-source">
        <span>
          {ROLES[role]} {source && <b data-member={source.by}>{nameOf(meeting, source.by)}</b>}{" "}
          {entry}
        </span>
        <QuoteCheck holds={holds}>{CITATION_LABELS[status]}</QuoteCheck>
      </span>
      <q dir="auto">{quoteAsRead(quote)}</q>
    </>
  );
  const look = holds ? "quote" : "quote rejected";
  if (!source) return <div class={look}>{content}</div>;
  return (
    <EntryLink class={look} entry={entry} quote={holds ? quote : undefined}>{content}</EntryLink>
  );
}

/** A quote from a file or document, with what Moot found there. */
export function EvidenceQuote({ evidence }: { evidence: Evidence }) {
  const { source, name, line, quote, found } = evidence;
  const holds = found.evidence !== "not-found";
  const result = {
    "verified": "verified",
    "moved": `verified, but at line ${found.line}`,
    "not-found": `rejected: not in that ${source}`,
  };
  return (
    <div class={holds ? "quote" : "quote rejected"}>
      <span class="quote-source">
        <span>
          Cites <b>{name}</b>
          {line !== null && `, line ${line}`}
        </span>
        <QuoteCheck holds={holds}>
          {result[found.evidence] + (found.deleted ? ", a deleted line" : "")}
        </QuoteCheck>
      </span>
      <q class={source === "file" ? "mono" : undefined} dir="auto">{quote}</q>
    </div>
  );
}
