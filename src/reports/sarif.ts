// A review's findings as SARIF 2.1.0, for code scanning services and editors.
import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { fold } from "../rules/core/quotes.ts";
import { Severity } from "../rules/core/workspace.ts";
import type { Finding } from "../rules/meeting/events.ts";
import { draftOf, type Meeting } from "../rules/meeting/state.ts";
import { verdictOf } from "../rules/meeting/verdict.ts";
import { relativePath } from "../workspace/paths.ts";

const ROOT = "WORKSPACE";

/** `score` falls within the band to which GitHub gives the same name. */
const SEVERITIES: Record<Severity, { level: string; score?: string }> = {
  critical: { level: "error", score: "9.5" },
  high: { level: "error", score: "8.0" },
  medium: { level: "warning", score: "5.5" },
  low: { level: "note", score: "2.0" },
  note: { level: "note" },
};

/** Square brackets in a message would make a link. */
const message = (text: string): { text: string } => ({ text: text.replace(/[[\]]/g, "\\$&") });

export function toSarif(meeting: Meeting): object {
  const { workspace } = meeting;
  const kind = meeting.playbook ?? "review";
  const draft = draftOf(meeting);
  const verdict = verdictOf(meeting);
  const caveats = [
    ...verdict.gaps,
    ...verdict.labels,
    ...verdict.dissent.map(({ text }) => `Disputed: ${text}`),
    ...[...draft?.unexamined ?? [], ...verdict.unread].map((what) => `Not examined: ${what}`),
  ];
  const run = {
    tool: { driver: { name: "Moot", rules: Severity.options.map((one) => ruleOf(kind, one)) } },
    automationDetails: { id: `moot/${kind}/${meeting.id}` },
    invocations: [{
      executionSuccessful: verdict.code !== "incomplete",
      toolExecutionNotifications: caveats.map((text) => ({
        level: "note",
        message: message(text),
      })),
    }],
    ...workspace &&
      { originalUriBaseIds: { [ROOT]: { uri: pathToFileURL(`${workspace.path}/`).href } } },
    ...workspace?.head && workspace.origin && URL.canParse(workspace.origin) && {
      versionControlProvenance: [{
        repositoryUri: new URL(workspace.origin).href,
        revisionId: workspace.head,
        branch: workspace.branch ?? undefined,
      }],
    },
    // In SARIF an empty list means "looked, and found nothing", which only a review's draft can say.
    results: draft && (meeting.review || draft.findings.length)
      ? draft.findings.map((finding) => resultOf(kind, workspace?.path ?? "/", finding))
      : undefined,
    properties: {
      verdict: verdict.code,
      digest: meeting.digest,
      commit: workspace?.head,
      uncommittedWork: workspace?.dirty,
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
    defaultConfiguration: { level },
    ...kind === "security" && score &&
      { properties: { "tags": ["security"], "security-severity": score } },
  };
}

function caveatOf({ found }: Finding): string {
  if (found.deleted) return ` (The change deleted the quoted code, from line ${found.line}.)`;
  return found.evidence === "not-found" ? " (Unverified: the quoted code was not found.)" : "";
}

function resultOf(kind: string, root: string, finding: Finding): object {
  const { title, severity, quote, found } = finding;
  const file = relativePath(root, resolve(root, finding.file)).toWellFormed();
  const artifactLocation = {
    uri: file.split("/").map(encodeURIComponent).join("/") || ".",
    uriBaseId: ROOT,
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
  return {
    ruleId: `${kind}/${severity}`,
    level: SEVERITIES[severity].level,
    message: message(`${title}${caveatOf(finding)}\nQuoted: ${quote}`),
    locations: [{ physicalLocation: { artifactLocation, ...regions } }],
    partialFingerprints: {
      "quote/v1": createHash("sha256").update(`${file}\n${fold(quote)}`).digest("hex"),
    },
    properties: {
      severity,
      evidence: found.evidence,
      quote,
      claimedLine: finding.line,
      deleted: !!found.deleted,
    },
  };
}
