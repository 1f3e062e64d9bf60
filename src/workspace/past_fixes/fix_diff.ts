// What a commit did to one file's code, apart from the comments that would explain it.
import type { BugFile } from "../../rules/eval/events.ts";
import type { DiffLine } from "../../rules/review/diff_sections.ts";
import { commentsIn } from "./comments.ts";

const IMPORT =
  /^\s*(import\s|from \S+ import\s|#include\b|use \S+;|using \S+;|const .* = require\()/;

interface Edit {
  lines: DiffLine[];
  /** The nearest lines with any text, before and after it, numbered as before the fix. */
  before?: number;
  after?: number;
}

function editsIn(lines: DiffLine[]): Edit[] {
  const edits: Edit[] = [];
  let open: Edit | undefined;
  let before: number | undefined;
  for (const line of lines) {
    if (line.kind === "added" || line.kind === "removed") {
      if (!open) edits.push(open = { lines: [], before });
      open.lines.push(line);
    } else if (line.kind === "same" && line.text.trim()) {
      if (open) open.after = line.old;
      open = undefined;
      before = line.old;
    }
  }
  return edits;
}

const wordsOf = (lines: DiffLine[]): string => lines.map(({ text }) => text.trim()).join("\n");

/** The lines that open and close an older comment must stay, or the code after it would change. */
function removable(comment: DiffLine[]): DiffLine[] {
  const added = ({ kind }: DiffLine) => kind === "added";
  return comment.every(added) ? comment : comment.slice(1, -1).filter(added);
}

/** `lines` are the fix's diff, with the whole file for context. No `places` means no code changed. */
export function bugIn(path: string, lines: DiffLine[]): BugFile {
  const older = commentsIn(path, lines.filter((line) => line.old));
  const newer = commentsIn(path, lines.filter((line) => line.new));
  const comments = new Set([...older, ...newer].flat());
  const isCode = (line: DiffLine) =>
    line.text.trim() && !comments.has(line) && !IMPORT.test(line.text);
  const file: BugFile = {
    path,
    places: [],
    comments: newer.flatMap(removable).flatMap((line) => line.new ?? []),
  };
  for (const { lines: edited, before, after } of editsIn(lines)) {
    const { removed = [], added = [] } = Object.groupBy(edited.filter(isCode), ({ kind }) => kind);
    if (wordsOf(removed) === wordsOf(added)) continue;
    // Where code was only missing, the lines on either side are all that the file has to quote.
    const first = removed[0]?.old ?? before ?? after ?? 1;
    file.places.push({ first, last: removed.at(-1)?.old ?? after ?? first, before: before ?? 0 });
  }
  return file;
}
