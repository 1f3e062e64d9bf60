// When a finding counts as fixed. Moot works that out itself, and takes no model's word for it.
import { quoted } from "../../lib/text.ts";
import { type Meeting, openCommit } from "../meeting/state.ts";
import type { CodeQuote, Proof } from "./events.ts";
import type { Retest, Retested } from "./fix_events.ts";
import { keptFinding, reproduces } from "./ledger.ts";
import { retestCarried } from "./carried.ts";

export interface ToRetest {
  finding: string;
  /** Null if it was not in the files, as then it cannot have been taken out. */
  quote: CodeQuote | null;
  proof: Proof | null;
}

export interface FixOutcome {
  id: string;
  title: string;
  file: string;
  line: number | null;
  status: "fixed" | "not-fixed" | "unverified";
  reason: string;
}

const inFiles = (quote: CodeQuote): CodeQuote | null =>
  quote.found.evidence === "not-found" || quote.found.deleted ? null : quote;

/** Fixed and dismissed ones are tried too, as a later change may open them again. */
export function findingsToRetest(meeting: Meeting): ToRetest[] {
  const { fix, ledger, workspace } = meeting;
  // A fix's proofs run among its checks.
  if (fix) {
    return fix.findings.map((each) => ({ finding: each.id, quote: inFiles(each), proof: null }));
  }
  // The candidate lacks the uncommitted work, and so its faults, whatever the implementer did.
  if (openCommit(meeting) && workspace?.dirty) return [];
  // Release 0.1.0 kept no copy of the code, and retested nothing.
  if (!workspace?.snapshot && !workspace?.target && !meeting.recall) return [];
  return ledger.findings.filter(({ closed }) => closed?.status !== "withdrawn")
    .map(({ id, raised, proved }) => ({
      finding: id,
      quote: inFiles(raised),
      proof: reproduces(proved) && raised.proof || null,
    }));
}

/** Call it when the code has changed. */
export function planRetest(meeting: Meeting): void {
  meeting.retests = findingsToRetest(meeting).length ? "due" : [];
}

/** A proof that reproduced the fault decides. The quote counts only where there is none. */
function outcomeOf({ exitCode, quoteIsGone }: Retest): Pick<FixOutcome, "status" | "reason"> {
  if (exitCode === 0) return { status: "fixed", reason: "Its proof now passes." };
  if (exitCode) return { status: "not-fixed", reason: "Its proof still fails." };
  if (exitCode === null) {
    return { status: "unverified", reason: "Its proof has not run to its end." };
  }
  return quoteIsGone
    ? { status: "fixed", reason: "The code that it quoted is gone. No proof has shown more." }
    : { status: "unverified", reason: "It has no proof, and no code that it quoted was removed." };
}

const RESTORED = {
  status: "fixed",
  reason: "The change no longer deletes the code that it quoted. No proof has shown more.",
} as const;

export function takeRetests(meeting: Meeting, { results }: Retested): void {
  meeting.retests = results;
  if (meeting.fix) return;
  for (const result of results) {
    const kept = keptFinding(meeting.ledger, result.finding);
    if (!kept) throw new Error(`There is no finding ${result.finding}.`);
    if (kept.earlier) {
      retestCarried(meeting, kept, result);
      continue;
    }
    const { found = null, exitCode } = result;
    const restored = exitCode === undefined && kept.raised.found.deleted && found &&
      found.evidence !== "not-found" && !found.deleted;
    const { status, reason } = restored ? RESTORED : outcomeOf(result);
    kept.foundNow = found;
    kept.closed = status === "fixed" ? { status, reason } : null;
  }
}

/** Where each finding that the meeting is to fix stands on its candidate. */
export function fixOutcomes({ fix, candidate, retests }: Meeting): FixOutcome[] {
  const current = candidate && !candidate.commitDue && Array.isArray(retests) ? retests : [];
  return (fix?.findings ?? []).map(({ id, title, file, line, proof }) => {
    const quoteIsGone = current.some((each) => each.finding === id && each.quoteIsGone);
    const check = candidate?.checks.find(({ command }) => command === proof?.check);
    const exitCode = proof && (check?.exitCode ?? null);
    return { id, title, file, line, ...outcomeOf({ finding: id, quoteIsGone, exitCode }) };
  });
}

const WORDS = { "fixed": "is fixed", "not-fixed": "is not fixed", "unverified": "is unverified" };

export const fixLabels = (meeting: Meeting): string[] =>
  fixOutcomes(meeting).map(({ id, title, status, reason }) =>
    `Finding ${id}, ${quoted(title)}, ${WORDS[status]}. ${reason}`
  );
