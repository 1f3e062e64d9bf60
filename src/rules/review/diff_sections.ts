// Reads a kept diff into files and numbered lines. The `diff` library's parser cannot: it drops
// Moot's notes, the function named after `@@`, and where each line stands in the diff.

export interface DiffLine {
  /** A `header` comes before a file's first hunk; a `note` is any later line that is not code. */
  kind: "added" | "removed" | "same" | "header" | "note";
  old?: number;
  new?: number;
  /** On the `@@` line that opens a hunk: the hunk's first line on the new side. */
  hunkStart?: number;
  /** Code comes without its diff mark. */
  text: string;
}

export interface DiffSection {
  path: string;
  /** Its first and last lines within the diff, from 1. */
  firstLine: number;
  lastLine: number;
  lines: DiffLine[];
}

/** `paths` are the diff's files in order, as the record has them. */
export function diffSections(text: string, paths: string[]): DiffSection[] {
  const sections: DiffSection[] = [];
  let header = "";
  let next: { old: number; new: number } | null = null;
  for (const [index, line] of text.split("\n").entries()) {
    if (line.startsWith("diff --git ")) {
      // A file that becomes a link has two sections under one header.
      if (line !== header) {
        const path = paths[sections.length];
        sections.push({ path, firstLine: index + 1, lastLine: index + 1, lines: [] });
      }
      header = line;
      next = null;
      continue;
    }
    const section = sections.at(-1);
    if (!section || !line) continue;
    const hunk = line.match(/^@@ -(\d+)\S* \+(\d+)/);
    if (hunk) next = { old: Number(hunk[1]), new: Number(hunk[2]) };
    const numbered: DiffLine = next ? lineOf(line, next) : { kind: "header", text: line };
    if (hunk) numbered.hunkStart = Number(hunk[2]);
    section.lines.push(numbered);
    if (numbered.kind !== "note") section.lastLine = index + 1;
  }
  return sections;
}

/** Takes its numbers from `next`, and advances them. */
function lineOf(line: string, next: { old: number; new: number }): DiffLine {
  const text = line.slice(1);
  if (line[0] === "+") return { kind: "added", new: next.new++, text };
  if (line[0] === "-") return { kind: "removed", old: next.old++, text };
  if (line[0] === " ") return { kind: "same", old: next.old++, new: next.new++, text };
  return { kind: "note", text: line };
}
