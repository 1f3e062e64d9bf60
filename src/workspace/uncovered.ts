// Which of a change an earlier review has covered, and the diff of what it has not.
import type { WorkspaceFacts } from "../rules/core/workspace.ts";
import { shownFiles } from "../rules/review/coverage.ts";
import { diffSections } from "../rules/review/diff_sections.ts";
import { fileTexts } from "./diff_pieces.ts";
import type { DiffFacts, TakenDiff } from "./diffs.ts";
import { interdiff } from "./interdiff.ts";

const NOTES = {
  changed: "Reviewed before. This is only what has changed in it since.",
  left: "Reviewed before. Its changes have since been undone.",
};
const INDEX = /^index ([0-9a-f]{7})[0-9a-f]*\.\.([0-9a-f]{7})[0-9a-f]*/m;
/** They are true of a file's whole change, and not of what has changed since. */
const WHOLE_FILE_HEADER = /^(index|---|\+\+\+|new file|deleted file|similarity) /;

/** What sets one review against another. A preview has it too, though it keeps no diff. */
export type ComparedFacts =
  & Pick<
    WorkspaceFacts,
    "path" | "origin" | "head" | "branch" | "target" | "conventions" | "exclude" | "include"
  >
  & { change: Omit<NonNullable<WorkspaceFacts["change"]>, "diff"> | null };

export interface ChangeText {
  diff: DiffFacts;
  text: string;
  /** The commit that it is against. */
  start: string | null;
}

/** Each file's part of the diff. Git lengthens its short hashes as a repository grows. */
function sectionsOf({ text, diff }: ChangeText): Map<string, string> {
  const byPath = Map.groupBy(fileTexts(text, diff.files), ({ path }) => path);
  return new Map(
    [...byPath].map(([path, parts]) => [
      path,
      parts.map((part) => part.text.replace(INDEX, "index $1..$2")).join(""),
    ]),
  );
}

const linesOf = (section: string) => diffSections(section, [""])[0].lines;

/** All that a section says besides its hunks: the base's content, modes, renames and notes. */
const framing = (section: string): string =>
  linesOf(section.replace(INDEX, "index $1"))
    .filter(({ kind, hunkStart }) =>
      kind === "header" || kind === "note" && hunkStart === undefined
    )
    .map(({ text }) => text).filter((text) => !text.startsWith("similarity ")).join("\n");

function noted(section: string, note: string, hunks: string): string {
  const header = section.split("\n@@", 1)[0].trimEnd().split("\n");
  return `${
    [...header.filter((line) => !WHOLE_FILE_HEADER.test(line)), note].join("\n")
  }\n${hunks}`;
}

/** Null where the file's whole diff must be searched. */
function changeSince(earlier: string, now: string): string | null {
  const isOneSection = (section: string) => !section.includes("\ndiff --git ");
  const comparable = INDEX.test(now) && [earlier, now].every(isOneSection) &&
    framing(earlier) === framing(now);
  const hunks = comparable && interdiff(linesOf(earlier), linesOf(now));
  return hunks && hunks.length < now.length ? noted(now, NOTES.changed, hunks) : null;
}

/** The files whose part of the diff differs, those that have joined or left the change included. */
export function touchedFiles(earlier: ChangeText, now: ChangeText): Set<string> {
  const before = sectionsOf(earlier);
  const after = sectionsOf(now);
  const paths = [...before.keys(), ...after.keys()];
  return new Set(paths.filter((path) => before.get(path) !== after.get(path)));
}

/**
 * `covered` are the files that the earlier review read, on the terms that hold now. Gives null if
 * nothing can be carried over.
 */
export function uncovered(
  earlier: ChangeText,
  now: ChangeText,
  covered: Set<string>,
): { taken: TakenDiff; carried: string[] } | null {
  const before = sectionsOf(earlier);
  const after = sectionsOf(now);
  const sameStart = earlier.start === now.start;
  // A marker may stand for another value, or for several lines.
  const marked = new Set([earlier, now].flatMap(({ diff }) => diff.secrets ?? []));
  const due = new Map<string, string>();
  const carried: string[] = [];
  for (const path of shownFiles(now.diff)) {
    const section = after.get(path) ?? "";
    const was = covered.has(path) ? before.get(path) : undefined;
    // Without hashes, the same hunks may stand in a file that a rebase has changed elsewhere.
    const same = was === section && (sameStart || INDEX.test(section));
    const since = was && !same && !marked.has(path) ? changeSince(was, section) : null;
    if (same || since) carried.push(path);
    if (!same) due.set(path, since ?? section);
  }
  // The rest of the change may rely on what was undone.
  for (const [path, section] of before) {
    if (!covered.has(path) || after.has(path)) continue;
    if (!sameStart) return null;
    const hunks = marked.has(path) ? "" : interdiff(linesOf(section), []) ?? "";
    due.set(path, noted(section, NOTES.left, hunks));
  }
  if (!carried.length) return null;
  const text = [...due.values()].join("");
  return { taken: { text, files: [...due.keys()], withheld: [], skipped: [] }, carried };
}
