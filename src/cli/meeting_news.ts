import { oneLine } from "../lib/text.ts";
import { checkLine, entryOutcome, entryTitle } from "../reports/meeting/transcript.ts";
import { nameOf } from "../rules/core/proceeding.ts";
import { isUndebated } from "../rules/meeting/auto_floor.ts";
import type { Entry } from "../rules/meeting/entries.ts";
import type { Meeting } from "../rules/meeting/state.ts";
import { type Layout, setApart } from "./layout.ts";
import { clip, columns, dim, inSeatColour, isLiveTerminal, TONES } from "./terminal.ts";

/** Someone at a terminal can read the likely answer during the vote. A pipe gets it once, at the end. */
const isShownWhole = (meeting: Meeting, { id }: Entry): boolean =>
  id === meeting.candidate?.entry && isUndebated(meeting) && meeting.status === "running" &&
  isLiveTerminal(Deno.stderr);

/** An item for each entry after the first `told`. Those of earlier sessions are empty. */
export function meetingNews(meeting: Meeting, told: number, layout: Layout): string[] {
  return meeting.entries.slice(told).map((entry) => {
    if (entry.session < meeting.session) return "";
    const who = inSeatColour(entry.by, nameOf(meeting, entry.by));
    const head = [who, entryTitle(entry), ...entryOutcome(entry)].join(" · ");
    if (isShownWhole(meeting, entry)) {
      return `${dim(entry.id.padEnd(4))} ${head} · not yet approved\n${
        setApart(entry.text, layout)
      }`;
    }
    const gist = entry.kind === "checks"
      ? entry.results.map(checkLine).join("; ")
      : entry.kind === "ballot"
      ? entry.reason
      : entry.kind === "division"
      ? entry.point
      : entry.kind === "opening" && entry.position || entry.text;
    const margin = entry.kind === "checks" ? "" : "> ";
    const body = entry.kind === "failure"
      ? TONES.bad(oneLine(entry.error))
      : dim(margin + clip(gist, columns() - 8));
    return `${dim(entry.id.padEnd(4))} ${head}\n     ${body}`;
  });
}
