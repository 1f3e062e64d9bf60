// Ties what a search found in a reconvened meeting to the question that it belongs to.
import type { Decision, Hit, Listed } from "../contract/history_responses.ts";
import { printable } from "../lib/text.ts";
import type { Outline, Passage, SessionOutline } from "../rules/core/outline.ts";

const DECIDED_LENGTH = 1200;

const entryNumber = (id: string): number => Number(id.slice(1));

/** The index knows only the latest answer as one, and has earlier ones as part of the transcript. */
function placed(hit: Hit, sessions: SessionOutline[]): Hit {
  const { field, ref } = hit;
  if (field === "brief") return { ...hit, session: 1 };
  if (!ref || field === "documents") return hit;
  const own = sessions.findLast(({ firstEntry }) =>
    firstEntry && entryNumber(firstEntry) <= entryNumber(ref)
  );
  return { ...hit, field: ref === own?.answerEntry ? "answer" : field, session: own?.session };
}

export function withPlacedHits(meeting: Listed): Listed {
  const { hits, sessions = [] } = meeting;
  return sessions.length ? { ...meeting, hits: hits.map((hit) => placed(hit, sessions)) } : meeting;
}

/** A meeting with only its closed sessions, or nothing if it has none. */
export function closedPart(meeting: Listed): Listed[] {
  if (meeting.status === "complete") return [meeting];
  const sessions = meeting.sessions?.filter(({ verdict }) => verdict) ?? [];
  return sessions.length ? [{ ...meeting, sessions }] : [];
}

function startOf(passage: Passage | undefined): string {
  const answer = printable(passage?.text ?? "");
  const rest = answer.length > DECIDED_LENGTH ? "…" : "";
  return answer.slice(0, DECIDED_LENGTH).toWellFormed() + rest;
}

const latestAnswer = (passages: Passage[]): string =>
  startOf(passages.findLast(({ field }) => field === "answer"));

/** Each question with its own verdict and answer, oldest first. */
export function decisionsOf(meeting: Outline, passages: Passage[]): Decision[] {
  const { subject, verdict, updatedAt, sessions = [] } = meeting;
  if (!sessions.length) {
    return [{ session: 1, question: subject, verdict, updatedAt, decided: latestAnswer(passages) }];
  }
  return sessions.map(({ session, question, verdict, updatedAt, answerEntry }) => {
    const answer = passages.find(({ field, ref }) => field !== "documents" && ref === answerEntry);
    return { session, question, verdict, updatedAt, decided: startOf(answer) };
  });
}
