import { openShelf, type Shelf } from "../documents/document_set.ts";
import type { DocumentFacts, ShownDocument } from "../rules/core/document.ts";
import type { SittingEvent } from "../rules/core/events.ts";
import type { Sitting } from "../rules/core/proceeding.ts";
import type { Store } from "../store/store.ts";

/** As a sitting's first event lists them. Its first run records any that are shown in part. */
export const asShownWhole = (documents: DocumentFacts[]): ShownDocument[] =>
  documents.map((facts) => ({ ...facts, shownCharacters: facts.characters }));

/** What members are shown in this run, and the event that says so if the record does not yet. */
export async function layOutDocuments(
  store: Store,
  { id, documents }: Sitting,
  query: string,
  budgetTokens: number,
): Promise<{ shelf: Shelf; opening: SittingEvent[] }> {
  const shelf = await openShelf(store.folder(id), documents, { query, budgetTokens });
  const changed = JSON.stringify(shelf.shown) !== JSON.stringify(documents);
  return { shelf, opening: changed ? [{ type: "documents-shown", documents: shelf.shown }] : [] };
}
