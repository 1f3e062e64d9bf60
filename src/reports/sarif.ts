// A review's findings as SARIF 2.1.0, for code scanning services and editors.
import { pathToFileURL } from "node:url";
import { sha256 } from "../host/hash.ts";
import { withoutMiddle } from "../lib/text.ts";
import { fold } from "../rules/core/quotes.ts";
import { Severity, type WorkspaceFacts } from "../rules/core/workspace.ts";
import type { Meeting } from "../rules/meeting/state.ts";
import { answerText, verdictOf } from "../rules/meeting/verdict.ts";
import { finderNames, findingsOf, type ListedFinding } from "../rules/review/findings.ts";
import { unexaminedOf } from "../rules/review/report.ts";
import { findingLines, setAsideLines, standingWords } from "./meeting/findings.ts";
import { located, repositoryRoot } from "./meeting/places.ts";
import { documentsAsJson } from "./documents.ts";

/** The folder that paths start from, and its name in the log. */
interface Base {
  id: string;
  path: string;
}

const HELP = "Models made this finding, and Moot looked for the code that they quoted. " +
  "That the code exists does not show that the finding is right: read it before you act. " +
  "`moot export ID` gives the reasoning and any dissent.";

/** `score` falls within the band to which GitHub gives the same name. */
const SEVERITIES: Record<Severity, { level: string; score?: string }> = {
  critical: { level: "error", score: "9.5" },
  high: { level: "error", score: "8.0" },
  medium: { level: "warning", score: "5.5" },
  low: { level: "note", score: "2.0" },
  note: { level: "note" },
};

const OUTPUT_CHARACTERS = 2000;

const kindOf = ({ playbook }: Meeting): string => playbook ?? "review";

/** Square brackets in a message would make a link. */
const message = (text: string): { text: string } => ({ text: text.replace(/[[\]]/g, "\\$&") });

/** GitHub reads every path from the repository's root, whatever base the log names. */
function baseOf(workspace: WorkspaceFacts): Base {
  return { id: workspace.subfolder ? "REPOSITORY" : "WORKSPACE", path: repositoryRoot(workspace) };
}

export function toSarif(meeting: Meeting, workspace: WorkspaceFacts): object {
  const base = baseOf(workspace);
  const kind = kindOf(meeting);
  const list = findingsOf(meeting);
  const { findings } = list;
  const verdict = verdictOf(meeting);
  const caveats = [
    ...verdict.gaps,
    ...verdict.labels,
    ...verdict.dissent.map(({ text }) => `Disputed: ${text}`),
    ...[...unexaminedOf(meeting), ...verdict.unread].map((what) => `Not examined: ${what}`),
    ...setAsideLines(list).map((line) => `Set aside: ${line}`),
  ];
  const run = {
    tool: { driver: { name: "Moot", rules: Severity.options.map((one) => ruleOf(kind, one)) } },
    // On GitHub an upload replaces the last whose id is the same up to the final slash.
    automationDetails: {
      id: ["moot", kind, workspace.subfolder, meeting.id].filter(Boolean).join("/"),
    },
    invocations: [{
      executionSuccessful: verdict.code !== "incomplete",
      toolExecutionNotifications: caveats.map((text) => ({
        level: "note",
        message: message(text),
      })),
    }],
    originalUriBaseIds: { [base.id]: { uri: pathToFileURL(`${base.path}/`).href } },
    ...workspace.head && workspace.origin && URL.canParse(workspace.origin) && {
      versionControlProvenance: [{
        repositoryUri: new URL(workspace.origin).href,
        revisionId: workspace.head,
        branch: workspace.branch ?? undefined,
      }],
    },
    // In SARIF an empty list means "looked, and found nothing", which only a report can say.
    results: findings.length || meeting.review && answerText(meeting) !== null
      ? resultsOf(meeting, workspace, findings)
      : undefined,
    properties: {
      verdict: verdict.code,
      digest: meeting.digest,
      commit: workspace.head,
      uncommittedWork: workspace.dirty,
      documents: documentsAsJson(meeting),
    },
  };
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [run],
  };
}

function ruleOf(kind: string, severity: Severity): object {
  const { level, score } = SEVERITIES[severity];
  return {
    id: `${kind}/${severity}`,
    shortDescription: { text: `Moot ${kind}: a finding of ${severity} severity` },
    fullDescription: {
      text: `A finding of ${severity} severity, from a council of models that Moot convened.`,
    },
    help: { text: HELP },
    defaultConfiguration: { level },
    ...kind === "security" && score &&
      { properties: { "tags": ["security"], "security-severity": score } },
  };
}

function caveatOf({ found }: ListedFinding): string {
  if (found.deleted) return ` (The change deleted the quoted code, from line ${found.line}.)`;
  return found.evidence === "not-found" ? " (Unverified: the quoted code was not found.)" : "";
}

function resultsOf(
  meeting: Meeting,
  workspace: WorkspaceFacts,
  findings: ListedFinding[],
): object[] {
  const base = baseOf(workspace);
  return located(workspace, findings).map((one) => ({
    ...resultOf(meeting, base, one.file, one.finding),
    partialFingerprints: {
      // The only one that GitHub uses to know an alert again.
      "primaryLocationLineHash": one.fingerprint,
      "quote/v1": sha256(`${one.file}\n${fold(one.finding.quote)}`),
    },
  }));
}

function resultOf(meeting: Meeting, base: Base, file: string, finding: ListedFinding): object {
  const { id, title, severity, status, quote, found, why, fix, since, proof } = finding;
  const artifactLocation = {
    uri: file.split("/").map(encodeURIComponent).join("/") || ".",
    uriBaseId: base.id,
  };
  // A snippet is given only for code that is still in the file. A deleted line points at its neighbour.
  const startLine = found.deleted ? found.deleted.nearLine : found.line;
  const regions = startLine !== null && {
    region: { startLine },
    ...found.excerpt && !found.deleted && {
      contextRegion: {
        startLine: found.excerpt.firstLine,
        endLine: found.excerpt.firstLine + found.excerpt.text.split("\n").length - 1,
        snippet: { text: found.excerpt.text },
      },
    },
  };
  const text = [
    `${title}${caveatOf(finding)}`,
    `${id}: ${standingWords(finding)}`,
    ...findingLines(meeting, finding),
    proof?.output && withoutMiddle(proof.output.trimEnd(), OUTPUT_CHARACTERS),
    `Quoted: ${quote}`,
  ].filter(Boolean).join("\n");
  return {
    ruleId: `${kindOf(meeting)}/${severity}`,
    level: SEVERITIES[severity].level,
    message: message(text),
    ...since && { baselineState: since === "new" ? "new" : "unchanged" },
    locations: [{ physicalLocation: { artifactLocation, ...regions } }],
    properties: {
      severity,
      evidence: found.evidence,
      quote,
      claimedLine: finding.line,
      deleted: !!found.deleted,
      id,
      status,
      why,
      fix,
      foundBy: finderNames(meeting, finding),
      ...since && { since },
    },
  };
}
