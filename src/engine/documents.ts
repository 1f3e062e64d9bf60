import { type DocumentSet, openDocumentSet } from "../documents/document_set.ts";
import type { SharedEvent } from "../rules/core/events.ts";
import type { BaseProceeding } from "../rules/core/proceeding.ts";
import type { Store } from "../store/store.ts";

/** Roughly what these take of each prompt, given the most that they may. */
export const documentTokens = (documents: { characters: number }[], budget: number): number =>
  Math.min(documents.reduce((sum, { characters }) => sum + characters, 0) / 4, budget);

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
