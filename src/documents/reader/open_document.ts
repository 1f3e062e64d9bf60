import { flattened, section } from "./reading.ts";
import {
  edited,
  elements,
  insertion,
  raising,
  shownText,
  slideMark,
  type XmlElement,
  xmlText,
} from "./xml.ts";

const ANNOTATIONS = ["office:annotation", "officeooo:annotation"];
const MARGINS = ["", "-left", "-first"].flatMap((on) => [`style:header${on}`, `style:footer${on}`]);

const authorOf = ({ content }: XmlElement): string =>
  xmlText(elements(content, "dc:creator")[0]?.content ?? "");

/** Amends a text's or presentation's XML for anydoc, and returns the text that it leaves out. */
export function prepareOpenDocument(files: Map<string, string>): string {
  const content = files.get("content.xml") ?? "";
  files.set("content.xml", amend(content));
  const margins = elements(files.get("styles.xml"), ...MARGINS).map(shownText);
  const comments = elements(content, ...ANNOTATIONS).map((comment) =>
    [authorOf(comment), shownText(comment)].filter(Boolean).join(": ")
  );
  const deletions = elements(content, "text:deletion").filter(shownText).map((deletion) =>
    `Deleted by ${authorOf(deletion)}: ${flattened(shownText(deletion))}`
  );
  return section("Page headers and footers", margins) + section("Comments", comments) +
    section("Tracked changes, shown above as if accepted", deletions);
}

/** One pass is enough, as styles are declared before the body that uses them. */
function amend(content: string): string {
  const raisedStyles = new Set<string | undefined>();
  const hiddenStyles = new Set<string | undefined>();
  let slides = 0;
  const properties = ["style:text-properties", "style:drawing-page-properties"];
  const names = [...properties, ...ANNOTATIONS, "text:span", "draw:page"];
  return edited(content, names, (element) => {
    const { name, attributes, parent, start, end } = element;
    const style = parent?.attributes["style:name"];
    const position = attributes["style:text-position"] ?? "";
    if (style && /^(super|[1-9])/.test(position)) raisedStyles.add(style);
    if (style && attributes["presentation:visibility"] === "hidden") hiddenStyles.add(style);
    // anydoc would run a comment into the sentence that it is about.
    if (ANNOTATIONS.includes(name)) return { start, end, text: "" };
    if (name === "text:span" && raisedStyles.has(attributes["text:style-name"])) {
      return raising(element);
    }
    if (name !== "draw:page") return;
    // anydoc puts a slide's title before its other shapes, so the mark is given a page of its own.
    const mark = slideMark(++slides, hiddenStyles.has(attributes["draw:style-name"]));
    const box = `<draw:text-box><text:p>${mark}</text:p></draw:text-box>`;
    return insertion(start, `<draw:page><draw:frame>${box}</draw:frame></draw:page>`);
  });
}
