// A result in words, for whichever procedure reached it.
import { oneLine, printable } from "../lib/text.ts";
import { byProcedure, type Proceeding } from "../rules/procedures.ts";
import { evalReport } from "./eval/report.ts";
import { juryReport } from "./jury/report.ts";
import { meetingReport } from "./meeting/report.ts";
import type { Outcome, Report, ReportSection, WholeReport } from "./report.ts";

/** Only a procedure that can be reconvened gives `question` and `earlier`. */
const rawReport = byProcedure<[], Report & Partial<WholeReport>>({
  meeting: meetingReport,
  jury: juryReport,
  eval: evalReport,
});

/** Every front shows these as they are, so here lines are made single and controls removed. */
function tidySection(section: ReportSection): ReportSection {
  const { heading, prose, items, verbatim, parts, ...rest } = section;
  return {
    ...rest,
    heading: oneLine(heading),
    prose: prose && printable(prose),
    items: items?.map(oneLine),
    verbatim: verbatim?.map(printable),
    parts: parts?.map(tidySection),
  };
}

const tidyOutcome = (outcome: Outcome): Outcome => ({
  ...outcome,
  heading: oneLine(outcome.heading),
  standfirst: outcome.standfirst.map(oneLine),
  answer: outcome.answer && printable(outcome.answer),
  sections: outcome.sections.map(tidySection),
  question: outcome.question && { ...outcome.question, text: printable(outcome.question.text) },
});

export function reportOf(state: Proceeding): WholeReport {
  const { record, question = null, earlier = [], ...words } = rawReport(state);
  return {
    ...tidyOutcome({ ...words, question, digest: state.digest }),
    record: record.map(tidySection),
    earlier: earlier.map(tidyOutcome),
  };
}
