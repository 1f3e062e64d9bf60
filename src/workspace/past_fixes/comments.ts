// Which lines of a source file hold only a comment. It goes by the look of lines, and parses nothing.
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

/** Undefined for a file that is not source code of a known kind. */
export const commentMarkOf = (path: string): string | undefined =>
  COMMENT_MARKS.get(/\.(\w+)$/.exec(path)?.[1].toLowerCase() ?? "");

const TRIPLE_QUOTES = /"""|'''/g;

/** A comment or string of several lines that starts on this line, and the mark that ends it. */
function blockOpenedBy(path: string, text: string, previous: string) {
  if (path.endsWith(".py")) {
    const [end] = text.match(TRIPLE_QUOTES) ?? [];
    const isComment = /^r?["']{3}/.test(text) && /^$|:$/.test(previous);
    return end ? { end, isComment, rest: text.slice(text.indexOf(end) + end.length) } : null;
  }
  const opens = commentMarkOf(path) === "//" && text.startsWith("/*");
  return opens ? { end: "*/", isComment: true, rest: text.slice(2) } : null;
}

/** Each comment or docstring among a whole file's lines. */
export function commentsIn(path: string, lines: DiffLine[]): DiffLine[][] {
  const mark = commentMarkOf(path) ?? "//";
  const comments: DiffLine[][] = [];
  let previous = "";
  for (let at = 0; at < lines.length; at++) {
    const text = lines[at].text.trim();
    if (text.startsWith(mark)) {
      if (!DIRECTIVE.test(text)) comments.push([lines[at]]);
      continue;
    }
    const block = blockOpenedBy(path, text, previous);
    previous = text || previous;
    if (!block) continue;
    const start = at;
    let { rest } = block;
    while (!rest.includes(block.end) && at + 1 < lines.length) rest = lines[++at].text.trim();
    if (block.isComment && rest.endsWith(block.end)) comments.push(lines.slice(start, at + 1));
  }
  return comments;
}
