import { withFormValues } from "./open_document_forms.ts";
import { flattened, raised, section } from "./reading.ts";
import { namesSymbolFont, shownIn } from "./symbols.ts";
import {
  edited,
  elements,
  insertion,
  replacement,
  retexted,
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

/** Rewrites text in symbol fonts as what it shows. True if there is any. */
export function amendOpenDocumentSigns(files: Map<string, string>): boolean {
  const content = files.get("content.xml") ?? "";
  if (!namesSymbolFont(content)) return false;
  const families = new Map<string | undefined, string | undefined>();
  const fonts = new Map<string | undefined, string | undefined>();
  const names = ["style:font-face", "style:text-properties", "text:span", "text:p"];
  const amended = edited(content, names, (element) => {
    const { name, attributes, parent } = element;
    if (name === "style:font-face") {
      families.set(attributes["style:name"], attributes["svg:font-family"]);
    } else if (name === "style:text-properties") {
      const font = families.get(attributes["style:font-name"]) ?? attributes["fo:font-family"];
      if (parent?.attributes["style:name"]) fonts.set(parent.attributes["style:name"], font);
    } else {
      const font = fonts.get(
        attributes["text:style-name"] ?? parent?.attributes["table:style-name"],
      );
      return retexted(element, (text) => shownIn(font, text));
    }
  });
  files.set("content.xml", amended);
  return amended !== content;
}

/** One pass is enough, as styles are declared before the body that uses them. */
function amend(content: string): string {
  const raisedStyles = new Set<string | undefined>();
  const hiddenStyles = new Set<string | undefined>();
  let slides = 0;
  const properties = ["style:text-properties", "style:drawing-page-properties"];
  const names = [...properties, ...ANNOTATIONS, "text:span", "draw:page"];
  return edited(content, names, (element) => {
    const { name, attributes, parent, start } = element;
    const style = parent?.attributes["style:name"];
    const position = attributes["style:text-position"] ?? "";
    if (style && /^(super|[1-9])/.test(position)) raisedStyles.add(style);
    if (style && attributes["presentation:visibility"] === "hidden") hiddenStyles.add(style);
    // anydoc would run a comment into the sentence that it is about.
    if (ANNOTATIONS.includes(name)) return replacement(element, "");
    if (name === "text:span" && raisedStyles.has(attributes["text:style-name"])) {
      return retexted(element, raised);
    }
    if (name !== "draw:page") return;
    // anydoc puts a slide's title before its other shapes, so the mark is given a page of its own.
    const mark = slideMark(++slides, hiddenStyles.has(attributes["draw:style-name"]));
    const box = `<draw:text-box><text:p>${mark}</text:p></draw:text-box>`;
    return insertion(start, `<draw:page><draw:frame>${box}</draw:frame></draw:page>`);
  });
}
