// Each `prepare` amends a package's XML for anydoc, and returns the text that anydoc leaves out.
import { flattened, raised, section } from "./reading.ts";
import { attribute, elementPattern, elements, filesLike, slideMark, xmlText } from "./xml.ts";

const WORD_BODY = /^word\/(document\d*|footnotes|endnotes)\.xml$/;
/** Fonts, colours, alignment and page numbers within a sheet's header. */
const PRINT_CODE = /&(?:"[^"]*"|K\w{2}[\w+-]\w{3}|\d+|[A-Z&])/g;

function raiseRuns(xml: string, prefix: "w" | "a", superscript: RegExp): string {
  return xml.replace(
    elementPattern(`${prefix}:r`),
    (run) => superscript.test(run) ? run.replace(/(?<=>)[^<>]+(?=<\/[wa]:t>)/g, raised) : run,
  );
}

export function prepareWord(files: Map<string, string>): string {
  const body = filesLike(files, WORD_BODY).join("");
  for (const [name, xml] of files) {
    if (!WORD_BODY.test(name)) continue;
    // anydoc would drop a word along with its pronunciation guide.
    const plain = xml.replace(
      elementPattern("w:ruby"),
      (ruby) => elements(elements(ruby, "w:rubyBase")[0], "w:t").join(""),
    );
    files.set(name, raiseRuns(plain, "w", /w:val="superscript"/));
  }
  const changes = elements(body, "w:ins|w:del").filter(xmlText).map((change) => {
    const verb = change.startsWith("<w:ins") ? "Inserted" : "Deleted";
    return `${verb} by ${attribute(change, "w:author")}: ${flattened(xmlText(change))}`;
  });
  const comments = elements(files.get("word/comments.xml"), "w:comment").map((comment) => {
    const subject = commentedText(body, attribute(comment, "w:id"));
    return `${attribute(comment, "w:author")}${subject && ` on “${subject}”`}: ${xmlText(comment)}`;
  });
  const margins = filesLike(files, /^word\/(header|footer)\d*\.xml$/).map(xmlText);
  return section("Page headers and footers", margins) + section("Comments", comments) +
    section("Tracked changes, shown above as if accepted", changes);
}

function commentedText(body: string, id: string): string {
  const [start, end] = ["Start", "End"].map((edge) =>
    body.indexOf(`<w:commentRange${edge} w:id="${id}"`)
  );
  const text = start < 0 || end < start ? "" : flattened(xmlText(body.slice(start, end)));
  return text.length > 100 ? `${text.slice(0, 100)}…` : text;
}

/** The targets of a part's relationships, by id, as paths below ppt/. */
function targets(files: Map<string, string>, name: string): Map<string, string> {
  const xml = files.get(name.replace(/[^/]+$/, "_rels/$&.rels")) ?? "";
  return new Map((xml.match(/<Relationship\b[^>]*>/g) ?? []).map((link) => [
    attribute(link, "Id"),
    attribute(link, "Target").replace(/^(\/ppt\/|\.\.\/)?/, "ppt/"),
  ]));
}

export function preparePowerPoint(files: Map<string, string>): string {
  const slides = targets(files, "ppt/presentation.xml");
  const order = files.get("ppt/presentation.xml")?.match(/<p:sldId\b[^>]*>/g) ?? [];
  const comments = order.flatMap((slide, at) => {
    const name = slides.get(attribute(slide, "r:id")) ?? "";
    const xml = files.get(name);
    if (!xml) return [];
    const mark = slideMark(at + 1, /<p:sld\b[^>]*\sshow="(0|false)"/.test(xml));
    const shape = `<p:sp><p:txBody><a:p><a:r><a:t>${mark}</a:t></a:r></a:p></p:txBody></p:sp>`;
    files.set(name, raiseRuns(xml, "a", /baseline="[1-9]/).replace("<p:spTree>", `$&${shape}`));
    return [...targets(files, name).values()]
      .filter((target) => target.startsWith("ppt/comments/"))
      .flatMap((target) => elements(files.get(target), "p:text|p188:txBody"))
      .map((comment) => `Slide ${at + 1}: ${xmlText(comment)}`);
  });
  const margins = filesLike(files, /^ppt\/(slides|notesSlides)\/[^/]+$/)
    .flatMap((xml) => elements(xml, "p:sp"))
    .filter((shape) => /<p:ph\b[^>]*type="(ftr|hdr)"/.test(shape));
  return section("Page headers and footers", margins.map(xmlText)) + section("Comments", comments);
}

/** What a workbook shows outside its cells. */
export function besideCells(files: Map<string, string>): string {
  const shapes = filesLike(files, /^xl\/(drawings\/|charts\/chart|diagrams\/data)[^/]+\.xml$/)
    .flatMap((xml) => elements(xml, "a:p"));
  const margins = filesLike(files, /^xl\/worksheets\/[^/]+$/)
    .flatMap((xml) => elements(xml, "(?:odd|even|first)(?:Header|Footer)"))
    .map((margin) =>
      flattened(xmlText(margin).replace(PRINT_CODE, (code) => code[1] === "&" ? "&" : " "))
    );
  return section("Text boxes and chart titles", shapes.map(xmlText)) +
    section("Page headers and footers", margins);
}
