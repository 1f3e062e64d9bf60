import "./workspace.css";
import { useState } from "preact/hooks";
import type { Severity } from "../../src/rules/core/workspace.ts";
import { type Meeting } from "../../src/rules/meeting/state.ts";
import { answerText, failingFindings } from "../../src/rules/meeting/verdict.ts";
import { findingsOf, type ListedFinding } from "../../src/rules/review/findings.ts";
import { unexaminedOf } from "../../src/rules/review/report.ts";
import type { FileLookup } from "../../src/rules/review/file_lookup.ts";
import { Badge, Button, plural, type Tone } from "../ui/index.ts";

const SEVERITY_TONES: Record<Severity, Tone> = {
  critical: "bad",
  high: "bad",
  medium: "warn",
  low: "neutral",
  note: "neutral",
};

/** With more findings than this, their code starts folded, to keep the list short. */
const OPEN_UP_TO = 5;

export function Findings({ meeting }: { meeting: Meeting }) {
  const { findings } = findingsOf(meeting);
  if (!findings.length && !(meeting.review && answerText(meeting) !== null)) return null;
  const missing = findings.filter(({ found }) => found.evidence === "not-found").length;
  const { failOn } = meeting.settings;
  const summary = [
    findings.length ? plural(findings.length, "finding") : "The report has no findings",
    failOn !== "none" && findings.length &&
    `${failingFindings(meeting).length} at ${failOn} or above`,
    missing && `${missing} whose quote was not found`,
  ];
  return (
    <section class="stack tight">
      <h3 class="eyebrow">Findings</h3>
      <p class="muted">{summary.filter(Boolean).join(" · ")}</p>
      {findings.length > 0 && (
        <table class="findings" aria-label="Findings">
          <thead class="visually-hidden">
            <tr>
              {["Severity", "Finding", "Evidence"].map((name) => (
                <th key={name} scope="col">{name}</th>
              ))}
            </tr>
          </thead>
          {findings.map((finding) => (
            <FindingRows
              key={finding.id}
              finding={finding}
              open={findings.length <= OPEN_UP_TO}
            />
          ))}
        </table>
      )}
      <h3 class="eyebrow">Not examined</h3>
      {unexaminedOf(meeting).length
        ? <ul>{unexaminedOf(meeting).map((what) => <li key={what}>{what}</li>)}</ul>
        : <p class="muted">The report names nothing.</p>}
    </section>
  );
}

function FindingRows(props: { finding: ListedFinding; open: boolean }) {
  const { title, severity, file, line, quote, found } = props.finding;
  const [open, setOpen] = useState(props.open);
  const shownLine = found.line ?? line;
  return (
    <tbody>
      <tr>
        <td>
          <Badge tone={SEVERITY_TONES[severity]}>{severity}</Badge>
        </td>
        <th scope="row">
          <p class="serif">{title}</p>
          <Button
            variant="quiet"
            small
            icon="chevron"
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          >
            <span class="mono">{file}{shownLine !== null && `:${shownLine}`}</span>
          </Button>
        </th>
        <td>
          {found.evidence === "not-found"
            ? <Badge tone="bad" icon="alert">not found</Badge>
            : (
              <Badge tone="good" icon="check">
                {found.evidence === "moved" ? `moved from ${line}` : "verified"}
                {found.deleted && ", a deleted line"}
              </Badge>
            )}
        </td>
      </tr>
      {open && (
        <tr>
          <td colSpan={3}>
            <div class="stack tight">
              <p class="hint">
                {found.evidence === "not-found"
                  ? "Moot did not find this quote in the file, or it is too short to prove anything:"
                  : "The member quoted:"}
              </p>
              <pre>{quote}</pre>
              <Excerpt found={found} quote={quote} />
            </div>
          </td>
        </tr>
      )}
    </tbody>
  );
}

function Excerpt({ found, quote }: { found: FileLookup; quote: string }) {
  const { excerpt, line, lastLine, deleted } = found;
  if (!excerpt || line === null) return null;
  const last = lastLine ?? line + quote.trim().split("\n").length - 1;
  return (
    <>
      <p class="hint">{deleted ? "Before the change, which deleted it:" : "In the file:"}</p>
      <pre class="excerpt">
        {excerpt.text.split("\n").map((text, index) => {
          const number = excerpt.firstLine + index;
          const Line = number >= line && number <= last ? "mark" : "span";
          return <Line key={number} data-line={number}>{`${text}\n`}</Line>;
        })}
      </pre>
    </>
  );
}
