import {
  type DocumentSet,
  openDocumentSet,
  type PassageChoice,
} from "../documents/document_set.ts";
import type { DocumentBudget } from "../prompts/materials.ts";
import { answerOf } from "../rules/core/batch.ts";
import type { SharedEvent } from "../rules/core/events.ts";
import { imagesFor, type Pictured, tokensOfImages } from "../rules/core/images.ts";
import type { BaseProceeding } from "../rules/core/proceeding.ts";
import type { Seat } from "../rules/core/seat.ts";
import { addSizes, NO_TEXT, proseOf, type TextSize, tokensFor } from "../rules/core/text_size.ts";
import type { Store } from "../store/store.ts";

/** What these take of a seat's prompt, once they are cut to the budget. */
export function documentTokens(
  documents: (Pictured & { characters: number; size?: TextSize })[],
  budget: DocumentBudget,
): (seat: Seat) => number {
  const total = documents.map(({ characters, size }) => size ?? proseOf(characters))
    .reduce(addSizes, NO_TEXT);
  const shown = Math.min(1, budget.tokens / budget.count(total));
  return (seat) => shown * tokensFor(seat, total) + tokensOfImages(imagesFor(seat, documents));
}

/** Whether, since the layout, a document has come, or a seat has a new size or counts more tokens. */
export function needsNewLayout(state: BaseProceeding, laidOutFor: BaseProceeding): boolean {
  if (state.documents.length !== laidOutFor.documents.length) return true;
  const sendsDocuments = state.batch !== null && state.documents.length > 0;
  return state.seats.some(({ contextTokens, countFactor = 1 }, position) => {
    const then = laidOutFor.seats.at(position);
    return contextTokens !== then?.contextTokens ||
      sendsDocuments && countFactor > (then.countFactor ?? 1);
  });
}

/**
 * What members are shown in this run, and the event that says so if the record does not yet.
 * `anyHeard`: a member's words from an earlier step count towards this verdict.
 */
export async function layOutDocuments(
  store: Store,
  { id, documents, batch }: BaseProceeding,
  { anyHeard, ...choice }: PassageChoice & { anyHeard: boolean },
): Promise<{ documentSet: DocumentSet; opening: SharedEvent[] }> {
  const documentSet = await openDocumentSet(store.folder(id), documents, choice);
  // An answer that was given on part of a document still counts, so the record keeps the least.
  const answered = anyHeard || batch?.slots.some(answerOf);
  const shown = documentSet.shown.map((document, position) => {
    const before = answered ? documents[position].shownCharacters : Infinity;
    return { ...document, shownCharacters: Math.min(document.shownCharacters, before) };
  });
  const changed = JSON.stringify(shown) !== JSON.stringify(documents);
  return {
    documentSet,
    opening: changed ? [{ type: "documents-shown", documents: shown }] : [],
  };
}
