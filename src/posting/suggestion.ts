// A suggestion is committed with one click, so there is one only where nothing has to be guessed.
import type { ListedFinding } from "../rules/review/findings.ts";
import type { Anchor } from "./pull_diff.ts";

const MOST_CHARACTERS = 4000;

const indentOf = (line: string): string => line.slice(0, line.length - line.trimStart().length);
const trimmedLines = (code: string): string => code.split("\n").map((one) => one.trim()).join("\n");

/** The lines that replace the anchor's, or null. */
export function suggestionFor(finding: ListedFinding, anchor: Anchor): string | null {
  const { replacement, status, found, quote } = finding;
  if (!replacement || replacement.length > MOST_CHARACTERS || status === "disputed") return null;
  if (found.evidence !== "verified" || anchor.side !== "RIGHT") return null;
  const present = anchor.lines.map(({ text }) => text).join("\n");
  // A suggestion's lines would end otherwise than the rest of a file with Windows line ends.
  if (trimmedLines(present) !== trimmedLines(quote) || present.includes("\r")) return null;
  // Models drop the first line's indentation. With more lines, nobody can say what else they dropped.
  const lacking = indentOf(replacement) ? "" : indentOf(present);
  if (lacking && replacement.includes("\n")) return null;
  return lacking + replacement === present ? null : lacking + replacement;
}
