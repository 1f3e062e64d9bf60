// A stopped meeting or jury, short enough for an agent's context. The verdict and what qualifies it
// come first, in case a client cuts it again.
import { oneLine } from "../lib/text.ts";
import { reportOf } from "../reports/reports.ts";
import { nameOf } from "../rules/core/proceeding.ts";
import type { Jury } from "../rules/jury/state.ts";
import { juryVerdict } from "../rules/jury/tally.ts";
import { remedyOf } from "../rules/meeting/remedy.ts";
import { earlierSessions } from "../rules/meeting/sessions.ts";
import type { Meeting } from "../rules/meeting/state.ts";
import { verdictOf } from "../rules/meeting/verdict.ts";
import { finderNames, findingsOf } from "../rules/review/findings.ts";
import { unexaminedOf } from "../rules/review/report.ts";
import { byProcedure, type Proceeding } from "../rules/procedures.ts";

export type Structured = Record<string, unknown>;

interface Allowance {
  answer: number;
  /** Characters in each other text. */
  text: number;
  /** Items in each list. */
  items: number;
}

/** What a procedure adds to the summary of its report. */
interface OwnParts {
  verdict: Structured;
  caveats?: string[];
  /** What the agent should do, by exit status, in place of `NEXT`. */
  next?: Record<number, string | undefined>;
  /** In place of the report's sections with these keys. */
  lists?: Record<string, (Structured | string)[]>;
  last?: Structured;
}

const MAX_BYTES = 20_000;
const OUTPUT_CHARACTERS = 1500;

/** Tried in order until the result fits. The answer gives way before the dissent does. */
const ALLOWANCES: Allowance[] = [
  { answer: Infinity, text: Infinity, items: Infinity },
  { answer: 6000, text: 1500, items: 200 },
  { answer: 2000, text: 400, items: 100 },
  { answer: 1000, text: 200, items: 25 },
  { answer: 500, text: 120, items: 6 },
];

const NEXT: Record<number, string> = {
  2: "Not approved. Check the findings and dissent yourself, then fix them or tell the owner why not.",
  3: "Not approved: a check failed.",
  4: "Incomplete, which is no approval. Tell the owner why; `moot resume ID` does only the missing work.",
  5: "Not settled. Give the owner both sides.",
};

/** Keeps the end too, where a dissent has its condition. */
function clip(text: string, most: number): string {
  if (text.length <= most) return text;
  const head = text.slice(0, most * 0.7);
  const tail = text.slice(-most * 0.3);
  return `${head} […${text.length - most} characters cut…] ${tail}`.toWellFormed();
}

function findingItems(meeting: Meeting, most: number): Structured[] {
  const short = (text: string) => clip(text, most);
  return findingsOf(meeting).findings.map((finding) => {
    const { id, severity, status, blocking, title, file, line, quote, found, proof } = finding;
    return {
      id,
      severity,
      status,
      blocking,
      ...finding.since && { since: finding.since },
      evidence: found.evidence,
      title: short(title),
      file: short(file),
      line: found.line ?? line,
      ...found.deleted && { deleted: true },
      quote: short(quote),
      why: short(finding.why),
      fix: short(finding.fix),
      foundBy: finderNames(meeting, finding),
      rulings: finding.rulings.map(({ by, ruling, reason }) => (
        { member: nameOf(meeting, by), ruling, reason: short(reason) }
      )),
      ...proof && {
        proof: {
          command: short(proof.command),
          exitCode: proof.exitCode,
          baseExitCode: proof.baseExitCode,
          output: clip(proof.output, Math.min(most, OUTPUT_CHARACTERS)),
          ...proof.notCounted && { notCounted: proof.notCounted },
          ...proof.doubt && { doubt: proof.doubt },
          ...proof.notRun && { notRun: short(proof.notRun) },
        },
      },
    };
  });
}

/** The questions before the latest, in brief. The record has their dissent. */
function earlierOf(meeting: Meeting, { text, items }: Allowance): Structured[] {
  return earlierSessions(meeting).slice(-items).map(({ question, verdict, answer }) => ({
    question: clip(question, text),
    verdict: verdict.code,
    answer: clip(answer ?? "", text),
  }));
}

function ofMeeting(meeting: Meeting, allowance: Allowance): OwnParts {
  return {
    verdict: { verdict: verdictOf(meeting).code },
    next: remedyOf(meeting) === "resume" ? {} : {
      4: "Incomplete, which is no approval. Tell the owner why, and the remedy that caveats name.",
    },
    caveats: meeting.review && meeting.candidate
      ? ["The vote is on the review's report, not on the code."]
      : [],
    lists: {
      findings: findingItems(meeting, allowance.text),
      // Without the report's quotation marks: here each is a value, not part of a sentence.
      not_examined: unexaminedOf(meeting)
        .map((what) => clip(oneLine(what), allowance.text)),
    },
    last: meeting.earlier.length ? { earlier: earlierOf(meeting, allowance) } : {},
  };
}

function ofJury(jury: Jury, { text }: Allowance): OwnParts {
  const { code, tally } = juryVerdict(jury);
  return {
    verdict: { verdict: code, position: tally?.winner ? clip(tally.winner.position, text) : null },
    next: {
      0: jury.expect === null
        ? "Exit 0 says only that a position won, not that it is a yes. Read position."
        : undefined,
      2: "The expected position did not win. Tell the owner which did, and why.",
    },
  };
}

const ownParts = byProcedure<[Allowance], OwnParts>({
  meeting: ofMeeting,
  jury: ofJury,
  eval: (): OwnParts => ({ verdict: {} }),
});

function within(allowance: Allowance, state: Proceeding, url: string): Structured {
  const { question, heading, exit, standfirst, answer, sections, usage } = reportOf(state);
  const own = ownParts(state, allowance);
  const short = (text: string) => clip(text, allowance.text);
  const lists = sections.map(({ key: name, items = [] }) => (
    { name, items: name && own.lists?.[name] || items.map(short) }
  ));
  const omissions = lists.filter(({ items }) => items.length > allowance.items)
    .map(({ name, items }) => `${name} shows ${allowance.items} of ${items.length}.`);
  const next = own.next?.[exit] ?? NEXT[exit]?.replace("ID", state.id);
  return {
    id: state.id,
    status: state.status,
    ...question && { question: short(question.text) },
    ...own.verdict,
    exit,
    heading: short(heading),
    caveats: [...standfirst.map(short), ...own.caveats ?? []],
    ...next && { next },
    ...allowance !== ALLOWANCES[0] &&
      { cut: ["Text was cut.", ...omissions, "Call result with page 1 to read it all."].join(" ") },
    dissent: [],
    ...Object.fromEntries(lists.map(({ name, items }) => [name, items.slice(0, allowance.items)])),
    ...answer &&
      { [state.status === "complete" ? "answer" : "draft"]: clip(answer, allowance.answer) },
    ...own.last,
    usage,
    url,
  };
}

export function summaryOf(state: Proceeding, url: string): Structured {
  let summary: Structured = {};
  for (const allowance of ALLOWANCES) {
    summary = within(allowance, state, url);
    if (new TextEncoder().encode(JSON.stringify(summary)).length <= MAX_BYTES) break;
  }
  return summary;
}
