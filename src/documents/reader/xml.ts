// Enough to lift text out of the XML that office programs write.

const NAMED: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

const unescape = (text: string): string =>
  text.replace(
    /&(?:#(x[\da-f]+|\d+)|(\w+));/gi,
    (whole, code, name) => code ? String.fromCodePoint(Number(`0${code}`)) : NAMED[name] ?? whole,
  );

/** Matches whole elements that have content and do not hold one of their own kind. */
export const elementPattern = (name: string): RegExp =>
  new RegExp(`<(${name})(?:\\s[^>]*)?(?<!/)>[^]*?</\\1>`, "g");

export const elements = (xml: string | undefined, name: string): string[] =>
  xml?.match(elementPattern(name)) ?? [];

export const attribute = (element: string, name: string): string =>
  unescape(element.match(new RegExp(`\\s${name}="([^"]*)"`))?.[1] ?? "");

/** Not shown: field instructions, a shape's second rendering and its place, a note's metadata. */
const UNSHOWN = elementPattern(
  "w:instrText|w:delInstrText|mc:Fallback|wp:position[HV]|wp14:sizeRel[HV]|dc:creator|dc:date|" +
    "meta:date-string|meta:creator-initials|loext:sender-initials",
);

export function xmlText(xml: string): string {
  const text = xml.replace(UNSHOWN, "").replace(/\s*\n\s*/g, " ")
    .replace(/<\/(w:p|a:p|text:p|text:h)>/g, "\n")
    .replace(/<(w:p?tab|w:br|a:br|text:(s|tab|line-break))\b[^>]*>/g, " ")
    .replace(/<[^>]*>/g, "");
  return unescape(text).replace(/ +/g, " ").replace(/\s*\n\s*/g, "\n").trim();
}

/** The contents of the files whose names match. */
export const filesLike = (files: Map<string, string>, pattern: RegExp): string[] =>
  [...files].filter(([name]) => pattern.test(name)).map(([, xml]) => xml);

export const slideMark = (number: number, hidden: boolean): string =>
  `[Slide ${number}${hidden ? " (hidden)" : ""}]`;
