// What each kind of entry holds besides its prose.
import type { ComponentChildren } from "preact";
import { nameOf } from "../../../src/rules/core/proceeding.ts";
import type { CheckResult } from "../../../src/rules/core/workspace.ts";
import type { Entry, EntryOf } from "../../../src/rules/meeting/entries.ts";
import type { Meeting, Objection } from "../../../src/rules/meeting/state.ts";
import { ContributionFields } from "../../review/contribution.tsx";
import { Badge, Disclosure, Facts, Message, Notice } from "../../ui/index.ts";
import { ObjectionState } from "../rail/ledger.tsx";
import { EntryLink, Quotable } from "../spotlight.tsx";
import { EvidenceQuote, Quote } from "./quotes.tsx";

interface BodyProps<Kind extends Entry["kind"]> {
  meeting: Meeting;
  entry: EntryOf<Kind>;
  /** The passage to mark, if a link pointed at one. */
  quote?: string;
}

export function EntryFields(props: BodyProps<Entry["kind"]>) {
  const { kind, contribution } = props.entry;
  return (
    <>
      <OwnFields {...props} />
      {contribution && kind !== "draft" && (
        <ContributionFields meeting={props.meeting} made={contribution} />
      )}
    </>
  );
}

function OwnFields({ entry, ...rest }: BodyProps<Entry["kind"]>) {
  switch (entry.kind) {
    case "opening":
      return <OpeningFields entry={entry} {...rest} />;
    case "floor":
      return <TurnFields entry={entry} {...rest} />;
    case "division":
      return <Facts rows={[["Divided on", items([entry.point], rest.quote)]]} />;
    case "draft":
      return <DraftFields entry={entry} {...rest} />;
    case "ballot":
      return <BallotFields entry={entry} {...rest} />;
    case "checks":
      return <ChecksFields entry={entry} {...rest} />;
    case "failure":
      return (
        <Notice tone="bad" title="This reply does not count">
          <Message text={entry.error} remedies={rest.meeting.remedies} />
        </Notice>
      );
    default:
      return null;
  }
}

/** Null when there is nothing to list, so that `Facts` leaves the row out. */
function items(texts: string[], quote?: string): ComponentChildren {
  const shown = texts.filter(Boolean);
  if (!shown.length) return null;
  return (
    <ul class={shown.length > 1 ? "items" : "plain"} dir="auto">
      {shown.map((text, index) => (
        <li key={index}>
          <Quotable text={text} quote={quote} />
        </li>
      ))}
    </ul>
  );
}

const objectionsNamed = (meeting: Meeting, ids: string[]): Objection[] =>
  ids.flatMap((id) => meeting.objections.filter((objection) => objection.id === id));

const raisedBy = (meeting: Meeting, entry: { objections: { id: string }[] }): Objection[] =>
  objectionsNamed(meeting, entry.objections.map(({ id }) => id));

const closed = (meeting: Meeting, ids: string[]): ComponentChildren =>
  items(
    objectionsNamed(meeting, ids).map(({ id, condition, claim }) => `${id}: ${condition || claim}`),
  );

function Raised(props: { objection: Objection; quote?: string; children: ComponentChildren }) {
  const { objection, quote, children } = props;
  return (
    <div class="raised stack tight" data-tone={objection.status === "open" ? "bad" : "neutral"}>
      <div class="row spread">
        <strong>Objection {objection.id}</strong>
        <ObjectionState objection={objection} />
      </div>
      {children}
      <Facts rows={[["Condition", items([objection.condition], quote)]]} />
    </div>
  );
}

function OpeningFields({ entry, quote }: BodyProps<"opening">) {
  return (
    <Facts
      rows={[
        ["Position", items([entry.position], quote)],
        ["Assumes", items(entry.assumptions, quote)],
        ["Main risk", items([entry.risk], quote)],
        ["Accepts if", items(entry.criteria, quote)],
      ]}
    />
  );
}

function TurnFields({ meeting, entry, quote }: BodyProps<"floor">) {
  const quoted = (role: string) => entry.citations.filter((citation) => citation.role === role);
  return (
    <>
      {quoted("concedes").map((citation, index) => (
        <Quote
          key={index}
          meeting={meeting}
          citation={citation}
        />
      ))}
      {entry.evidence.map((evidence, index) => <EvidenceQuote key={index} evidence={evidence} />)}
      {raisedBy(meeting, entry).map((objection, index) => (
        <Raised key={index} objection={objection} quote={quote}>
          <Quote meeting={meeting} citation={quoted("objects")[index]} />
        </Raised>
      ))}
      <Facts
        rows={[
          ["Resolves", closed(meeting, entry.resolved)],
          ["Needs", items([entry.needs], quote)],
          ["To settle it", items([entry.settle], quote)],
          ["Nominates", entry.nominates && nameOf(meeting, entry.nominates)],
        ]}
      />
    </>
  );
}

function DraftFields({ meeting, entry, quote }: BodyProps<"draft">) {
  const findings = entry.findings.map(({ severity, title, file, line, found }) =>
    `${title} (${severity}; ${file}${line ? `:${line}` : ""}; quote ${
      found.evidence.replace("-", " ")
    }${found.deleted ? ", a deleted line" : ""})`
  );
  return (
    <Facts
      rows={[
        ["Findings", items(findings, quote)],
        ["Not examined", items(entry.unexamined, quote)],
        ["Resolves", closed(meeting, entry.resolved)],
        ["Commit", entry.commit && <span key="commit" class="mono">{entry.commit.id}</span>],
      ]}
    />
  );
}

function BallotFields({ meeting, entry, quote }: BodyProps<"ballot">) {
  return (
    <>
      {entry.citations.map((citation, index) => (
        <Quote key={index} meeting={meeting} citation={citation} />
      ))}
      {raisedBy(meeting, entry).map((objection, index) => (
        <Raised key={index} objection={objection} quote={quote}>
          <EntryLink class="quote" entry={objection.entry} quote={objection.claim}>
            <span class="quote-source">Against candidate {entry.version}, {objection.entry}</span>
            <span class="claim" dir="auto">
              <Quotable text={objection.claim} quote={quote} />
            </span>
          </EntryLink>
        </Raised>
      ))}
      <Facts
        rows={[
          ["Reason", entry.reason !== entry.text && items([entry.reason], quote)],
          ["Needs", items([entry.needs], quote)],
          ["Withdraws", closed(meeting, entry.withdrawn)],
        ]}
      />
    </>
  );
}

export function CheckBadge({ check: { exitCode } }: { check: CheckResult }) {
  if (exitCode === null) return <Badge tone="warn">Did not finish</Badge>;
  if (exitCode === 0) return <Badge tone="good" icon="check">Passed</Badge>;
  return <Badge tone="bad" icon="close">Failed, exit {exitCode}</Badge>;
}

function ChecksFields({ entry, quote }: BodyProps<"checks">) {
  return (
    <>
      {entry.results.map((check, index) => (
        <Disclosure
          key={index}
          summary={
            <>
              <CheckBadge check={check} /> <span class="mono">{check.command}</span>
            </>
          }
          open={!!quote || check.exitCode !== 0}
        >
          <pre
            class="output"
            tabIndex={0}
          ><Quotable text={check.output || "No output."} quote={quote} /></pre>
        </Disclosure>
      ))}
    </>
  );
}
