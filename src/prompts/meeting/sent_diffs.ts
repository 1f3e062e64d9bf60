// How much of a diff a member is sent, and what it is told is left to read.
import phrases from "../../../data/prompts/meeting/reading.json" with { type: "json" };
import { plural, someNames } from "../../lib/format.ts";
import type { Seat } from "../../rules/core/seat.ts";
import type { Diff } from "../../rules/core/workspace.ts";
import type { Meeting } from "../../rules/meeting/state.ts";
import {
  filesLeftFor,
  filesReadBy,
  reviewsFolder,
  unskippedFiles,
} from "../../rules/review/coverage.ts";
import { diffSections } from "../../rules/review/diff_sections.ts";
import { fill } from "../markup.ts";
import { MOST_CHARACTERS_PER_TOKEN } from "../measure.ts";
import { estimateTokens } from "../prompt.ts";

const NAMES_LISTED = 3;
const RANGES_LISTED = 8;

export interface KeptDiff {
  diff: Diff;
  text: string;
  /** Where members can open it. */
  path: string;
}

export interface SentDiff extends KeptDiff {
  /** How much of its start is sent. */
  characters: number;
  lines: number;
  /** The files that are sent whole. */
  files: string[];
  /** The others, with the lines of the diff that are not sent. */
  rest: { path: string; first: number; last: number }[];
}

export const sentWhole = (kept: KeptDiff): SentDiff => (
  {
    ...kept,
    characters: kept.text.length,
    lines: Infinity,
    files: unskippedFiles(kept.diff),
    rest: [],
  }
);

/** As many whole lines from the start as `tokens` can hold. */
export function sentInPart(kept: KeptDiff, seat: Seat, tokens: number): SentDiff {
  let start = kept.text.slice(0, MOST_CHARACTERS_PER_TOKEN * tokens);
  while (estimateTokens(start, seat) > tokens) {
    start = start.slice(0, start.length * Math.min(0.99, tokens / estimateTokens(start, seat)));
  }
  start = start.slice(0, start.lastIndexOf("\n") + 1);
  const lines = start.split("\n").length - 1;
  const sections = diffSections(kept.text, unskippedFiles(kept.diff));
  return {
    ...kept,
    characters: start.length,
    lines,
    files: sections.filter(({ lastLine }) => lastLine <= lines).map(({ path }) => path),
    rest: sections.filter(({ lastLine }) => lastLine > lines).map((section) => (
      { path: section.path, first: Math.max(section.firstLine, lines + 1), last: section.lastLine }
    )),
  };
}

/** For a member that can open files. It tells of no other member's reading. */
export function readingNotes(meeting: Meeting, seat: string, diffs: SentDiff[]): string[] {
  const nothingRead = reviewsFolder(meeting) && !filesReadBy(meeting, seat, null).size;
  return [
    ...nothingRead ? [phrases.readFiles] : [],
    ...diffs.filter(({ text, characters }) => characters < text.length).flatMap((sent) => [
      fill(phrases.cutShort, { path: sent.path }),
      leftNote(sent, new Set(filesLeftFor(meeting, seat, sent.diff))),
    ]),
  ];
}

function leftNote({ rest }: SentDiff, unread: Set<string>): string {
  const ranges: { first: number; last: number }[] = [];
  for (const [index, { path, first, last }] of rest.entries()) {
    if (!unread.has(path)) continue;
    const previous = ranges.at(-1);
    const joins = ranges.length === RANGES_LISTED || unread.has(rest[index - 1]?.path);
    if (previous && joins) previous.last = last;
    else ranges.push({ first, last });
  }
  if (!ranges.length) return phrases.allRead;
  const paths = rest.map(({ path }) => path).filter((path) => unread.has(path));
  return fill(phrases.left, {
    count: plural(paths.length, "file"),
    names: someNames(paths.map(shortName), NAMES_LISTED),
    lines: ranges.map(({ first, last }) => `${first}-${last}`).join(", "),
  });
}

/** A name comes from the repository, and must not add a line to the member's instructions. */
const shortName = (path: string): string => JSON.stringify(path.slice(-60).toWellFormed());
