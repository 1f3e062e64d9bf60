// Reads a kept diff into files and numbered lines.

export interface DiffLine {
  kind: "added" | "removed" | "same" | "note";
  old?: number;
  new?: number;
  text: string;
}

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
const visible = (text: string): string =>
  text.replace(/\r$/, "").replace(
    /[\u200b\u2028-\u202e\u2066-\u2069\r]/g,
    (mark) => `<U+${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`,
  );

/** `paths` are the diff's files in order, as the record has them. */
export function parseDiff(text: string, paths: string[]): DiffFile[] {
  const files: DiffFile[] = [];
  let [header, inHunk, old, fresh] = ["", false, 0, 0];
  for (const line of text.split("\n")) {
    if (line.startsWith("diff --git ")) {
      // A file that becomes a link has two sections under one header.
      if (line !== header) {
        files.push({
          path: visible(paths[files.length]),
          marks: [],
          added: 0,
          removed: 0,
          lines: [],
        });
      }
      [header, inHunk] = [line, false];
      continue;
    }
    const file = files.at(-1);
    if (!file || !line) continue;
    const hunk = line.match(/^@@ -(\d+)\S* \+(\d+)/);
    if (hunk) [inHunk, old, fresh] = [true, +hunk[1], +hunk[2]];
    const code = visible(line.slice(1));
    const mark = !inHunk && MARKS.find(([pattern]) => pattern.test(line));
    if (mark) file.marks.push(visible(line.replace(...mark)));
    else if (!inHunk && PLUMBING.test(line)) continue;
    else if (!inHunk || !"+- ".includes(line[0])) {
      file.lines.push({ kind: "note", text: visible(line) });
    } else if (line[0] === "+") file.lines.push({ kind: "added", new: fresh++, text: code });
    else if (line[0] === "-") file.lines.push({ kind: "removed", old: old++, text: code });
    else file.lines.push({ kind: "same", old: old++, new: fresh++, text: code });
  }
  const count = ({ lines }: DiffFile, kind: string) => lines.filter((l) => l.kind === kind).length;
  return files.map((file) => ({
    ...file,
    added: count(file, "added"),
    removed: count(file, "removed"),
  }));
}
