// What members are told about a change besides its diff.
import phrases from "../../../data/prompts/meeting/reading.json" with { type: "json" };
import { plural } from "../../lib/format.ts";
import { seated } from "../../rules/core/proceeding.ts";
import type { SkippedFile } from "../../rules/core/workspace.ts";
import type { Meeting } from "../../rules/meeting/state.ts";
import { listRoom } from "../../rules/review/part_room.ts";
import { frame, lines } from "../markup.ts";
import { updateNote } from "../review/recall_text.ts";

const MOST_SKIPPED_CHARACTERS = 6000;

function skippedList(skipped: SkippedFile[], room: number): string {
  let left = Math.min(room, MOST_SKIPPED_CHARACTERS);
  const listed = skipped.map(({ path, reason, added, removed }) =>
    `${JSON.stringify(path)} (${reason}): ${plural(added, "line")} added, ${removed} removed`
  ).filter((line) => (left -= line.length) >= 0);
  const more = skipped.length - listed.length;
  return lines(...listed, more && `And ${plural(more, "more file")}.`);
}

/** The same for every seat, and so cut to the smallest context. */
export function changeNotes(meeting: Meeting): string {
  const { messages, diff } = meeting.workspace?.change ?? {};
  const room = Math.min(...seated(meeting).map(listRoom));
  const cut = messages && messages.length > room ? "only their start" : undefined;
  return lines(
    messages && frame(
      "commit-messages",
      { shown: cut },
      messages.slice(0, room).toWellFormed(),
      phrases.messages,
    ),
    diff?.skipped?.length &&
      frame("diff", { of: "skipped files" }, skippedList(diff.skipped, room), phrases.skipped),
    updateNote(meeting),
  );
}
