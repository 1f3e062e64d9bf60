// The top of a review: what it came to, and how far that can be trusted.
import { draftOf, type Meeting } from "../../src/rules/meeting/state.ts";
import { verdictOf } from "../../src/rules/meeting/verdict.ts";
import { findingsHeadline, type ListedFinding } from "../../src/rules/review/findings.ts";
import { unexaminedOf } from "../../src/rules/review/report.ts";
import { CheckList } from "../candidate/candidate_panel.tsx";
import { EntryLink } from "../meeting/spotlight.tsx";
import { NextSteps } from "../meeting/steering/next_steps.tsx";
import { SessionResult, tallyOf } from "../meeting/verdict/result.tsx";
import { TurnedOut } from "../meeting/verdict/turned_out.tsx";
import { VERDICT_TONES } from "../proceeding/looks.tsx";
import { VerdictFrame } from "../proceeding/verdict.tsx";
import { Disclosure } from "../ui/index.ts";
import { isDismissed } from "./dismissals.tsx";
import { FindingIndex } from "./finding_index.tsx";
import { FixButton } from "./fix.tsx";

interface Props {
  meeting: Meeting;
  findings: ListedFinding[];
}

/** What the count of findings does not say, and a reader must know. */
const ALSO: Record<string, string> = {
  "checks-failed": "Checks failed",
  "objections": "Objections remain",
};

export const incompleteHeadline = (findings: ListedFinding[]): string =>
  `Incomplete review: ${findingsHeadline({ findings }).toLowerCase()} so far`;

export function ReviewOutcome({ meeting, findings }: Props) {
  const verdict = verdictOf(meeting);
  const { code, gaps, dissent } = verdict;
  const headline = gaps.length ? incompleteHeadline(findings) : findingsHeadline({ findings });
  const also = ALSO[code] ?? (code === "unsettled" && dissent.length > 0 && ALSO.objections);
  const unexamined = unexaminedOf(meeting);
  const message = meeting.entries.findLast(({ kind }) => kind === "owner");
  return (
    <VerdictFrame tone={VERDICT_TONES[code]}>
      <header>
        <p class="eyebrow">Result{meeting.session > 1 && ` of session ${meeting.session}`}</p>
        <h2>{headline}{also && `. ${also}`}</h2>
        {draftOf(meeting) && <p class="tally">{tallyOf(verdict, true)}</p>}
      </header>
      <SessionResult meeting={meeting} verdict={verdict} candidate={meeting.candidate}>
        <FindingIndex findings={findings} />
        {meeting.reviewChecks && <CheckList checks={meeting.reviewChecks} />}
      </SessionResult>
      {message && !draftOf(meeting) && (
        <p>
          <EntryLink entry={message.id}>Your message, and what members said to it</EntryLink>
        </p>
      )}
      {unexamined.length > 0 && (
        <Disclosure summary="Not examined, by members’ own account" open={unexamined.length <= 5}>
          <ul dir="auto">{unexamined.map((what) => <li key={what}>{what}</li>)}</ul>
        </Disclosure>
      )}
      <div class="row">
        <FixButton
          meeting={meeting}
          findings={findings.map(({ id }) => id).filter((id) => !isDismissed(meeting, id))}
          all
        />
        <NextSteps meeting={meeting} />
      </div>
      <TurnedOut meeting={meeting} />
    </VerdictFrame>
  );
}
