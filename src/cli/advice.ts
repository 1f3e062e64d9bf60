// The commands that could take a stopped meeting or jury further.
import { shellWord } from "../lib/text.ts";
import { isLive } from "../rules/core/log.ts";
import { nameOf } from "../rules/core/proceeding.ts";
import { ownerQuestions } from "../rules/meeting/questions.ts";
import { remedyOf } from "../rules/meeting/remedy.ts";
import { debaters, type Meeting, standingFailures } from "../rules/meeting/state.ts";
import { findingsOf } from "../rules/review/findings.ts";
import type { Proceeding } from "../rules/procedures.ts";

function seatingAdvice(meeting: Meeting): string[] {
  return standingFailures(meeting).map(({ by }) => {
    const name = nameOf(meeting, by);
    const without = by === meeting.settings.drafter
      ? `--excuse ${shellWord(name)} --drafter MEMBER`
      : `--excuse ${shellWord(name)}`;
    const replace = `--replace ${shellWord(name)}=CONNECTION`;
    return debaters(meeting).filter(({ seat }) => seat !== by).length >= 2
      ? `To go on without ${name}: moot resume ${meeting.id} ${without}, or ${replace}`
      : `To seat another for ${name}: moot resume ${meeting.id} ${replace}`;
  });
}

function resumeAdvice(state: Proceeding): string | false {
  const remedy = state.procedure === "meeting" ? remedyOf(state) : "resume";
  const how = state.status === "limited"
    ? ", with a higher limit"
    : remedy === "adjust"
    ? ", with the flags named above"
    : "";
  return remedy !== "none" && `To take it further${how}: moot resume ${state.id}`;
}

export function adviceOn(state: Proceeding, exit: number): string[] {
  const { id, status } = state;
  const unapplied = state.procedure === "meeting" && state.work?.fate === "open";
  return isLive(status) ? [] : [
    unapplied &&
    `Read it with \`moot diff ${id}\`; then \`moot apply ${id}\` or \`moot discard ${id}\`.`,
    state.procedure === "meeting" && ownerQuestions(state).length > 0 &&
    `To answer the questions: moot resume ${id} --note TEXT`,
    state.procedure === "meeting" && !unapplied && !state.simulated &&
    findingsOf(state).findings.length > 0 &&
    `To have them fixed: moot fix ${id} [FINDING…]\nIf one is false: moot dismiss ${id} FINDING --reason TEXT`,
    exit >= 4 && resumeAdvice(state),
    ...state.procedure === "meeting" && exit ? seatingAdvice(state) : [],
  ].filter((line) => line !== false);
}
