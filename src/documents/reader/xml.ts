// The XML of office files, read as a stream: a tree of a long document would not fit in memory.
// The parser knows only XML's own entities, and does not read a DOCTYPE.
import { Parser } from "htmlparser2";
import { asShown, type RunFormat } from "./run_format.ts";

/** Offsets are within the XML that was searched. */
export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  parent?: XmlElement;
  start: number;
  end: number;
  /** The XML between its tags, which begins at `contentStart`. */
  content: string;
  contentStart: number;
}

/** Calls back as each element with one of these names ends. */
function visit(xml: string, names: string[], found: (element: XmlElement) => void): void {
  if (!names.some((name) => xml.includes(`<${name}`))) return;
  let open: XmlElement | undefined;
  // The parser's own offsets are out by the spaces in a tag such as `</w:t >`.
  const tagStart = (): number => xml.lastIndexOf("<", parser.endIndex);
  const tagEnd = (): number => xml.indexOf(">", parser.endIndex) + 1 || xml.length;
  const parser = new Parser({
    onopentag(name, attributes) {
      const start = tagStart();
      const end = tagEnd();
      open = { name, attributes, parent: open, start, end, content: "", contentStart: end };
    },
    onclosetag(name) {
      if (open && names.includes(name)) {
        open.content = xml.slice(open.contentStart, tagStart());
        open.end = tagEnd();
        found(open);
      }
      open = open?.parent;
    },
  }, { xmlMode: true });
  parser.end(xml);
}

export function elements(xml: string | undefined, ...names: string[]): XmlElement[] {
  const found: XmlElement[] = [];
  if (xml) visit(xml, names, (element) => found.push(element));
  return found.sort((a, b) => a.start - b.start);
}

/** Puts `text` in the place of the XML from `start` to `end`. */
export interface XmlEdit {
  start: number;
  end: number;
  text: string;
}

/** Makes the edit that `editFor` gives for each named element. One within another is dropped. */
export function edited(
  xml: string,
  names: string[],
  editFor: (element: XmlElement) => XmlEdit | undefined,
): string {
  const edits: XmlEdit[] = [];
  visit(xml, names, (element) => {
    const edit = editFor(element);
    if (edit) edits.push(edit);
  });
  return withEdits(xml, edits);
}

function withEdits(xml: string, edits: XmlEdit[]): string {
  let result = "";
  let copied = 0;
  for (const { start, end, text } of edits.sort((a, b) => a.start - b.start)) {
    if (start < copied) continue;
    result += xml.slice(copied, start) + text;
    copied = end;
  }
  return result + xml.slice(copied);
}

export const insertion = (at: number, text: string): XmlEdit => ({ start: at, end: at, text });

export const replacement = ({ start, end }: XmlElement, text: string): XmlEdit => ({
  start,
  end,
  text,
});

export const escapeXml = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** Changes the text that an element's content begins with. */
export function retexted(
  { content, contentStart }: Pick<XmlElement, "content" | "contentStart">,
  change: (text: string) => string,
): XmlEdit | undefined {
  const [escaped] = content.split("<", 1);
  let text = escaped.includes("&") ? "" : escaped;
  if (!text) new Parser({ ontext: (more) => text += more }, { xmlMode: true }).end(escaped);
  const changed = change(text);
  if (changed === text) return;
  return { start: contentStart, end: contentStart + escaped.length, text: escapeXml(changed) };
}

/** For XML in which an element's format holds for all within it: makes each text what it shows. */
export function withNestedFormats(
  xml: string,
  formatOf: (name: string, attributes: XmlElement["attributes"], outer: RunFormat) => RunFormat,
): string {
  const edits: XmlEdit[] = [];
  const formats: RunFormat[] = [];
  const parser = new Parser({
    onopentag: (name, attributes) => formats.push(formatOf(name, attributes, formats.at(-1) ?? {})),
    onclosetag: () => formats.pop(),
    ontext(content) {
      const contentStart = parser.endIndex + 1 - content.length;
      if (!content.trim() || !xml.startsWith(content, contentStart)) return;
      const format = formats.at(-1) ?? {};
      const edit = retexted({ content, contentStart }, (text) => asShown(text, format));
      if (edit) edits.push(edit);
    },
  }, { xmlMode: true, decodeEntities: false });
  parser.end(xml);
  return withEdits(xml, edits);
}

/** Field instructions, a shape's second rendering and its place, and a note's metadata. */
const UNSHOWN = new Set([
  "w:instrText",
  "w:delInstrText",
  "mc:Fallback",
  "wp:positionH",
  "wp:positionV",
  "wp14:sizeRelH",
  "wp14:sizeRelV",
  "dc:creator",
  "dc:date",
  "meta:date-string",
  "meta:creator-initials",
  "loext:sender-initials",
]);
const PARAGRAPH = /^(w:p|a:p|text:[ph])$/;
const SPACE = /^(w:p?tab|[wa]:br|text:(s|tab|line-break))$/;

/** The text that a stretch of XML shows, with a line for each paragraph. */
export function xmlText(xml: string): string {
  let text = "";
  let unshownDepth = 0;
  const add = (more: string): void => {
    if (!unshownDepth) text += more;
  };
  new Parser({
    onopentagname(name) {
      if (UNSHOWN.has(name)) unshownDepth++;
      if (PARAGRAPH.test(name)) add("\n");
      if (SPACE.test(name)) add(" ");
    },
    onclosetag(name) {
      if (UNSHOWN.has(name)) unshownDepth--;
      if (PARAGRAPH.test(name)) add("\n");
    },
    ontext: (words) => add(words.replace(/\s*\n\s*/g, " ")),
  }, { xmlMode: true }).end(xml);
  return text.replace(/ +/g, " ").replace(/\s*\n\s*/g, "\n").trim();
}

export const shownText = (element: XmlElement): string => xmlText(element.content);

/** The contents of the files whose names match. */
export const filesLike = (files: Map<string, string>, pattern: RegExp): string[] =>
  [...files].filter(([name]) => pattern.test(name)).map(([, xml]) => xml);

export const slideMark = (number: number, hidden: boolean): string =>
  `[Slide ${number}${hidden ? " (hidden)" : ""}]`;
