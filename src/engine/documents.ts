import { type DocumentSet, openDocumentSet } from "../documents/document_set.ts";
import type { DocumentFacts, ShownDocument } from "../rules/core/document.ts";
import type { SharedEvent } from "../rules/core/events.ts";
import type { BaseProceeding } from "../rules/core/proceeding.ts";
import type { Store } from "../store/store.ts";

/** As a proceeding's first event lists them. Its first run records any that are shown in part. */
export const asShownWhole = (documents: DocumentFacts[]): ShownDocument[] =>
  documents.map((facts) => ({ ...facts, shownCharacters: facts.characters }));

/** What members are shown in this run, and the event that says so if the record does not yet. */
export async function layOutDocuments(
  store: Store,
  { id, documents }: BaseProceeding,
  query: string,
  budgetTokens: number,
): Promise<{ documentSet: DocumentSet; opening: SharedEvent[] }> {
  const documentSet = await openDocumentSet(store.folder(id), documents, { query, budgetTokens });
  const changed = JSON.stringify(documentSet.shown) !== JSON.stringify(documents);
  return {
    documentSet,
    opening: changed ? [{ type: "documents-shown", documents: documentSet.shown }] : [],
  };
}
