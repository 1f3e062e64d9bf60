import { plural } from "../lib/format.ts";
import type { DocumentFacts } from "../rules/core/document.ts";

/** Such as "an image of 800 × 600 pixels". `text` says how much text the document has. */
export function describeContent(
  { images = [], imageOnly }: Pick<DocumentFacts, "images" | "imageOnly">,
  text: string,
): string {
  if (!images.length) return text;
  const [{ page, width, height }] = images;
  if (page) return `${imageOnly ? "" : `${text}, `}${plural(images.length, "scanned page")}`;
  return images.length > 1
    ? `an image, in ${images.length} pieces`
    : `an image of ${width} × ${height} pixels`;
}
