// Each `prepare` amends a package's XML for anydoc, and returns the text that anydoc leaves out.
import { flattened, section } from "./reading.ts";
import { inScript } from "./run_format.ts";
import { privateSignsIn, shownIn } from "./symbols.ts";
import { amendWord, wordStyles } from "./word_xml.ts";
import {
  edited,
  elements,
  filesLike,
  insertion,
  retexted,
  shownText,
  slideMark,
  type XmlElement,
  xmlText,
} from "./xml.ts";

const SLIDE_OR_NOTES = /^ppt\/(slides|notesSlides)\/[^/]+$/;
const WORD_BODY = /^word\/(document\d*|footnotes|endnotes)\.xml$/;
const WORD_BESIDE_BODY = /^word\/(comments|header\d*|footer\d*)\.xml$/;

export function prepareWord(files: Map<string, string>): string {
  const styles = wordStyles(files.get("word/styles.xml"));
  for (const [name, part] of files) {
    if (WORD_BODY.test(name) || WORD_BESIDE_BODY.test(name)) {
      files.set(name, amendWord(part, styles));
    }
  }
  const body = filesLike(files, WORD_BODY).join("");
  const marks = elements(body, "w:ins", "w:del", "w:commentRangeStart", "w:commentRangeEnd");
  const changes = marks.filter(shownText).map((change) => {
    const verb = change.name === "w:ins" ? "Inserted" : "Deleted";
    return `${verb} by ${authorOf(change)}: ${flattened(shownText(change))}`;
  });
  const ranges = Map.groupBy(
    marks.filter(({ name }) => name.startsWith("w:commentRange")),
    ({ attributes }) => attributes["w:id"],
  );
  const comments = elements(files.get("word/comments.xml"), "w:comment").map((comment) => {
    const [from, to] = ranges.get(comment.attributes["w:id"]) ?? [];
    const text = to ? flattened(xmlText(body.slice(from.end, to.start))) : "";
    const subject = text.length > 100 ? `${text.slice(0, 100)}…` : text;
    return `${authorOf(comment)}${subject && ` on “${subject}”`}: ${shownText(comment)}`;
  });
  const margins = filesLike(files, /^word\/(header|footer)\d*\.xml$/).map(xmlText);
  return section("Page headers and footers", margins) + section("Comments", comments) +
    section("Tracked changes, shown above as if accepted", changes);
}

const authorOf = ({ attributes }: XmlElement): string => attributes["w:author"] ?? "";

/** The targets of a part's relationships, by id, as paths below ppt/. */
function targets(files: Map<string, string>, name: string): Map<string | undefined, string> {
  const links = elements(files.get(name.replace(/[^/]+$/, "_rels/$&.rels")), "Relationship");
  const pathOf = (target = "") => target.replace(/^(\/ppt\/|\.\.\/)?/, "ppt/");
  return new Map(links.map(({ attributes }) => [attributes.Id, pathOf(attributes.Target)]));
}

export function preparePowerPoint(files: Map<string, string>): string {
  for (const [name, part] of files) {
    if (SLIDE_OR_NOTES.test(name)) files.set(name, slideAsFormatted(part));
  }
  const slides = targets(files, "ppt/presentation.xml");
  const order = elements(files.get("ppt/presentation.xml"), "p:sldId");
  const comments = order.flatMap(({ attributes }, at) => {
    const name = slides.get(attributes["r:id"]);
    const slide = name && files.get(name);
    if (!slide) return [];
    files.set(name, numberedSlide(slide, at + 1));
    return [...targets(files, name).values()]
      .filter((target) => target.startsWith("ppt/comments/"))
      .flatMap((target) => elements(files.get(target), "p:text", "p188:txBody"))
      .map((comment) => `Slide ${at + 1}: ${shownText(comment)}`);
  });
  const margins = filesLike(files, SLIDE_OR_NOTES)
    .flatMap((part) => elements(part, "p:sp")).filter(isMargin).map(shownText);
  return section("Page headers and footers", margins) + section("Comments", comments);
}

const isMargin = (shape: XmlElement): boolean =>
  elements(shape.content, "p:ph")
    .some(({ attributes: { type } }) => type === "ftr" || type === "hdr");

function numberedSlide(slide: string, number: number): string {
  return edited(slide, ["p:spTree"], (element) => {
    const show = element.parent?.parent?.attributes.show;
    const mark = slideMark(number, show === "0" || show === "false");
    const shape = `<p:sp><p:txBody><a:p><a:r><a:t>${mark}</a:t></a:r></a:p></p:txBody></p:sp>`;
    return insertion(element.contentStart, shape);
  });
}

/** Makes each run's text what its formatting shows: raised or lowered digits, and a symbol font's signs. */
function slideAsFormatted(part: string): string {
  let format: XmlElement | undefined;
  return edited(part, ["a:rPr", "a:t"], (element) => {
    if (element.name === "a:rPr") format = element;
    if (element.name === "a:rPr" || !format || format.parent !== element.parent) return;
    const { attributes, content } = format;
    const font = (name: string) => elements(content, name)[0]?.attributes.typeface;
    return retexted(element, (text) => {
      const shown = privateSignsIn(font("a:sym"), shownIn(font("a:latin"), text));
      const rise = parseInt(attributes.baseline ?? "0");
      return rise ? inScript(shown, rise > 0 ? "super" : "sub") : shown;
    });
  });
}
