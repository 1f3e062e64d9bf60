// Each `prepare` amends a package's XML for anydoc, and returns the text that anydoc leaves out.
import { flattened, section } from "./reading.ts";
import {
  edited,
  elements,
  filesLike,
  insertion,
  raising,
  shownText,
  slideMark,
  type XmlElement,
  xmlText,
} from "./xml.ts";

const WORD_BODY = /^word\/(document\d*|footnotes|endnotes)\.xml$/;
const PRINT_MARGINS = ["odd", "even", "first"].flatMap((on) => [`${on}Header`, `${on}Footer`]);
/** Fonts, colours, alignment and page numbers within a sheet's header. */
const PRINT_CODE = /&(?:"[^"]*"|K\w{2}[\w+-]\w{3}|\d+|[A-Z&])/g;

export function prepareWord(files: Map<string, string>): string {
  const body = filesLike(files, WORD_BODY).join("");
  for (const [name, part] of files) {
    if (WORD_BODY.test(name)) files.set(name, amendWord(part));
  }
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

function amendWord(part: string): string {
  // anydoc would drop a word along with its pronunciation guide.
  const plain = edited(part, ["w:ruby"], ({ start, end, content }) => {
    const words = elements(elements(content, "w:rubyBase")[0]?.content, "w:t");
    const text = words.map((word) => word.content).join("");
    return { start, end, text: `<w:t xml:space="preserve">${text}</w:t>` };
  });
  if (!plain.includes("superscript")) return plain;
  let raisedRun: XmlElement | undefined;
  return edited(plain, ["w:vertAlign", "w:t"], (element) => {
    if (element.attributes["w:val"] === "superscript") raisedRun = element.parent?.parent;
    else if (element.parent === raisedRun) return raising(element);
  });
}

/** The targets of a part's relationships, by id, as paths below ppt/. */
function targets(files: Map<string, string>, name: string): Map<string | undefined, string> {
  const links = elements(files.get(name.replace(/[^/]+$/, "_rels/$&.rels")), "Relationship");
  const pathOf = (target = "") => target.replace(/^(\/ppt\/|\.\.\/)?/, "ppt/");
  return new Map(links.map(({ attributes }) => [attributes.Id, pathOf(attributes.Target)]));
}

export function preparePowerPoint(files: Map<string, string>): string {
  const slides = targets(files, "ppt/presentation.xml");
  const order = elements(files.get("ppt/presentation.xml"), "p:sldId");
  const comments = order.flatMap(({ attributes }, at) => {
    const name = slides.get(attributes["r:id"]);
    const slide = name && files.get(name);
    if (!slide) return [];
    files.set(name, amendSlide(slide, at + 1));
    return [...targets(files, name).values()]
      .filter((target) => target.startsWith("ppt/comments/"))
      .flatMap((target) => elements(files.get(target), "p:text", "p188:txBody"))
      .map((comment) => `Slide ${at + 1}: ${shownText(comment)}`);
  });
  const margins = filesLike(files, /^ppt\/(slides|notesSlides)\/[^/]+$/)
    .flatMap((part) => elements(part, "p:sp")).filter(isMargin).map(shownText);
  return section("Page headers and footers", margins) + section("Comments", comments);
}

const isMargin = (shape: XmlElement): boolean =>
  elements(shape.content, "p:ph")
    .some(({ attributes: { type } }) => type === "ftr" || type === "hdr");

function amendSlide(slide: string, number: number): string {
  let raisedRun: XmlElement | undefined;
  return edited(slide, ["a:rPr", "a:t", "p:spTree"], (element) => {
    if (element.name === "p:spTree") {
      const show = element.parent?.parent?.attributes.show;
      const mark = slideMark(number, show === "0" || show === "false");
      const shape = `<p:sp><p:txBody><a:p><a:r><a:t>${mark}</a:t></a:r></a:p></p:txBody></p:sp>`;
      return insertion(element.contentStart, shape);
    }
    if (parseInt(element.attributes.baseline ?? "0") > 0) raisedRun = element.parent;
    else if (element.parent === raisedRun) return raising(element);
  });
}

/** What a workbook shows outside its cells. */
export function besideCells(files: Map<string, string>): string {
  const shapes = filesLike(files, /^xl\/(drawings\/|charts\/chart|diagrams\/data)[^/]+\.xml$/)
    .flatMap((part) => elements(part, "a:p"));
  const margins = filesLike(files, /^xl\/worksheets\/[^/]+$/)
    // They come after the cells, which would be slow to parse a second time.
    .map((sheet) => sheet.slice(Math.max(0, sheet.lastIndexOf("</sheetData>"))))
    .flatMap((part) => elements(part, ...PRINT_MARGINS))
    .map((margin) =>
      flattened(shownText(margin).replace(PRINT_CODE, (code) => code[1] === "&" ? "&" : " "))
    );
  return section("Text boxes and chart titles", shapes.map(shownText)) +
    section("Page headers and footers", margins);
}
