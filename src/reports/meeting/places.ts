// Where a finding is in its repository, and how a service can know it again in a later review.
import { resolve } from "node:path";
import { sha256 } from "../../host/hash.ts";
import { MARKER } from "../../contract/secret_marks.ts";
import { fold } from "../../rules/core/quotes.ts";
import type { WorkspaceFacts } from "../../rules/core/workspace.ts";
import type { CodeQuote } from "../../rules/review/events.ts";
import type { ListedFinding } from "../../rules/review/findings.ts";
import { relativePath } from "../../workspace/paths.ts";

export const repositoryRoot = ({ path, subfolder }: WorkspaceFacts): string =>
  subfolder ? resolve(path, ...subfolder.split("/").map(() => "..")) : path;

export const pathFromRoot = (workspace: WorkspaceFacts, file: string): string =>
  relativePath(repositoryRoot(workspace), resolve(workspace.path, file)).toWellFormed();

/** The quoted lines as the file has them, where known: other models may quote more or less of each. */
export function sourceLines({ found: { line, lastLine, excerpt }, quote }: CodeQuote): string[] {
  if (line === null || !excerpt) return [quote];
  const lines = excerpt.text.split("\n")
    .slice(line - excerpt.firstLine, (lastLine ?? line) - excerpt.firstLine + 1);
  return lines.length ? lines : [quote];
}

/** A secret's marker is left out, as each machine gives the same secret another. */
export const comparableCode = (code: string): string => fold(code.replace(MARKER, ""));

export interface LocatedFinding {
  finding: ListedFinding;
  /** From the repository's root. */
  file: string;
  /** It outlasts a change of wording, severity or line number. */
  fingerprint: string;
}

export function located(workspace: WorkspaceFacts, findings: ListedFinding[]): LocatedFinding[] {
  const placed = findings.map((finding) => {
    const file = pathFromRoot(workspace, finding.file);
    const code = comparableCode(sourceLines(finding)[0]);
    return { finding, file, hash: sha256(`${file}\n${code}`).slice(0, 16) };
  });
  // Findings on lines that read alike are numbered down the file, or a service would merge them.
  const alike = Map.groupBy(
    placed.toSorted((a, b) => (a.finding.found.line ?? 0) - (b.finding.found.line ?? 0)),
    ({ hash }) => hash,
  );
  const numbers = new Map(
    [...alike.values()].flatMap((group) => group.map((one, at) => [one, at + 1] as const)),
  );
  return placed.map((one) => (
    { finding: one.finding, file: one.file, fingerprint: `${one.hash}:${numbers.get(one)}` }
  ));
}
