// What the record shows of who saw the pictures.
import { missedImages, seenByNobody } from "./images.ts";
import type { BaseProceeding } from "./proceeding.ts";

export const unseenLines = ({ seats, documents, imagesSeen }: BaseProceeding): string[] =>
  seats.flatMap(({ id, name }) => missedImages(name, documents, imagesSeen[id] ?? {}));

/** Why a verdict of these seats cannot stand. */
export function unseenByAll({ documents, imagesSeen }: BaseProceeding, seats: string[]): string[] {
  // To remove a picture does not make it seen.
  const attached = documents.map((document) => ({ ...document, problem: null }));
  return seenByNobody(attached, seats.map((seat) => imagesSeen[seat] ?? {}))
    .map(({ name, images = [] }) => `No member saw ${images.length > 1 ? "all of " : ""}${name}.`);
}
