import type { Session } from "../../rules/meeting/sessions.ts";
import { draftOf, type Meeting } from "../../rules/meeting/state.ts";
import { VERDICTS } from "../../rules/meeting/verdict.ts";
import { quoted } from "../../rules/text.ts";
import { lists, type Standing } from "../report.ts";
import { usageLine } from "../usage.ts";
import { checkLine, dissentLine, findingLine } from "./transcript.ts";

export function sessionStanding(
  meeting: Meeting,
  { verdict, candidate, spent }: Session,
): Standing {
  const { exit } = VERDICTS[verdict.code];
  const draft = draftOf(meeting, candidate);
  return {
    heading: verdict.label,
    tone: exit === 0 ? "good" : exit <= 3 ? "bad" : "warn",
    exit,
    standfirst: [...verdict.gaps, verdict.verification, ...verdict.labels],
    answer: draft?.text ?? null,
    sections: lists({
      "Findings": draft?.findings.map(findingLine) ?? [],
      "Not examined": draft?.unexamined.map(quoted) ?? [],
      "Checks": candidate?.checks.map(checkLine) ?? [],
      "Dissent": verdict.dissent.map((dissent) => dissentLine(meeting, dissent)),
      "Not read in full": verdict.unread,
    }),
    usage: usageLine(spent),
  };
}
