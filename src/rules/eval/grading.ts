// Who was right. Only a member's own words can make it so, and never a judge's grouping.
import { RIGHT_SIDE } from "../jury/fitting.ts";
import { type Jury, lastOpinion, type Tally } from "../jury/state.ts";
import { finalTally, firstTally } from "../jury/tally.ts";
import { findWording, plainWords, wordingKey } from "../jury/wording.ts";
import { draftOf, type Meeting } from "../meeting/state.ts";
import { finalCode } from "../meeting/verdict.ts";
import type { EvalQuestion } from "./events.ts";
import type { JuryGrade, MeetingGrade, Sides } from "./state.ts";

const NUMBER = /^[-+]?(?:\d{1,3}(?:,\d{3})+|\d+|(?=\.))(?:\.\d+)?$/;

/** So that 1,000 is 1000.0. Digits are compared as text, as a float would round long ones. */
function plainNumber(text: string): string {
  const key = wordingKey(plainWords(text));
  if (!NUMBER.test(key)) return text;
  return key.replace(/[+,]/g, "").replace(/(\.\d*?)0+$/, "$1").replace(/\.$/, "")
    .replace(/^(-?)\./, "$10.");
}

/** The option that `given` names: by its words, else by its letter, as in "b", "(B)" or "B.". */
export function optionNamed(options: string[], given: string): string | undefined {
  const letter = /^(?:option )?\(?([a-z])[.):]?$/.exec(wordingKey(given))?.[1];
  return findWording(options, given) ??
    options.find((option) => plainNumber(option) === plainNumber(given)) ??
    (letter && options[letter.charCodeAt(0) - "a".charCodeAt(0)]);
}

function isRight({ options, answer }: EvalQuestion, words: string): boolean {
  if (options.length) return words === answer;
  return findWording([plainNumber(answer)], plainNumber(words)) !== undefined;
}

function sidesOf(
  question: EvalQuestion,
  jury: Jury,
  positions: (string | undefined)[],
  tally: Tally | null,
): Sides {
  return positions.map((words, at) => {
    if (words === undefined) return null;
    if (isRight(question, words)) return RIGHT_SIDE;
    const counted = tally?.sides.findIndex(({ seats }) => seats.includes(jury.jurors[at].seat));
    return 1 + (counted ?? positions.indexOf(words));
  });
}

export function gradeJury(question: EvalQuestion, jury: Jury, blindMs: number[]): JuryGrade {
  const { jurors, activeMs, spent } = jury;
  const first = jurors.map(({ first }) => first?.position);
  const last = jurors.map((juror) => lastOpinion(juror)?.position);
  const blind = sidesOf(question, jury, first, firstTally(jury));
  return {
    blind,
    final: jury.debated ? sidesOf(question, jury, last, finalTally(jury)) : blind,
    errors: jurors.map(({ first, error }) => first ? null : error),
    blindMs,
    ms: activeMs,
    unheard: !spent.input && jurors.every(({ first, uncounted }) => !first && !uncounted),
  };
}

export const isUnheard = ({ spent, entries }: Meeting): boolean =>
  !spent.input && entries.every(({ kind, text }) => kind === "failure" && !text);

const ANSWER_LINE = /\banswer[*_]*(?: is:?|:)[*_]* *(.+)$/gim;

export function gradeMeeting(question: EvalQuestion, meeting: Meeting): MeetingGrade {
  const text = finalCode(meeting) === "incomplete" ? "" : draftOf(meeting)?.text.trim() ?? "";
  const given = [...text.matchAll(ANSWER_LINE)].at(-1)?.[1] ?? text;
  const words = question.options.length ? optionNamed(question.options, given) : given;
  const right = words ? isRight(question, words) : null;
  return { right, ms: meeting.activeMs, unheard: isUnheard(meeting) };
}
