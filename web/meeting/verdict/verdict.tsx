import "./verdict.css";
import type { ComponentChildren } from "preact";
import { quoted, subjectOf } from "../../../src/lib/text.ts";
import { describeCost } from "../../../src/rules/core/spending.ts";
import { earlierSessions, questionOf } from "../../../src/rules/meeting/sessions.ts";
import type { Meeting } from "../../../src/rules/meeting/state.ts";
import { verdictOf } from "../../../src/rules/meeting/verdict.ts";
import { VERDICT_TONES } from "../../proceeding/looks.tsx";
import { VerdictFrame } from "../../proceeding/verdict.tsx";
import { FindingIndex } from "../../review/finding_index.tsx";
import { Badge, Disclosure, plural } from "../../ui/index.ts";
import { Markdown } from "../../ui/markdown.tsx";
import { EvidencePanel } from "./evidence.tsx";
import { SessionResult, tallyOf } from "./result.tsx";
import { TurnedOut } from "./turned_out.tsx";

/** `children` are the buttons for the owner's next steps. */
export function VerdictPanel(
  { meeting, children }: { meeting: Meeting; children: ComponentChildren },
) {
  const verdict = verdictOf(meeting);
  return (
    <VerdictFrame tone={VERDICT_TONES[verdict.code]}>
      <header>
        <p class="eyebrow">Verdict{meeting.session > 1 && ` of session ${meeting.session}`}</p>
        {meeting.session > 1 && (
          <p class="asked serif" dir="auto">
            {quoted(subjectOf(questionOf(meeting, meeting.session)))}
          </p>
        )}
        <h2>{verdict.label}</h2>
        <p class="tally">{tallyOf(verdict, meeting.review)}</p>
      </header>
      <SessionResult meeting={meeting} verdict={verdict} candidate={meeting.candidate} />
      <EvidencePanel meeting={meeting} />
      <div class="row">{children}</div>
      <TurnedOut meeting={meeting} />
    </VerdictFrame>
  );
}

export function EarlierSessions({ meeting }: { meeting: Meeting }) {
  return (
    <>
      {earlierSessions(meeting).toReversed().map((
        { session, question, verdict, candidate, findings, spent, digest },
      ) => (
        <div key={session} class="earlier">
          <Disclosure
            summary={
              <>
                Session {session}: {quoted(subjectOf(question))}{" "}
                <Badge tone={VERDICT_TONES[verdict.code]}>{verdict.label}</Badge>
              </>
            }
            detail={candidate && tallyOf(verdict, meeting.review)}
          >
            {session > 1 && question !== subjectOf(question) && (
              <div class="quotation">
                <Markdown text={question} />
              </div>
            )}
            <SessionResult meeting={meeting} verdict={verdict} candidate={candidate}>
              <FindingIndex findings={findings.findings} />
            </SessionResult>
            <p class="hint">
              {plural(spent.calls, "call")}, {describeCost(spent)}. Digest{" "}
              <span class="mono">{digest}</span>
            </p>
          </Disclosure>
        </div>
      ))}
    </>
  );
}
