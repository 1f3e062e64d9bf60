// Which pictures a member is sent, and what the verdict says of those that it was not.
import { plural } from "../../lib/format.ts";
import type { DocumentFacts, ImageFacts } from "./document.ts";
import { imageTokens } from "./image_tokens.ts";
import type { Seat } from "./seat.ts";

/** Azure's limit on one request. Other vendors allow more, or name theirs in a refusal. */
export const MAX_IMAGES = 50;
/** In base64, this leaves room for text within Gemini's 20 MB. */
const MAX_BYTES = 14_000_000;
const CONTEXT_SHARE = 1 / 2;

export type Pictured = Partial<Pick<DocumentFacts, "id" | "images" | "imageOnly" | "problem">>;

/** How many of each document's pictures a member was sent, by the document's id. */
export type ImageCounts = Record<string, number>;

export interface ChosenImage<Document> extends ImageFacts {
  document: Document;
  /** Its place in the document's `images`. */
  at: number;
  tokens: number;
}

export const imageLimit = ({ type, maxImages = MAX_IMAGES }: Seat): number =>
  type === "hermes" || type === "scripted" ? 0 : maxImages;

export const withImages = <Document extends Pictured>(documents: Document[]) =>
  documents.flatMap((each) => each.images && !each.problem ? { ...each, images: each.images } : []);

/** As many as fit, in order. Documents that are nothing without their pictures come first. */
export function imagesFor<Document extends Pictured>(
  seat: Seat,
  documents: Document[],
): ChosenImage<Document>[] {
  const wanted = withImages(documents)
    .sort((a, b) => Number(!!b.imageOnly) - Number(!!a.imageOnly))
    .flatMap((document) =>
      document.images.map((image, at) => (
        { ...image, document, at, tokens: imageTokens(seat, image) }
      ))
    );
  let bytes = 0;
  let tokens = 0;
  return wanted.slice(0, imageLimit(seat)).filter((image) => {
    bytes += image.bytes;
    tokens += image.tokens;
    return bytes <= MAX_BYTES && tokens <= seat.contextTokens * CONTEXT_SHARE;
  });
}

export const tokensOfImages = (images: { tokens: number }[] = []): number =>
  images.reduce((sum, { tokens }) => sum + tokens, 0);

export function countsOf(
  documents: DocumentFacts[],
  chosen: ChosenImage<DocumentFacts>[],
): ImageCounts {
  return Object.fromEntries(
    withImages(documents).map((
      { id },
    ) => [id, chosen.filter(({ document }) => document.id === id).length]),
  );
}

export const noneOf = (counts: ImageCounts): ImageCounts =>
  Object.fromEntries(Object.keys(counts).map((id) => [id, 0]));

/** The documents that are only pictures, and that none of these members has whole. */
export const seenByNobody = (documents: DocumentFacts[], counts: ImageCounts[]): DocumentFacts[] =>
  withImages(documents).filter(({ id, images, imageOnly }) =>
    imageOnly && !counts.some((count) => count[id] === images.length)
  );

const VERBS = {
  past: { some: "saw only", none: "could not see" },
  foreseen: { some: "has room for only", none: "cannot see" },
};

/** A line for each document of whose pictures this member misses any. */
export function missedImages(
  member: string,
  documents: DocumentFacts[],
  counts: ImageCounts,
  tense: keyof typeof VERBS = "past",
): string[] {
  const { some, none } = VERBS[tense];
  return withImages(documents).filter(({ id, images }) => counts[id] < images.length)
    .map(({ id, name, images }) => {
      const isScan = !!images[0].page;
      const all = `the ${plural(images.length, isScan ? "scanned page" : "piece")} of ${name}`;
      return counts[id]
        ? `${member} ${some} ${counts[id]} of ${all}.`
        : `${member} ${none} ${isScan ? all : name}.`;
    });
}
