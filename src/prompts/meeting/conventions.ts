// The project's conventions for the files that a member is sent, as far as its context allows.
import phrases from "../../../data/prompts/meeting/reading.json" with { type: "json" };
import { describeCut } from "../../contract/project_words.ts";
import type { Convention } from "../../rules/core/project_file.ts";
import type { Seat } from "../../rules/core/seat.ts";
import type { Meeting } from "../../rules/meeting/state.ts";
import { conventionsRoom } from "../../rules/review/part_room.ts";
import { frame, lines } from "../markup.ts";
import { type Block, block } from "../materials.ts";

/** Less than this says nothing, so the deepest are left out before all are cut so short. */
const LEAST_SHARE = 400;

/** The longest that any may be, so that the short ones stay whole and all fit. */
function fairShare(conventions: Convention[], room: number): number {
  const lengths = conventions.map(({ text }) => text.length).sort((a, b) => a - b);
  let left = room;
  for (const [at, length] of lengths.entries()) {
    const share = Math.floor(left / (lengths.length - at));
    if (length > share) return Math.max(LEAST_SHARE, share);
    left -= length;
  }
  return Infinity;
}

/** `paths` are the changed files in the prompt, where that is not all of them. */
export function conventionsFor(
  { workspace }: Meeting,
  seat: Seat,
  paths?: Set<string>,
): { blocks: Block[]; unread: string[] } {
  const relevant = (workspace?.conventions ?? []).filter(({ files }) =>
    !paths || !files || files.some((file) => paths.has(file))
  );
  let left = conventionsRoom(seat);
  const share = fairShare(relevant, left);
  const unread: string[] = [];
  let leftOut = 0;
  const frames = relevant.map(({ path, about, text, characters }) => {
    const start = text.slice(0, Math.min(share, left)).toWellFormed();
    left -= start.length;
    if (!start && characters) leftOut++;
    const shown = describeCut(start.length, characters) ?? undefined;
    if (start && shown) unread.push(`was sent ${shown} of ${path}${about ? ` (${about})` : ""}`);
    return start && frame("conventions", { from: path, about, shown }, start);
  });
  if (leftOut) unread.push(`had no room for ${leftOut} of the project's conventions`);
  const note = frame(
    "noted",
    {},
    lines(phrases.conventions, leftOut && `${leftOut} more did not fit.`),
  );
  return { blocks: frames.some(Boolean) ? [block(lines(...frames, note))] : [], unread };
}
