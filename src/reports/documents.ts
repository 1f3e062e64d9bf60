// The documents behind a result, as exports name them.
import { oneLine } from "../lib/text.ts";
import type { ShownDocument } from "../rules/core/document.ts";
import type { Proceeding } from "../rules/procedures.ts";
import { lists, type Outcome, type ReportSection, type WholeReport } from "./report.ts";

function extentOf({ problem, characters, shownCharacters, mainText }: ShownDocument): string[] {
  if (problem) return ["not read"];
  return [...mainText ? ["main text"] : [], ...shownCharacters < characters ? ["in part"] : []];
}

function documentLine(document: ShownDocument): string {
  const { name, source, entry } = document;
  const notes = [
    source && `from ${source.url}`,
    source?.redirectedTo && `redirected to ${source.redirectedTo}`,
    source && `fetched ${source.fetchedAt.slice(0, 10)}`,
    entry && `attached to ${entry}`,
    ...extentOf(document),
  ].filter(Boolean);
  return oneLine(notes.length ? `${name} (${notes.join(", ")})` : name);
}

export const documentsSection = (documents: ShownDocument[]): ReportSection[] =>
  lists({ documents: documents.map(documentLine) });

/** Each session names only the documents that it had. */
export function withDocuments(report: WholeReport, state: Proceeding): WholeReport {
  const sessions = state.procedure === "meeting" ? state.earlier : [];
  const named = <Each extends Outcome>(outcome: Each, documents: ShownDocument[]): Each => ({
    ...outcome,
    sections: [...outcome.sections, ...documentsSection(documents)],
  });
  const earlier = report.earlier.map((outcome, at) => named(outcome, sessions[at].documents));
  return { ...named(report, state.documents), earlier };
}

export const documentsAsJson = ({ documents }: Pick<Proceeding, "documents">) =>
  documents.map(({ name, source, entry, characters, shownCharacters, problem, warnings }) => (
    { name, ...source, entry, characters, shownCharacters, problem, warnings }
  ));
