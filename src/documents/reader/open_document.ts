import { flattened, raised, section } from "./reading.ts";
import { attribute, elementPattern, elements, slideMark, xmlText } from "./xml.ts";

const ANNOTATION = "office:annotation|officeooo:annotation";

const authorOf = (xml: string): string => xml.match(/<dc:creator>([^<]*)/)?.[1] ?? "";

/** Amends a text's or presentation's XML for anydoc, and returns the text that it leaves out. */
export function prepareOpenDocument(files: Map<string, string>): string {
  const content = files.get("content.xml") ?? "";
  // anydoc would run a comment into the sentence that it is about.
  const body = content.replace(elementPattern(ANNOTATION), "");
  files.set("content.xml", markSlides(raiseSpans(body)));
  const margins = elements(files.get("styles.xml"), "style:(?:header|footer)(?:-left|-first)?");
  const comments = elements(content, ANNOTATION).map((comment) =>
    [xmlText(authorOf(comment)), xmlText(comment)].filter(Boolean).join(": ")
  );
  const deletions = elements(content, "text:deletion").filter(xmlText).map((deletion) =>
    `Deleted by ${xmlText(authorOf(deletion))}: ${flattened(xmlText(deletion))}`
  );
  return section("Page headers and footers", margins.map(xmlText)) + section("Comments", comments) +
    section("Tracked changes, shown above as if accepted", deletions);
}

function raiseSpans(xml: string): string {
  const styles = elements(xml, "style:style")
    .filter((style) => /style:text-position="(super|[1-9])/.test(style))
    .map((style) => attribute(style, "style:name"));
  return xml.replace(
    /(<text:span text:style-name="([^"]*)">)([^<]+)/g,
    (span, start, style, text) => styles.includes(style) ? start + raised(text) : span,
  );
}

function markSlides(xml: string): string {
  const hidden = elements(xml, "style:style")
    .filter((style) => style.includes('presentation:visibility="hidden"'))
    .map((style) => attribute(style, "style:name"));
  let number = 0;
  // anydoc puts a slide's title before its other shapes, so the mark is given a page of its own.
  return xml.replace(/<draw:page\s[^>]*>/g, (page) => {
    const mark = slideMark(++number, hidden.includes(attribute(page, "draw:style-name")));
    const box = `<draw:text-box><text:p>${mark}</text:p></draw:text-box>`;
    return `<draw:page><draw:frame>${box}</draw:frame></draw:page>${page}`;
  });
}
