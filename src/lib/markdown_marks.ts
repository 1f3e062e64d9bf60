// Markdown as it reads, for places that show or search it without rendering it.

const CODE = /`([^`\n]{1,500})`/;
/** Not within a word or a sum, and not `__name__`. */
const EMPHASIS =
  /(?<![A-Za-z\d*_])(?<mark>\*{1,3}|~~|_(?!_)|__(?!\w+__))(?=[^\s*])([^\n]{1,500}?)(?<=[^\s*])\k<mark>(?![A-Za-z\d*_])/;
const MARKED = new RegExp(`${CODE.source}|${EMPHASIS.source}`, "g");
const LINK = /\[([^[\]\n]{1,300})\]\(([^()\s]{1,2000})\)/g;

export const LINE_BREAK_TAG = /<br ?\/?>/i;

export const withoutEmphasis = (text: string): string =>
  text.replace(
    MARKED,
    (_, code?: string, _mark?: string, words = "") => code ?? withoutEmphasis(words),
  );

/** Links' addresses go last, so that they part no sentence. */
export function asRead(text: string): string {
  const addresses: string[] = [];
  const unlinked = text.replace(LINK, (_, words, address) => addresses.push(address) && words);
  return [withoutEmphasis(unlinked), ...addresses].join(" ");
}

/** A quote may begin or end within bold text, and so hold only one of its marks. */
export const quoteAsRead = (quote: string): string =>
  withoutEmphasis(quote.replace(LINK, "$1")).replace(
    /(?<![\w(*])\*\*(?=\p{Lu})|(?<=[^\s*])\*\*(?![\w*])/gu,
    "",
  );
