// Words that a member wrote and the rules could not count. They may be its real dissent.
import { withoutMiddle } from "../../lib/text.ts";
import type { Entry, SetAside } from "./entries.ts";
import type { StepName } from "./events.ts";
import type { Meeting } from "./state.ts";
import type { Uncounted } from "./verdict_types.ts";

/** The entry has the rest. */
const SHOWN_CHARACTERS = 1500;

/** The step of a second try that may have dropped the first one's dissent or findings. */
function stepThatMayHide(entry: Entry, review: boolean): StepName | null {
  if (entry.kind === "opening") return entry.contribution ? "opening" : null;
  if (entry.kind === "floor") return entry.stance === "disagree" ? null : "floor";
  if (entry.kind === "ballot") return entry.vote === "object" || entry.void ? null : "ballot";
  return entry.kind === "draft" && review ? "draft" : null;
}

/** Of a reply that was understood, only its objections can have been lost. */
const lostWords = ({ readable, text, objections }: SetAside): string =>
  readable ? objections.join("\n") : text;

function wordsIn(entry: Entry, review: boolean): Pick<Uncounted, "step" | "text" | "reason">[] {
  const lost = entry.setAside.map((reply) => ({ text: lostWords(reply), reason: reply.reason }));
  if (entry.kind === "failure") {
    return [...lost, { text: entry.text, reason: entry.error }]
      .map((words) => ({ step: entry.step, ...words }));
  }
  const step = stepThatMayHide(entry, review);
  return step ? lost.map((words) => ({ step, ...words })) : [];
}

/** Those of this session. A member that repeated itself is quoted once. */
export function uncountedWords({ entries, session, review }: Meeting): Uncounted[] {
  const all = entries.filter((entry) => entry.session === session).flatMap((entry) =>
    wordsIn(entry, review).filter(({ text }) => text)
      .map((words) => ({
        ...words,
        seat: entry.by,
        entry: entry.id,
        text: withoutMiddle(words.text, SHOWN_CHARACTERS),
      }))
  );
  return [...Map.groupBy(all, ({ seat, text }) => `${seat} ${text}`).values()]
    .map(([first]) => first);
}
