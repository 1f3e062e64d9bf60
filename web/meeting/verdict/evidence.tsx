// Everything that the verdict rests on, each item one click from its place in the record.
import { quoteAsRead } from "../../../src/lib/markdown_marks.ts";
import { commandOutcome } from "../../../src/rules/core/command_words.ts";
import { nameOf } from "../../../src/rules/core/proceeding.ts";
import {
  CITATION_LABELS,
  type EntryOf,
  findEntry,
  isVerified,
} from "../../../src/rules/meeting/entries.ts";
import { metricsOf } from "../../../src/rules/meeting/metrics.ts";
import {
  draftOf,
  examines,
  type Meeting,
  openObjections,
} from "../../../src/rules/meeting/state.ts";
import { checksRun } from "../../../src/rules/review/review_checks.ts";
import { CopyButton, Disclosure, plural } from "../../ui/index.ts";
import { Ledger } from "../rail/ledger.tsx";
import { CheckBadge } from "../record/bodies.tsx";
import { QuoteCheck } from "../record/quotes.tsx";
import { EntryLink } from "../spotlight.tsx";

function quotesIn(turn: EntryOf<"floor">) {
  const setAside = turn.setAside.flatMap(({ citations }) => citations).filter((each) =>
    !isVerified(each)
  );
  return [
    ...[...setAside, ...turn.citations].map((citation) => ({
      quote: citation.quote,
      from: citation.entry,
      holds: isVerified(citation),
      label: CITATION_LABELS[citation.status],
    })),
    ...turn.evidence.map(({ quote, name, found }) => ({
      quote,
      from: name,
      holds: found.evidence !== "not-found",
      label: found.evidence.replace("-", " ") + (found.deleted ? ", a deleted line" : ""),
    })),
  ].map((quoted) => ({ ...quoted, turn }));
}

function Quotes({ meeting }: { meeting: Meeting }) {
  const quotes = meeting.entries
    .flatMap((entry) =>
      entry.kind === "floor" && entry.session === meeting.session ? quotesIn(entry) : []
    )
    .sort((a, b) => Number(a.holds) - Number(b.holds));
  // A review's findings carry their own quotes, so a count of none here would mislead.
  if (!quotes.length && examines(meeting)) return null;
  const rejected = quotes.filter(({ holds }) => !holds).length;
  return (
    <Disclosure
      lazy
      summary="Quotes"
      detail={`${quotes.length - rejected} verified, ${rejected} rejected`}
    >
      <ul class="exhibits stack plain">
        {quotes.map(({ turn, quote, from, holds, label }, index) => (
          <li key={index}>
            <div class="row spread">
              <EntryLink entry={turn.id}>
                {nameOf(meeting, turn.by)} in {turn.id}, quoting {from}
              </EntryLink>
              <QuoteCheck holds={holds}>{label}</QuoteCheck>
            </div>
            <q class="muted" dir="auto">{quoteAsRead(quote)}</q>
          </li>
        ))}
      </ul>
      <p class="hint">A verified quote stands where it is said to. That does not make it true.</p>
    </Disclosure>
  );
}

function Commands({ meeting }: { meeting: Meeting }) {
  const all = meeting.entries.filter(({ session }) => session === meeting.session)
    .flatMap((entry) => entry.commands?.map((cited) => ({ entry, cited })) ?? []);
  if (!all.length) return null;
  const ran = all.filter(({ cited }) => cited.run).length;
  return (
    <Disclosure summary="Cited commands" detail={`${ran} run, ${all.length - ran} never run`}>
      {all.map(({ entry, cited }, index) => (
        <div key={index} class="row spread">
          <EntryLink class="mono truncate" entry={entry.id}>{cited.command}</EntryLink>
          <span class="muted">{commandOutcome(cited)}</span>
        </div>
      ))}
    </Disclosure>
  );
}

function Checks({ meeting }: { meeting: Meeting }) {
  const draft = draftOf(meeting);
  const checks = checksRun(meeting);
  if (!draft?.commit && !checks.length) return null;
  const run = meeting.entries.findLast(({ kind }) => kind === "checks");
  return (
    <Disclosure
      summary={draft?.commit ? "Commit and checks" : "Checks"}
      detail={plural(checks.length, "check")}
    >
      {draft?.commit && (
        <p>
          Commit <EntryLink class="mono" entry={draft.id}>{draft.commit.id.slice(0, 12)}</EntryLink>
        </p>
      )}
      {run && checks.map((check, index) => (
        <div key={index} class="row spread">
          <EntryLink class="mono" entry={run.id}>{check.command}</EntryLink>
          <CheckBadge check={check} />
        </div>
      ))}
    </Disclosure>
  );
}

export function EvidencePanel({ meeting }: { meeting: Meeting }) {
  const { floorTurns, stanceChanges, citedConcessions } = metricsOf(meeting);
  const { entries, session, digest } = meeting;
  const objections = meeting.objections.filter(({ closedIn }) =>
    !closedIn || findEntry(entries, closedIn)?.session === session
  );
  const open = openObjections(meeting).length;
  return (
    <section class="evidence" aria-label="Evidence">
      <h3 class="eyebrow">Evidence</h3>
      {!examines(meeting) && (
        <p class="muted">
          {plural(floorTurns, "floor turn")}, {plural(stanceChanges, "stance change")},{" "}
          {plural(citedConcessions, "cited concession")}.
        </p>
      )}
      <Disclosure
        lazy
        summary="Objections"
        detail={`${open} open, ${objections.length - open} closed`}
      >
        <Ledger meeting={{ ...meeting, objections }} />
      </Disclosure>
      <Quotes meeting={meeting} />
      <Commands meeting={meeting} />
      <Checks meeting={meeting} />
      <Disclosure summary="Digest" detail={<span class="mono">{digest.slice(0, 12)}</span>}>
        <div class="row">
          <span class="mono grow">{digest}</span>
          <CopyButton text={digest} small label="Copy the digest" />
        </div>
        <p class="hint">
          Export the record, and anyone can replay it with{" "}
          <code>moot verify FILE --digest DIGEST</code>.
        </p>
      </Disclosure>
    </section>
  );
}
