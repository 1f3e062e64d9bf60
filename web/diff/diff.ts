// A kept diff's files and lines, as the page shows them.
import {
  type DiffLine,
  type DiffSection,
  diffSections,
} from "../../src/rules/review/diff_sections.ts";

export interface DiffFile {
  path: string;
  /** "new", "deleted", "renamed from …" or a change of mode. */
  marks: string[];
  added: number;
  removed: number;
  lines: DiffLine[];
}

const MARKS: [RegExp, string][] = [
  [/^new file mode 120000$/, "new link"],
  [/^new file mode 100755$/, "new, executable"],
  [/^new file mode .*/, "new"],
  [/^deleted file mode .*/, "deleted"],
  [/^rename from (.*)/, "renamed from $1"],
  [/^new mode (.*)/, "mode $1"],
];
const PLUMBING = /^(index|similarity index|old mode|rename to|---|\+\+\+) /;

/** Characters that would hide or reorder code on the screen are spelt out. */
export const visibleCode = (text: string): string =>
  text.replace(/\r$/, "").replace(
    /[\u200b\u2028-\u202e\u2066-\u2069\r]/g,
    (mark) => `<U+${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`,
  );

function fileOf(section: DiffSection): DiffFile {
  const marks: string[] = [];
  const lines: DiffLine[] = [];
  for (const line of section.lines) {
    const inHeader = line.kind === "header";
    const mark = inHeader && MARKS.find(([pattern]) => pattern.test(line.text));
    if (mark) marks.push(visibleCode(line.text.replace(...mark)));
    else if (!inHeader) lines.push({ ...line, text: visibleCode(line.text) });
    else if (!PLUMBING.test(line.text)) lines.push({ kind: "note", text: visibleCode(line.text) });
  }
  const count = (kind: DiffLine["kind"]) => lines.filter((line) => line.kind === kind).length;
  const path = visibleCode(section.path);
  return { path, marks, added: count("added"), removed: count("removed"), lines };
}

/** `paths` are the diff's files in order, as the record has them. */
export const parseDiff = (text: string, paths: string[]): DiffFile[] =>
  diffSections(text, paths).map(fileOf);

/** Files start unfolded until this many lines are on the page. */
const OPEN_LINES = 600;

export function openAtFirst(files: DiffFile[]): Set<DiffFile> {
  let room = OPEN_LINES;
  return new Set(files.filter(({ lines }) => lines.length <= room && (room -= lines.length) >= 0));
}

/** Places in a file's `lines`, from `from` up to but not including `to`. */
export interface Range {
  from: number;
  to: number;
}

/** Cuts `length` lines into runs that are shown and hidden in turn. */
export function runsOf(length: number, shown: Range[]): (Range & { shown: boolean })[] {
  const flags = new Array<boolean>(length).fill(false);
  for (const { from, to } of shown) flags.fill(true, Math.max(from, 0), to);
  const starts = [...flags.keys()].filter((at) => flags[at] !== flags[at - 1]);
  return starts.map((from, at) => ({ from, to: starts[at + 1] ?? length, shown: flags[from] }));
}
