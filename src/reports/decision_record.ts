// The `adr` export. Its status is "Accepted" only where every member agreed, and nothing is missing.
import { oneLine, printable, quoted } from "../lib/text.ts";
import { nameOf } from "../rules/core/proceeding.ts";
import type { Jury } from "../rules/jury/state.ts";
import { juryVerdict } from "../rules/jury/tally.ts";
import { questionOf } from "../rules/meeting/sessions.ts";
import { examines, type Meeting } from "../rules/meeting/state.ts";
import { verdictOf } from "../rules/meeting/verdict.ts";
import { documentsSection } from "./documents.ts";
import { markdownSection } from "./markdown.ts";
import { positionLine } from "./meeting/transcript.ts";
import type { ReportSection } from "./report.ts";
import { reportOf } from "./reports.ts";
import { seatLine } from "./usage.ts";

/** The report's lists that the record gives in a place of its own. */
const PLACED = ["dissent", "opening_positions"];

interface Decision {
  status: string;
  accepted: boolean;
  context: Omit<ReportSection, "heading">;
  options: string[];
}

function meetingDecision(meeting: Meeting): Decision {
  const { code, label, dissent, positions } = verdictOf(meeting);
  // A review finds faults in a change, which is not to accept it.
  const accepted = code === "approved" && !dissent.length && !examines(meeting);
  const qualified = code === "approved" && dissent.length ? ", with dissent" : "";
  return {
    status: accepted ? "Every voter approved." : `The verdict was: ${label}${qualified}.`,
    accepted,
    context: {
      prose: printable(meeting.instruction ?? meeting.brief),
      items: meeting.earlier.map(({ session, verdict }) =>
        `Earlier question ${session}: ${quoted(questionOf(meeting, session))} (${verdict.label})`
      ),
    },
    options: positions.map((position) => positionLine(meeting, position)),
  };
}

function juryDecision(jury: Jury): Decision {
  const { code, exit, tally, unanimous } = juryVerdict(jury);
  const decided = unanimous
    ? `Every juror chose the same position${exit ? ", which was not the one expected" : ""}.`
    : "The jury reached a decision, but was not unanimous.";
  const sides = tally?.sides ?? [];
  return {
    status: { decided, tie: "The jury was tied.", incomplete: "The jury has no verdict." }[code],
    accepted: unanimous && exit === 0,
    context: { prose: printable(jury.question) },
    options: [
      ...sides.map(({ position, seats }) =>
        `${quoted(position)}: chosen by ${seats.map((seat) => nameOf(jury, seat)).join(", ")}`
      ),
      ...jury.options.filter((option) => !sides.some(({ position }) => position === option))
        .map(quoted),
    ],
  };
}

export function toDecisionRecord(state: Meeting | Jury, title: string): string {
  const { heading, standfirst, answer, sections, digest } = reportOf(state);
  const decision = state.procedure === "jury" ? juryDecision(state) : meetingDecision(state);
  const accepted = decision.accepted && state.status === "complete" && !state.simulated;
  const dissent = sections.find(({ key }) => key === "dissent")?.items;
  const parts: ReportSection[] = [
    {
      heading: "Status",
      items: [
        `${accepted ? "Accepted" : "Proposed"}. ${oneLine(decision.status)}`,
        `Date: ${new Date(state.updatedAt).toISOString().slice(0, 10)}`,
        ...standfirst,
      ],
    },
    { heading: "Context", ...decision.context, parts: documentsSection(state.documents) },
    {
      heading: "Options",
      items: decision.options.length ? decision.options.map(oneLine) : ["None was recorded."],
    },
    {
      heading: "Decision",
      parts: [
        { heading, prose: answer ?? undefined },
        ...sections.filter(({ key = "" }) => !PLACED.includes(key)),
      ],
    },
    { heading: "Dissent", items: dissent ?? ["None was recorded."] },
    { heading: "Members", items: state.seats.map((seat) => oneLine(seatLine(seat))) },
    { heading: "Digest", verbatim: [digest] },
  ];
  return `${markdownSection({ heading: title, parts }, "#").filter(Boolean).join("\n\n")}\n`;
}
