// A review's findings in words. The terminal, the exports and a pull request all take these.
import { plural } from "../../lib/format.ts";
import { quoted, quotedUnlessPlain } from "../../lib/text.ts";
import { commandOutcome } from "../../rules/core/command_words.ts";
import { nameOf } from "../../rules/core/proceeding.ts";
import type { Meeting } from "../../rules/meeting/state.ts";
import type { CodeQuote } from "../../rules/review/events.ts";
import { finderNames, type FindingList, type ListedFinding } from "../../rules/review/findings.ts";
import type { GivenRuling } from "../../rules/review/ledger.ts";
import { pathAndLine } from "../../rules/review/path_and_line.ts";
import type { ReportSection } from "../report.ts";
import type { FileCoverage } from "../../rules/review/coverage.ts";

const VERBS = {
  confirm: "confirms",
  refute: "refutes",
  unsure: "is unsure of",
  duplicate: "takes",
};

export const standingWords = ({ severity, status, blocking, since }: ListedFinding): string =>
  [severity, status, blocking && "blocking", since === "open" ? "still open" : since].filter(
    Boolean,
  ).join(", ");

function quoteLine({ quote, found }: CodeQuote): string {
  const state = found.evidence === "not-found"
    ? " (not found in the code)"
    : found.deleted
    ? " (deleted by the change)"
    : "";
  return `Quote${state}: ${quoted(quote)}`;
}

function rulingLine(meeting: Meeting, subject: string, given: GivenRuling): string {
  const { by, finding, ruling, of, reason, evidence, commands = [] } = given;
  const cited = [
    ...evidence.map((each) => `${pathAndLine(each)} (${each.found.evidence})`),
    ...commands.map((each) => `${quoted(each.command)} (${commandOutcome(each)})`),
  ];
  const what = `${finding === subject ? "it" : finding}${
    of ? ` for a duplicate of ${quotedUnlessPlain(of)}` : ""
  }`;
  return `${nameOf(meeting, by)} ${VERBS[ruling]} ${what}${reason ? `: ${quoted(reason)}` : "."}${
    cited.length ? ` Cites ${cited.join(", ")}.` : ""
  }`;
}

function proofLine(meeting: Meeting, proof: NonNullable<ListedFinding["proof"]>): string {
  const outcome = (code: number | null): string =>
    code === null ? "did not finish" : code ? `fails (exit ${code})` : "passes";
  const { command, exitCode, baseExitCode, notRun, notCounted, doubt } = proof;
  const result = notRun
    ? `was not run. ${notRun}`
    : meeting.workspace?.change
    ? `${outcome(exitCode)} with the change, and ${outcome(baseExitCode)} without it.`
    : `${outcome(exitCode)} on this code.`;
  return [`Proof: ${quoted(command)} ${result}`, notCounted && `Not counted: ${notCounted}`, doubt]
    .filter(Boolean).join(" ");
}

/** Who stands behind a finding, and who against it. */
function supportLines(meeting: Meeting, finding: ListedFinding): string[] {
  const { id, foundEarlierBy, blind, duplicates, rulings, answer } = finding;
  const finders = finderNames(meeting, finding).join(", ");
  return [
    `${blind ? "Found blind" : "Raised"} by ${finders}${
      foundEarlierBy ? ", in an earlier review" : ""
    }.`,
    ...duplicates.map((other) =>
      `As ${nameOf(meeting, other.by)} put it in ${other.id}, at ${pathAndLine(other)}: ${
        quoted([other.title, other.why].filter(Boolean).join(". "))
      }`
    ),
    ...rulings.map((ruling) => rulingLine(meeting, id, ruling)),
    ...answer ? [`Its finder answers: ${quoted(answer)}`] : [],
  ];
}

export function findingLines(meeting: Meeting, finding: ListedFinding): string[] {
  const { why, fix, proof } = finding;
  return [
    why && `Why: ${quoted(why)}`,
    fix && `Fix: ${quoted(fix)}`,
    ...supportLines(meeting, finding),
    proof && proofLine(meeting, proof),
  ].filter((line): line is string => !!line);
}

export function findingsSection(meeting: Meeting, { findings }: FindingList): ReportSection[] {
  const parts = findings.map((finding) => ({
    heading: `${finding.id} ${pathAndLine(finding)} (${standingWords(finding)}): ${
      quoted(finding.title)
    }`,
    items: [quoteLine(finding), ...findingLines(meeting, finding)],
    verbatim: finding.proof?.output.trim() ? [finding.proof.output.trimEnd()] : [],
  }));
  return parts.length ? [{ key: "findings", heading: "Findings", parts }] : [];
}

export const setAsideLines = ({ setAside }: FindingList): string[] =>
  setAside.map((finding) =>
    `${finding.id} ${pathAndLine(finding)} (${finding.status}): ${quoted(finding.title)} Reason: ${
      quoted(finding.reason)
    }`
  );

export function coverageLine(coverage: FileCoverage[]): string {
  const read = coverage.filter(({ readBy }) => readBy.length >= 2).length;
  const skipped = coverage.filter((file) => file.skipped).length;
  const carried = coverage.filter((file) => file.carried?.whole).length;
  return `Two or more members read ${read} of ${plural(coverage.length, "changed file")}${
    carried ? `, ${carried} of them in the earlier review` : ""
  }${skipped ? `; ${skipped} skipped` : ""}.`;
}
