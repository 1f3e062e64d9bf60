// Takes skipped files out of a change's diff, and cuts what is left into pieces.
import { measureText } from "../prompts/measure.ts";
import { addSizes, NO_TEXT } from "../rules/core/text_size.ts";
import type { Diff, DiffPiece } from "../rules/core/workspace.ts";

/** Small enough for the smallest context. */
const PIECE_CHARACTERS = 3000;
const HUNK = /^@@ -(\d+)\S* \+(\d+)/;
/** What Moot writes after a file's hunks: that the rest is staged, or that a repository has changed. */
const TRAILING_NOTES = /(?<=\n)(?:Staged or committed|")[^]*$/;

interface FileText {
  /** Empty for a note before the first file. */
  path: string;
  text: string;
}

export function fileTexts(diff: string, paths: string[]): FileText[] {
  let header = "";
  let count = 0;
  return diff.split(/(?<=\n)(?=diff --git )/).map((text) => {
    if (!text.startsWith("diff --git ")) return { path: "", text };
    const first = text.slice(0, text.indexOf("\n"));
    // A file that becomes a link has two sections under one header.
    if (first !== header) count++;
    header = first;
    return { path: paths[count - 1], text };
  });
}

function filesToRead(all: FileText[], skipped: { has(path: string): boolean }): FileText[] {
  return all.map(({ path, text }) =>
    skipped.has(path) ? { path: "", text: text.match(TRAILING_NOTES)?.[0] ?? "" } : { path, text }
  );
}

/** A kept diff as members are sent it. */
export function textToRead(text: string, { files, skipped = [] }: Diff): string {
  if (!skipped.length) return text;
  const paths = new Set(skipped.map(({ path }) => path));
  return filesToRead(fileTexts(text, files), paths).map((file) => file.text).join("");
}

/** What the record says of how a change is to be read. `reasons` are those of the skipped files. */
export function readingOf(
  text: string,
  files: string[],
  reasons: Map<string, string>,
): Required<Pick<Diff, "skipped" | "pieces" | "size">> {
  const all = fileTexts(text, files);
  const byPath = Map.groupBy(all, ({ path }) => path);
  const skipped = [...reasons].map(([path, reason]) => {
    const hunks = byPath.get(path)?.map(({ text }) => text.slice(text.indexOf("\n@@"))).join("");
    const count = (marks: RegExp) => hunks?.match(marks)?.length ?? 0;
    return { path, reason, added: count(/\n\+/g), removed: count(/\n-/g) };
  });
  let offset = 0;
  const pieces = filesToRead(all, reasons).flatMap((file) => {
    const start = offset;
    offset += file.text.length;
    return file.path ? cut(file, start) : [];
  });
  return { skipped, pieces, size: pieces.map(({ size }) => size).reduce(addSizes, NO_TEXT) };
}

/** At a hunk where there is one, or else at a line, or else within a very long line. */
function pieceEnd(text: string, start: number): number {
  const window = text.slice(start, start + PIECE_CHARACTERS);
  if (start + window.length === text.length) return text.length;
  const hunk = window.lastIndexOf("\n@@ ") + 1;
  const whole = /[\uD800-\uDBFF]$/.test(window) ? window.length - 1 : window.length;
  return start + (hunk > PIECE_CHARACTERS / 4 ? hunk : window.lastIndexOf("\n") + 1 || whole);
}

function cut({ path, text }: FileText, offset: number): DiffPiece[] {
  const pieces: DiffPiece[] = [];
  let oldLine = 0;
  let newLine = 0;
  /** The start of the line that the last piece ended in. */
  let begun = "";
  for (let start = 0; start < text.length;) {
    const end = pieceEnd(text, start);
    const own = text.slice(start, end);
    const opens = begun ? null : own.match(HUNK);
    pieces.push({
      path,
      start: offset + start,
      end: offset + end,
      oldLine: opens ? Number(opens[1]) : oldLine,
      newLine: opens ? Number(opens[2]) : newLine,
      size: measureText(own),
    });
    const lines = (begun + own).split("\n");
    begun = lines.pop()?.slice(0, 1) ?? "";
    for (const line of lines) {
      const hunk = line.match(HUNK);
      if (hunk) {
        oldLine = Number(hunk[1]);
        newLine = Number(hunk[2]);
      } else if (oldLine || newLine) {
        if (line[0] === " " || line[0] === "-") oldLine++;
        if (line[0] === " " || line[0] === "+") newLine++;
      }
    }
    start = end;
  }
  return pieces;
}
