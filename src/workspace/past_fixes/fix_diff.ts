// What a commit did to one file's code, apart from the comments that would explain it.
import type { BugFile } from "../../rules/eval/events.ts";
import type { DiffLine } from "../../rules/review/diff_sections.ts";

const HASH_COMMENTS = "py rb sh bash pl pm r ex exs jl tf ps1 nix cr".split(" ");
const DASH_COMMENTS = "lua hs sql elm".split(" ");
const SLASH_COMMENTS = [
  ..."c h cc cpp cxx hpp m mm cs java kt scala groovy go rs swift dart zig php sol".split(" "),
  ..."js jsx mjs cjs ts tsx mts cts vue svelte".split(" "),
];
const COMMENT_MARKS = new Map([
  ...HASH_COMMENTS.map((kind) => [kind, "#"] as const),
  ...DASH_COMMENTS.map((kind) => [kind, "--"] as const),
  ...SLASH_COMMENTS.map((kind) => [kind, "//"] as const),
]);
/** These look like comments, and change what the program does. */
const DIRECTIVE = /^(#!|\/\/go:|\/\/\/ *<)/;
const IMPORT =
  /^\s*(import\s|from \S+ import\s|#include\b|use \S+;|using \S+;|const .* = require\()/;

/** Undefined for a file that is not source code of a known kind. */
export const commentMarkOf = (path: string): string | undefined =>
  COMMENT_MARKS.get(/\.(\w+)$/.exec(path)?.[1].toLowerCase() ?? "");

/** Those of a run of lines that hold only a comment. A block must open and close within the run. */
function commentsIn(run: DiffLine[], mark: string): DiffLine[] {
  const comments: DiffLine[] = [];
  let block: DiffLine[] = [];
  for (const line of run) {
    const text = line.text.trim();
    if (block.length || mark === "//" && text.startsWith("/*")) {
      block.push(line);
      if (!text.includes("*/")) continue;
      if (text.indexOf("*/") === text.length - 2) comments.push(...block);
      block = [];
    } else if (text.startsWith(mark) && !DIRECTIVE.test(text)) comments.push(line);
  }
  return comments;
}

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
    } else if (line.hunkStart !== undefined) open = before = undefined;
    else if (line.kind === "same" && line.text.trim()) {
      if (open) open.after = line.old;
      open = undefined;
      before = line.old;
    }
  }
  return edits;
}

const wordsOf = (lines: DiffLine[]): string => lines.map(({ text }) => text.trim()).join("\n");

/** `lines` are the fix's own diff of the file. A file with no `places` had no code changed. */
export function bugIn(path: string, lines: DiffLine[]): BugFile {
  const file: BugFile = { path, places: [], comments: [] };
  for (const { lines: edited, before, after } of editsIn(lines)) {
    const [removed, added] = (["removed", "added"] as const).map((side) => {
      const run = edited.filter(({ kind }) => kind === side);
      const comments = commentsIn(run, commentMarkOf(path) ?? "//");
      file.comments.push(...comments.flatMap((line) => line.new ?? []));
      return run.filter((line) =>
        line.text.trim() && !comments.includes(line) && !IMPORT.test(line.text)
      );
    });
    if (wordsOf(removed) === wordsOf(added)) continue;
    // Where code was only missing, the lines on either side are all that the file has to quote.
    const first = removed[0]?.old ?? before ?? after ?? 1;
    file.places.push({ first, last: removed.at(-1)?.old ?? after ?? first, before: before ?? 0 });
  }
  return file;
}
