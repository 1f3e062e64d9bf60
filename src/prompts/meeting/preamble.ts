// What stands between the rules and the entries: the same for every seat and step.
import { someNames } from "../../lib/format.ts";
import { describeChange } from "../../contract/folder_words.ts";
import { alias } from "../../rules/core/letters.ts";
import { departureOf } from "../../rules/core/proceeding.ts";
import type { Diff, WorkspaceFacts } from "../../rules/core/workspace.ts";
import { composesReport, type Meeting } from "../../rules/meeting/state.ts";
import { unskippedFiles } from "../../rules/review/coverage.ts";
import { frame, lines } from "../markup.ts";
import { type Block, block } from "../materials.ts";
import { changeNotes } from "./change_notes.ts";

const NAMES_LISTED = 100;

function some(label: string, names: string[]): string {
  return names.length ? `${label}: ${someNames(names, NAMES_LISTED)}` : "";
}

function workspaceFacts(facts: WorkspaceFacts): string {
  const { path, origin, head, branch, dirty, withheld, log, change } = facts;
  return lines(
    facts.target ? "Folder: your checkout, which holds the code under review." : `Folder: ${path}`,
    origin && `Origin: ${origin}`,
    head
      ? `Commit: ${head} (${branch ?? "detached"})${dirty ? ", with uncommitted changes" : ""}`
      : "No commit.",
    some("Secret or excluded, so not to be read", withheld),
    change && `Under review: the ${describeChange(facts)}, in the diff below.`,
    log.length && `Recent commits:\n${log.join("\n")}`,
  );
}

export function preamble(meeting: Meeting): Block {
  const { brief, seats, settings, workspace } = meeting;
  const roster = seats.map(({ id, perspective }) => {
    if (departureOf(meeting, id)) return `${alias(id)} has left the meeting.`;
    const duty = settings.neutralDrafter ? "drafts, and neither debates nor votes" : "drafts";
    return `${alias(id)}${
      id === settings.drafter && !composesReport(meeting) ? ` (${duty})` : ""
    }: ${perspective || "generalist"}`;
  });
  return block(lines(
    frame("brief", {}, brief),
    frame("council", {}, roster.join("\n")),
    workspace && frame("workspace", {}, workspaceFacts(workspace)),
    changeNotes(meeting),
  ));
}

export const wholeDiff = (of: string, text: string): Block => block(frame("diff", { of }, text));

/** For a diff that does not fit: the files, and as much of its start as does. */
export function diffOpening(of: string, diff: Diff, text: string, characters: number): Block {
  const start = text.slice(0, text.lastIndexOf("\n", characters) + 1);
  const shown = `the first ${start.length} of ${text.length} characters`;
  return block(frame("diff", { of, shown }, lines(some("Files", unskippedFiles(diff)), start)));
}
