// Where in a diff a finding's quote stands.
import type { CodeQuote } from "../../src/rules/review/events.ts";
import { type DiffFile, type Range, visibleCode } from "../diff/diff.ts";

/** An excerpt cuts long lines short. */
const COMPARED = 60;

const startOf = (text: string): string => text.trim().slice(0, COMPARED);

/** The lines that a quote covers, as its file numbers them. Null if it was not found. */
export function quotedLines({ found, quote }: CodeQuote): { first: number; last: number } | null {
  if (found.evidence === "not-found" || found.line === null) return null;
  const last = found.lastLine ?? found.line + quote.trim().split("\n").length - 1;
  return { first: found.line, last };
}

/** Null if the diff lacks its first line, or has other code there, as after a later change. */
export function rangeIn({ lines }: DiffFile, code: CodeQuote): Range | null {
  const quoted = quotedLines(code);
  if (!quoted) return null;
  const { deleted, excerpt } = code.found;
  const side = deleted ? "old" : "new";
  const from = lines.findIndex((line) => line[side] === quoted.first);
  if (from < 0) return null;
  const then = excerpt?.text.split("\n")[quoted.first - excerpt.firstLine];
  if (then !== undefined && startOf(visibleCode(then)) !== startOf(lines[from].text)) return null;
  const last = lines.findLastIndex((line) => (line[side] ?? Infinity) <= quoted.last);
  return { from, to: last + 1 };
}
