// A reconvened meeting has several questions. Each has its own answer and verdict.
import { subjectOf } from "../../lib/text.ts";
import type { SessionOutline } from "../core/outline.ts";
import { findingsOf } from "../review/findings.ts";
import type { EarlierSession, Meeting } from "./state.ts";
import { answerText, verdictOf } from "./verdict.ts";

export type Session = Omit<EarlierSession, "instruction"> & { question: string };

/** For a review, the first question is what was reviewed, as its brief is the playbook's. */
export function questionOf(meeting: Meeting, session: number): string {
  const { instruction } = meeting.earlier.find((each) => each.session === session) ?? meeting;
  return instruction ?? meeting.subject ?? meeting.brief;
}

export function latestSession(meeting: Meeting): Session {
  const { session, candidate, documents, spent, digest } = meeting;
  const question = questionOf(meeting, session);
  return {
    session,
    question,
    verdict: verdictOf(meeting),
    candidate,
    answer: answerText(meeting),
    findings: findingsOf(meeting),
    documents,
    spent,
    digest,
  };
}

export const earlierSessions = (meeting: Meeting): Session[] =>
  meeting.earlier.map((each) => ({ ...each, question: questionOf(meeting, each.session) }));

/** Oldest first. All but the latest have closed. */
export const sessionsOf = (meeting: Meeting): Session[] => [
  ...earlierSessions(meeting),
  latestSession(meeting),
];

export const hasClosed = (meeting: Meeting, session: number): boolean =>
  session < meeting.session || meeting.status === "complete";

/** Empty for a meeting that was never reconvened. */
export function sessionOutlines(meeting: Meeting): SessionOutline[] {
  if (!meeting.earlier.length) return [];
  return sessionsOf(meeting).map(({ session, question, verdict, candidate }) => {
    const entries = meeting.entries.filter((entry) => entry.session === session);
    return {
      session,
      question: subjectOf(question),
      verdict: hasClosed(meeting, session) ? { code: verdict.code, label: verdict.label } : null,
      firstEntry: entries.at(0)?.id ?? null,
      answerEntry: candidate?.entry ?? null,
      updatedAt: entries.at(-1)?.at ?? meeting.updatedAt,
    };
  });
}
