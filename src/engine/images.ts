// Pictures in a proceeding: whether it can start with them, and what each call is sent.
import { imagePath } from "../documents/attachments.ts";
import { imageNotes } from "../prompts/image_notes.ts";
import type { Block } from "../prompts/materials.ts";
import type { PromptImage } from "../prompts/prompt.ts";
import type { DocumentFacts } from "../rules/core/document.ts";
import {
  countsOf,
  type ImageCounts,
  imageLimit,
  imagesFor,
  missedImages,
  seenByNobody,
  withImages,
} from "../rules/core/images.ts";
import { advice, Refusal, withEdit } from "../rules/core/refusal.ts";
import type { Seat } from "../rules/core/seat.ts";

const countsFor = (seat: Seat, documents: DocumentFacts[]): ImageCounts =>
  countsOf(documents, imagesFor(seat, documents));

/** Refuses if no seat can be shown a document that is only pictures. */
export function assertSomeoneSees(seats: Seat[], documents: DocumentFacts[]): void {
  const unseen = seenByNobody(documents, seats.map((seat) => countsFor(seat, documents)));
  if (!unseen.length) return;
  const names = unseen.map(({ name }) => name).join(", ");
  const edit = withEdit("NAME --images yes");
  throw new Refusal(
    "invalid",
    seats.some(imageLimit)
      ? `No member has room for all the pictures of ${names}. Attach fewer, or seat a larger model.`
      : advice`No member can see images, so none could read ${names}. Seat one that can or, if one of these can, say so${edit}.`,
  );
}

/** For documents that are no longer kept: refuses if any was only pictures. */
export function refuseRemovedPictures(documents: DocumentFacts[]): void {
  const names = documents.filter(({ imageOnly }) => imageOnly).map(({ name }) => name).join(", ");
  if (!names) return;
  throw new Refusal("invalid", `The pictures of ${names} were removed. Ask anew, and attach them.`);
}

/** For the estimate: who would miss what. */
export const imageWarnings = (seats: Seat[], documents: DocumentFacts[]): string[] =>
  seats.flatMap((seat) =>
    missedImages(seat.name, documents, countsFor(seat, documents), "foreseen")
  );

export interface SeatImages {
  images?: PromptImage[];
  /** Which picture is which, and which the member is not shown. */
  notes: Block[];
  counts?: ImageCounts;
}

export function seatImages(seat: Seat, documents: DocumentFacts[], folder: string): SeatImages {
  if (!withImages(documents).length) return { notes: [] };
  const chosen = imagesFor(seat, documents);
  return {
    images: chosen.map(({ document, at, mediaType, tokens }) => (
      { path: imagePath(folder, document.id, at), mediaType, tokens }
    )),
    notes: [imageNotes(documents, chosen)],
    counts: countsOf(documents, chosen),
  };
}
