// Where the latest candidate commit stands, for whoever would apply it.
import type { CheckResult } from "../core/workspace.ts";
import { checksFinished } from "./candidate.ts";
import { draftOf, type Meeting } from "./state.ts";
import { verdictOf, VERDICTS } from "./verdict.ts";

export interface WorkStanding {
  session: number;
  version: number;
  /** Its latest results, in the order run. */
  checks: CheckResult[];
  /** The checks that have yet to run to their end. They block Apply. */
  unfinished: string[];
  /** Whether it is still the candidate before the council, so that its checks can be run again. */
  current: boolean;
  approved: boolean;
  /** The heading of the verdict on it. */
  verdict: string;
}

/** A later draft or session may have produced no commit, so this need not be the candidate. */
export function workStanding(meeting: Meeting): WorkStanding | null {
  const { entries, candidate, settings, work } = meeting;
  const draft = entries.filter((entry) => entry.kind === "draft")
    .findLast((entry) => entry.commit && entry.commit.id === work?.commit.id);
  if (!work || !draft) return null;
  const current = draft.id === draftOf(meeting)?.id;
  const checks = current && candidate
    ? candidate.checks
    : entries.filter((entry) => entry.kind === "checks")
      .findLast(({ session, version }) => session === draft.session && version === draft.version)
      ?.results ?? [];
  const verdict = current
    ? verdictOf(meeting)
    : meeting.earlier.find((session) => session.candidate?.entry === draft.id)?.verdict;
  const ended = (command: string) =>
    checks.some((check) => check.command === command && check.exitCode !== null);
  const cutShort = checks.filter(({ exitCode }) => exitCode === null).map(({ command }) => command);
  const neverRun = current || !checks.length ? settings.checks.filter((one) => !ended(one)) : [];
  const due = current && !checksFinished(meeting) && !neverRun.length ? settings.checks : neverRun;
  return {
    session: draft.session,
    version: draft.version,
    checks,
    unfinished: [...new Set([...cutShort, ...due])],
    current,
    approved: verdict?.code === "approved",
    verdict: verdict?.label ?? VERDICTS.incomplete.label,
  };
}

export const unapprovedWarning = ({ verdict }: WorkStanding): string =>
  `The council did not approve this candidate (${verdict}).`;

export const discardWarning = ({ id }: Meeting): string =>
  `This deletes the branch moot/${id} and the implementer's checkout. The record and any patch stay.`;
