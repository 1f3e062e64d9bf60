import { oneLine } from "../lib/text.ts";
import { checkLine, entryOutcome, entryTitle } from "../reports/meeting/transcript.ts";
import { nameOf } from "../rules/core/proceeding.ts";
import type { Meeting } from "../rules/meeting/state.ts";
import { clip, columns, dim, inSeatColour, TONES } from "./terminal.ts";

/** An item for each entry after the first `told`. Those of earlier sessions are empty. */
export function meetingNews(meeting: Meeting, told: number): string[] {
  return meeting.entries.slice(told).map((entry) => {
    if (entry.session < meeting.session) return "";
    const who = inSeatColour(entry.by, nameOf(meeting, entry.by));
    const head = [who, entryTitle(entry), ...entryOutcome(entry)].join(" · ");
    const gist = entry.kind === "checks"
      ? entry.results.map(checkLine).join("; ")
      : entry.kind === "ballot"
      ? entry.reason
      : entry.kind === "division"
      ? entry.point
      : entry.text;
    const margin = entry.kind === "checks" ? "" : "> ";
    const body = entry.kind === "failure"
      ? TONES.bad(oneLine(entry.error))
      : dim(margin + clip(gist, columns() - 8));
    return `${dim(entry.id.padEnd(4))} ${head}\n     ${body}`;
  });
}
