// A result in words, for whichever procedure reached it.
import { oneLine, printable } from "../lib/text.ts";
import { earlierSessions, questionOf } from "../rules/meeting/sessions.ts";
import type { Meeting } from "../rules/meeting/state.ts";
import type { Proceeding } from "../rules/procedures.ts";
import { juryReport } from "./jury/report.ts";
import { meetingReport, sessionStanding } from "./meeting/report.ts";
import type { Outcome, OutcomeWords, ReportSection, WholeReport } from "./report.ts";

/** Every front shows these as they are, so here lines are made single and controls removed. */
function tidySection({ heading, prose, items, verbatim, ...rest }: ReportSection): ReportSection {
  return {
    ...rest,
    heading: oneLine(heading),
    prose: prose && printable(prose),
    items: items?.map(oneLine),
    verbatim: verbatim?.map(printable),
  };
}

function tidy(standing: OutcomeWords): OutcomeWords {
  return {
    ...standing,
    heading: oneLine(standing.heading),
    standfirst: standing.standfirst.map(oneLine),
    answer: standing.answer && printable(standing.answer),
    sections: standing.sections.map(tidySection),
  };
}

function asked(meeting: Meeting, session: number): Outcome["question"] {
  return {
    heading: `Question ${session} of ${meeting.session}`,
    text: printable(questionOf(meeting, session)),
  };
}

export function reportOf(state: Proceeding): WholeReport {
  const report = state.procedure === "jury" ? juryReport(state) : meetingReport(state);
  const latest = { ...tidy(report), record: report.record.map(tidySection), digest: state.digest };
  if (state.procedure === "jury" || !state.earlier.length) {
    return { ...latest, question: null, earlier: [] };
  }
  const earlier = earlierSessions(state).map((session) => ({
    ...tidy(sessionStanding(state, session)),
    question: asked(state, session.session),
    digest: session.digest,
  }));
  return { ...latest, question: asked(state, state.session), earlier };
}
