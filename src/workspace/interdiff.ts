// The difference between two versions of a file, worked out from their diffs against one base. The
// kept diffs have passed the gate, and outlast a rebase, which the files and commits need not.
import { structuredPatch } from "diff";
import type { DiffLine } from "../rules/review/diff_sections.ts";

/** More than git's three, as members do not get the rest of the file's changes. */
const CONTEXT_LINES = 20;
/** Past this, the work grows too fast, and the whole diff serves as well. */
const MOST_EDITS = 3000;

/** What one diff does to the base, by the base's line numbers. */
function editsOf(lines: DiffLine[]) {
  const removed = new Set<number>();
  const addedAfter = new Map<number, string[]>();
  let last = 0;
  for (const { kind, old, text } of lines) {
    last = old ?? last;
    if (kind === "removed") removed.add(last);
    if (kind !== "added") continue;
    if (!addedAfter.has(last)) addedAfter.set(last, []);
    addedAfter.get(last)?.push(text);
  }
  return { removed, addedAfter };
}

/** Unbroken lines of one version. `skipped` lines of that version come before them. */
interface Stretch {
  skipped: number;
  text: string;
}

/** A version's text wherever either diff shows the base. Elsewhere the versions are alike. */
function stretchesOf(lines: DiffLine[], base: [number, string][]): Stretch[] {
  const { removed, addedAfter } = editsOf(lines);
  const stretches = [{ skipped: 0, lines: [...addedAfter.get(0) ?? []] }];
  let last = 0;
  for (const [number, text] of base) {
    let stretch = stretches[stretches.length - 1];
    if (number > last + 1) {
      stretch = { skipped: stretch.skipped + stretch.lines.length + number - last - 1, lines: [] };
      stretches.push(stretch);
    }
    if (!removed.has(number)) stretch.lines.push(text);
    for (const added of addedAfter.get(number) ?? []) stretch.lines.push(added);
    last = number;
  }
  return stretches.map(({ skipped, lines }) => (
    { skipped, text: lines.map((line) => `${line}\n`).join("") }
  ));
}

/** The hunks from the `earlier` version to the `later`, or null if they differ too much. */
export function interdiff(earlier: DiffLine[], later: DiffLine[]): string | null {
  const known = new Map(
    [...earlier, ...later].flatMap(({ old, text }) => old ? [[old, text]] : []),
  );
  const base = [...known].sort(([a], [b]) => a - b);
  const before = stretchesOf(earlier, base);
  let hunks = "";
  for (const [at, after] of stretchesOf(later, base).entries()) {
    if (before[at].text === after.text) continue;
    const patch = structuredPatch("", "", before[at].text, after.text, "", "", {
      context: CONTEXT_LINES,
      maxEditLength: MOST_EDITS,
    });
    if (!patch) return null;
    for (const { oldStart, oldLines, newStart, newLines, lines } of patch.hunks) {
      const from = `${oldStart + before[at].skipped},${oldLines}`;
      hunks += `@@ -${from} +${newStart + after.skipped},${newLines} @@\n${lines.join("\n")}\n`;
    }
  }
  return hunks;
}
