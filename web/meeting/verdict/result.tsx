// A session's result: the vote, the dissent and the answer.
import type { ComponentChildren } from "preact";
import { printable, quoted } from "../../../src/lib/text.ts";
import { nameOf } from "../../../src/rules/core/proceeding.ts";
import { findEntry } from "../../../src/rules/meeting/entries.ts";
import { describeHolding } from "../../../src/rules/meeting/positions.ts";
import { type Candidate, draftOf, type Meeting } from "../../../src/rules/meeting/state.ts";
import { CLOSE_REASONS } from "../../../src/rules/meeting/verdict.ts";
import type { Verdict } from "../../../src/rules/meeting/verdict_types.ts";
import { LookBadge, Speaker } from "../../proceeding/looks.tsx";
import { Cautions } from "../../proceeding/verdict.tsx";
import { CopyButton, Message } from "../../ui/index.ts";
import { Markdown } from "../../ui/markdown.tsx";
import { SecretsWithheld } from "../../workspace/secrets_withheld.tsx";
import { lookOf } from "../entry_looks.ts";
import { EntryLink } from "../spotlight.tsx";
import { Questions } from "./questions.tsx";

interface ResultProps {
  meeting: Meeting;
  verdict: Verdict;
  candidate: Candidate | null;
}

export function tallyOf({ votes, voters, missingBallots }: Verdict, review: boolean): string {
  const counts = [
    `${votes.approve} of ${voters} approved${review ? " the report" : ""}`,
    votes.object && `${votes.object} objected`,
    votes.abstain && `${votes.abstain} abstained`,
    missingBallots && `${missingBallots} missing`,
  ].filter(Boolean).join(", ");
  return `${counts}; the drafter does not vote`;
}

/** `children` are shown after the cautions. */
export function SessionResult(props: ResultProps & { children?: ComponentChildren }) {
  const { verification, stopReason, gaps, labels, unread } = props.verdict;
  const cautions = [...gaps, ...labels, ...unread.map((what) => `Not read whole: ${what}`)];
  return (
    <>
      <p class="muted">{verification} {stopReason && CLOSE_REASONS[stopReason]}</p>
      <Cautions texts={cautions} remedies={props.verdict.remedies} />
      <SecretsWithheld of={props.meeting} />
      {props.children}
      <Dissent {...props} />
      <Uncounted {...props} />
      <Questions
        meeting={props.meeting}
        questions={props.verdict.questions}
        answerable={props.candidate === props.meeting.candidate}
      />
      <Answer {...props} />
      <Divided {...props} />
      <Positions {...props} />
      <Vote {...props} />
    </>
  );
}

function Dissent({ meeting, verdict }: ResultProps) {
  if (!verdict.dissent.length) return null;
  return (
    <section class="stack">
      <h3 class="eyebrow">Dissent</h3>
      {verdict.dissent.map(({ seat, entry, objection, text, condition }) => (
        <div key={objection ?? entry} class="dissent stack tight">
          <div class="row spread">
            <Speaker proceeding={meeting} by={seat} />
            <EntryLink entry={entry}>
              {objection ? `Objection ${objection}` : "Last disagreement"}
            </EntryLink>
          </div>
          {objection
            ? (
              <p dir="auto">
                <span class="muted">Objects to:</span> {quoted(text)}
              </p>
            )
            : (
              <div class="quotation">
                <Markdown text={text} />
              </div>
            )}
          {condition && (
            <p dir="auto">
              <span class="muted">Condition:</span> {quoted(condition)}
            </p>
          )}
        </div>
      ))}
    </section>
  );
}

function Uncounted({ meeting, verdict }: ResultProps) {
  if (!verdict.uncounted.length) return null;
  return (
    <section class="stack" aria-label="Not counted">
      <h3 class="eyebrow">Not counted</h3>
      {verdict.uncounted.map(({ seat, entry, text, reason }, index) => (
        <div key={index} class="quotation stack tight">
          <div class="row spread">
            <Speaker proceeding={meeting} by={seat} />
            <EntryLink entry={entry}>Its reply in {entry}</EntryLink>
          </div>
          <Markdown text={text} />
          <p class="hint">
            <Message text={reason} remedies={verdict.remedies} />
          </p>
        </div>
      ))}
    </section>
  );
}

export function Divided({ verdict }: ResultProps) {
  if (!verdict.divided) return null;
  return (
    <section class="stack tight" aria-label="What divided them">
      <h3 class="eyebrow">What divided them</h3>
      <p dir="auto">{quoted(verdict.divided)}</p>
    </section>
  );
}

export function Positions({ meeting, verdict }: ResultProps) {
  if (!verdict.positions.length) return null;
  return (
    <section class="stack tight" aria-label="Opening positions">
      <h3 class="eyebrow">Opening positions</h3>
      {verdict.positions.map((position) => (
        <EntryLink key={position.entry} class="ballot-line" entry={position.entry}>
          <Speaker proceeding={meeting} by={position.seat} />
          <span class="small">{describeHolding(position)}</span>
          <span class="muted" dir="auto">{position.text}</span>
        </EntryLink>
      ))}
    </section>
  );
}

export function Answer(
  { meeting, candidate, heading = "The answer" }: ResultProps & { heading?: string },
) {
  const draft = draftOf(meeting, candidate);
  if (!draft) return null;
  return (
    <section class="stack tight" aria-label="Answer">
      <div class="row">
        <h3 class="eyebrow grow">{heading}</h3>
        <EntryLink class="small" entry={draft.id}>
          Candidate {draft.version}, by {nameOf(meeting, draft.by)}
        </EntryLink>
        <CopyButton text={printable(draft.text)} variant="quiet" small label="Copy the answer" />
      </div>
      <div class="quotation">
        <Markdown text={draft.text} />
      </div>
    </section>
  );
}

function Vote({ meeting, candidate }: ResultProps) {
  const entries = meeting.seats.map(({ id }) =>
    findEntry(meeting.entries, candidate?.ballots[id] ?? "")
  )
    .filter((entry) => entry !== undefined);
  if (!entries.length) return null;
  return (
    <section class="stack tight" aria-label="Vote">
      <h3 class="eyebrow">The vote</h3>
      {entries.map((entry) => (
        <EntryLink key={entry.id} class="ballot-line" entry={entry.id}>
          <Speaker proceeding={meeting} by={entry.by} />
          <LookBadge look={lookOf(entry)} />
          {entry.kind === "ballot" && <span class="muted" dir="auto">{entry.reason}</span>}
        </EntryLink>
      ))}
    </section>
  );
}
