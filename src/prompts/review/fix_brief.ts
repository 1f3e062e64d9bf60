// The brief of a meeting that fixes a review's findings.
import template from "../../../data/prompts/fix.md" with { type: "text" };
import { oneLine, subjectOf, withoutMiddle } from "../../lib/text.ts";
import type { ListedFinding } from "../../rules/review/findings.ts";
import { reproduces } from "../../rules/review/ledger.ts";
import { pathAndLine } from "../../rules/review/path_and_line.ts";
import { fill, lines } from "../markup.ts";

const MOST_SHOWN = 6000;

/** Indented, so that none of it can pass for the owner's words. */
const part = (label: string, text: string): string =>
  text.trim() &&
  `${label}:\n\n${withoutMiddle(text.trimEnd(), MOST_SHOWN).replace(/^/gm, "    ")}\n`;

function describe(finding: ListedFinding): string {
  const { id, title, severity, status, proof, rulings } = finding;
  return lines(
    `## ${id} (${severity}, ${status}): ${oneLine(title)}\n`,
    part(`At ${pathAndLine(finding)}`, finding.quote),
    part("Why", finding.why),
    part("Suggested fix", finding.fix),
    ...rulings.filter(({ ruling }) => ruling === "refute")
      .map(({ reason }) => part("A reviewer disputed it", reason)),
    ...proof && reproduces(proof)
      ? [
        part("Its proof", proof.command),
        ...proof.files.map(({ path, content }) => part(`The proof's ${oneLine(path)}`, content)),
        part("What the proof printed", proof.output),
      ]
      : [],
  );
}

/** It names the meeting and its commits. */
export const fixTitle = (findings: ListedFinding[]): string =>
  subjectOf(`Fix ${findings.map(({ id, title }) => `${id}: ${title}`).join("; ")}`);

export function fixBrief(findings: ListedFinding[], note?: string): string {
  return [
    fill(template, { ids: findings.map(({ id }) => id).join(", ") }),
    note && `The owner adds: ${note}`,
    ...findings.map(describe),
  ]
    .filter(Boolean).join("\n\n").trim();
}
