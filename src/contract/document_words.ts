import { plural } from "../lib/format.ts";
import type { DocumentFacts, ImageFacts } from "../rules/core/document.ts";

/** Such as "an image of 800 × 600 pixels". */
export function describeImages(images: ImageFacts[]): string {
  const [{ page, width, height }] = images;
  if (page) return plural(images.length, "scanned page");
  return images.length > 1
    ? `an image, in ${images.length} pieces`
    : `an image of ${width} × ${height} pixels`;
}

/** `text` says how much text the document has. */
export function describeContent({ images, imageOnly }: DocumentFacts, text: string): string {
  if (!images) return text;
  return imageOnly ? describeImages(images) : `${text}, ${describeImages(images)}`;
}
