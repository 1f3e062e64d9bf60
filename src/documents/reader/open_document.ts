import { withFormValues } from "./open_document_forms.ts";
import { flattened, section } from "./reading.ts";
import { inherited, type Script, styleFormat, type Styles } from "./run_format.ts";
import { symbolFont } from "./symbols.ts";
import {
  edited,
  elements,
  insertion,
  replacement,
  shownText,
  slideMark,
  withNestedFormats,
  type XmlElement,
  xmlText,
} from "./xml.ts";

const ANNOTATIONS = ["office:annotation", "officeooo:annotation"];
/** These take no formatting from the text that they are anchored in. */
const STANDS_APART = /^(draw:|office(ooo)?:annotation$|text:note$)/;
const MARGINS = ["", "-left", "-first"].flatMap((on) => [`style:header${on}`, `style:footer${on}`]);

const authorOf = ({ content }: XmlElement): string =>
  xmlText(elements(content, "dc:creator")[0]?.content ?? "");

/** Amends a text's or presentation's XML for anydoc, and returns the text that it leaves out. */
export function prepareOpenDocument(files: Map<string, string>): string {
  amendOpenDocumentSigns(files);
  const content = withFormValues(files.get("content.xml") ?? "");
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

const scriptAt = (position: string): Script =>
  /^(super|[1-9])/.test(position) ? "super" : /^(sub|-)/.test(position) ? "sub" : "none";

function addStyles(styles: Styles, part: string): void {
  // They are declared before the body, which would be slow to parse.
  const [head] = part.split("<office:body", 1);
  const families = new Map(
    elements(head, "style:font-face")
      .map(({ attributes }) => [attributes["style:name"], attributes["svg:font-family"]]),
  );
  for (const { attributes, content } of elements(head, "style:style")) {
    const text = elements(content, "style:text-properties")[0]?.attributes ?? {};
    const { "style:text-position": position, "text:display": display } = text;
    styles.set(attributes["style:name"], {
      basedOn: attributes["style:parent-style-name"],
      font: families.get(text["style:font-name"]) ?? text["fo:font-family"],
      script: position ? scriptAt(position) : undefined,
      hidden: display ? display === "none" : undefined,
    });
  }
}

/** Makes text what its formatting shows. True if that changes the body. */
export function amendOpenDocumentSigns(files: Map<string, string>): boolean {
  const styles: Styles = new Map();
  const before = files.get("content.xml");
  for (const name of ["styles.xml", "content.xml"]) {
    const part = files.get(name);
    if (!part) continue;
    addStyles(styles, part);
    const matters = [...styles.values()]
      .some(({ font, script = "none", hidden }) => symbolFont(font) || script !== "none" || hidden);
    if (!matters) continue;
    const amended = withNestedFormats(part, (element, attributes, outer) => {
      if (STANDS_APART.test(element)) return {};
      const style = attributes["text:style-name"] ?? attributes["table:style-name"];
      return inherited(outer, styleFormat(styles, style));
    });
    files.set(name, amended);
  }
  return files.get("content.xml") !== before;
}

/** One pass is enough, as styles are declared before the body that uses them. */
function amend(content: string): string {
  const hiddenStyles = new Set<string | undefined>();
  let slides = 0;
  const names = ["style:drawing-page-properties", ...ANNOTATIONS, "draw:page"];
  return edited(content, names, (element) => {
    const { name, attributes, parent, start } = element;
    const style = parent?.attributes["style:name"];
    if (style && attributes["presentation:visibility"] === "hidden") hiddenStyles.add(style);
    // anydoc would run a comment into the sentence that it is about.
    if (ANNOTATIONS.includes(name)) return replacement(element, "");
    if (name !== "draw:page") return;
    // anydoc puts a slide's title before its other shapes, so the mark is given a page of its own.
    const mark = slideMark(++slides, hiddenStyles.has(attributes["draw:style-name"]));
    const box = `<draw:text-box><text:p>${mark}</text:p></draw:text-box>`;
    return insertion(start, `<draw:page><draw:frame>${box}</draw:frame></draw:page>`);
  });
}
