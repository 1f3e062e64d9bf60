// What members are told of an earlier review, and of the owner's dismissals.
import { someNames } from "../../lib/format.ts";
import phrases from "../../../data/prompts/review/recall.json" with { type: "json" };
import type { Meeting } from "../../rules/meeting/state.ts";
import { keptFinding } from "../../rules/review/ledger.ts";
import { updateOf } from "../../rules/review/recall.ts";
import { fill, frame, lines } from "../markup.ts";

const NAMES_LISTED = 30;

export function updateNote(meeting: Meeting): string {
  const carried = updateOf(meeting)?.carried.map(({ path }) => path);
  return carried
    ? frame(
      "diff",
      { of: "files reviewed before" },
      someNames(carried, NAMES_LISTED),
      phrases.update,
    )
    : "";
}

export const searchNote = ({ ledger }: Meeting): string | false =>
  ledger.findings.some(({ earlier }) => earlier) && phrases.search;

/** How to rule on those of `ids` that are carried over, or stand at dismissed code. */
export function rulingNotes({ ledger }: Meeting, ids: string[]): string {
  const due = ids.flatMap((id) => keptFinding(ledger, id) ?? []);
  const carried = due.filter(({ earlier }) => earlier).map(({ id }) => id);
  const near = due.filter(({ near }) => near?.length).map(({ id }) => id);
  return lines(
    carried.length && fill(phrases.carried, { ids: carried.join(", ") }),
    near.length && fill(phrases.dismissed, { ids: near.join(", ") }),
  );
}
