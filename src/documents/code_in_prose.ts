// Tells a document's code from its prose, since only prose may be quoted without its marks.
import type { Span } from "../rules/core/quotes.ts";

/** Any other extension is taken for source, settings or data. */
const PROSE_NAME =
  /(^|\/)[^./]*$|\.(md|markdown|mdx|txt|text|rst|adoc|org|pdf|rtf|do[ct][xm]?|xls[xmb]?|pp[ts][xm]?|od[tsp]|x?html?|mht(ml)?|eml|msg|epub|ipynb|csv|tsv|srt|vtt|\d+)$/i;
/** A call, an assignment, a variable of the shell's or a brace that ends the line. */
const CODE_SIGNS = /\w\((?!e?s\))|\s[-+*:=!]?=\s|\$[A-Z_{(]|[{}];?\s*$/;
const INLINE_CODE = /`([^`\n]+)`/g;
const FENCE = /^\s*(`{3,}|~{3,})[^`]*$/;
const DIFF_START = /^(diff --git |@@ -\d)/;

export const isProseName = (name: string): boolean => PROSE_NAME.test(name);

/** Give it a document's lines in order. It says of each whether it is in a fence or a diff. */
export function codeBlockTracker(): (line: string) => boolean {
  let fence: string | null = null;
  let inDiff = false;
  return (line) => {
    inDiff = DIFF_START.test(line) || (inDiff && /^[-+ \\]/.test(line));
    const marks = inDiff ? undefined : FENCE.exec(line)?.[1];
    if (marks && !fence) fence = marks;
    else if (fence && marks?.startsWith(fence)) fence = null;
    return inDiff || fence !== null;
  };
}

const single = (text: string): string => text.replace(/\s+/g, " ").trim();

/** Whether a quote that matched `span` of these lines only after folding left their code as it is. */
export function keepsCode(lines: string, span: Span, quote: string): boolean {
  const wording = single(quote.replaceAll("`", ""));
  const covered = (start: number, end: number) =>
    single(lines.slice(Math.max(start, span.start), Math.min(end, span.end)));
  const inline = [...lines.matchAll(INLINE_CODE)]
    .map(({ index, 1: code }) => covered(index + 1, index + 1 + code.length));
  const outside = lines.replace(INLINE_CODE, (code) => " ".repeat(code.length))
    .slice(span.start, span.end);
  return inline.every((code) => wording.includes(code)) &&
    !outside.split("\n").some((line) => CODE_SIGNS.test(line));
}
