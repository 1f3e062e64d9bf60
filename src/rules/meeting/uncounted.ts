// Words that a member wrote and the rules could not count. They may be its real dissent.
import type { Entry } from "./entries.ts";
import type { StepName } from "./events.ts";
import type { Meeting } from "./state.ts";

/** The entry has the rest. */
const SHOWN_CHARACTERS = 1500;

export interface Uncounted {
  seat: string;
  entry: string;
  step: StepName;
  text: string;
  reason: string;
}

/** A second try that assents may be all that is left of a first that did not. */
const assents = (entry: Entry): boolean =>
  entry.kind === "floor" && entry.stance === "agree" ||
  entry.kind === "ballot" && entry.vote === "approve" && !entry.void;

function clip(text: string): string {
  if (text.length <= SHOWN_CHARACTERS) return text;
  const half = SHOWN_CHARACTERS / 2;
  return `${text.slice(0, half)} […] ${text.slice(-half)}`.toWellFormed();
}

function wordsIn(entry: Entry): Pick<Uncounted, "step" | "text" | "reason">[] {
  const lost = entry.setAside.filter(({ readable }) => !readable);
  if (entry.kind === "failure") {
    return [...lost, { text: entry.text, reason: entry.error }]
      .map(({ text, reason }) => ({ step: entry.step, text, reason }));
  }
  const step = entry.kind === "floor" ? "floor" : "ballot";
  return assents(entry) ? lost.map(({ text, reason }) => ({ step, text, reason })) : [];
}

/** Those of this session. A member that repeated itself is quoted once. */
export function uncountedWords({ entries, session }: Meeting): Uncounted[] {
  const all = entries.filter((entry) => entry.session === session).flatMap((entry) =>
    wordsIn(entry).filter(({ text }) => text)
      .map((words) => ({ ...words, seat: entry.by, entry: entry.id, text: clip(words.text) }))
  );
  return [...Map.groupBy(all, ({ seat, text }) => `${seat} ${text}`).values()]
    .map(([first]) => first);
}
