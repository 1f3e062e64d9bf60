// What SheetJS leaves out of a workbook's XML.
import { flattened, section, tickBox } from "./reading.ts";
import { asShown, type RunFormat, scriptNamed } from "./run_format.ts";
import { shownIn, symbolFont } from "./symbols.ts";
import {
  edited,
  elements,
  escapeXml,
  filesLike,
  replacement,
  retexted,
  shownText,
  type XmlElement,
} from "./xml.ts";

const SHEET = /^xl\/worksheets\/[^/]+$/;
const STRINGS = "xl/sharedStrings.xml";
const RUN_FORMAT = /<rFont val="(Symbol|W\w+dings)|<vertAlign val="su/;
const PRINT_MARGINS = ["odd", "even", "first"].flatMap((on) => [`${on}Header`, `${on}Footer`]);
/** Fonts, colours, alignment and page numbers within a sheet's header. */
const PRINT_CODE = /&(?:"[^"]*"|K\w{2}[\w+-]\w{3}|\d+|[A-Z&])/g;

/** What a workbook shows outside its cells. */
export function besideCells(files: Map<string, string>): string {
  const shapes = filesLike(files, /^xl\/(drawings\/|charts\/chart|diagrams\/data)[^/]+\.xml$/)
    .flatMap((part) => elements(part, "a:p"));
  const margins = filesLike(files, SHEET)
    // They come after the cells, which would be slow to parse a second time.
    .map((sheet) => sheet.slice(Math.max(0, sheet.lastIndexOf("</sheetData>"))))
    .flatMap((part) => elements(part, ...PRINT_MARGINS))
    .map((margin) =>
      flattened(shownText(margin).replace(PRINT_CODE, (code) => code[1] === "&" ? "&" : " "))
    );
  const boxes = filesLike(files, /\.vml$/).flatMap((part) => elements(part, "v:shape"));
  return section("Text boxes and chart titles", shapes.map(shownText)) +
    section("Tick boxes", boxes.map(tickBoxText)) + section("Page headers and footers", margins);
}

function tickBoxText({ content }: XmlElement): string {
  const textOf = (name: string): string => elements(content, name).map(shownText).join(" ");
  if (!/ObjectType="(Checkbox|Radio)"/.test(content)) return "";
  const row = Number(textOf("x:Anchor").split(",")[2]) + 1;
  return `Row ${row}: ${tickBox(textOf("x:Checked") === "1")} ${flattened(textOf("v:textbox"))}`;
}

/** Rewrites raised or lowered digits and symbol fonts' signs as what they show. True if there is any. */
export function amendSheetSigns(files: Map<string, string>): boolean {
  const styles = files.get("xl/styles.xml");
  const fonts = elements(styles, "font").filter(({ parent }) => parent?.name === "fonts")
    .map(({ content }) => symbolFont(elements(content, "name")[0]?.attributes.val));
  const fontOfStyle = elements(styles, "xf").filter(({ parent }) => parent?.name === "cellXfs")
    .map(({ attributes }) => fonts[Number(attributes.fontId)]);
  const withRuns = [...files]
    .filter(([name, part]) => (name === STRINGS || SHEET.test(name)) && RUN_FORMAT.test(part));
  for (const [name, part] of withRuns) files.set(name, withRunSigns(part));
  if (!fontOfStyle.some(Boolean)) return withRuns.length > 0;

  const shared = elements(files.get(STRINGS), "si");
  for (const [name, sheet] of files) {
    if (!SHEET.test(name)) continue;
    const withSigns = edited(sheet, ["c"], (cell) => {
      const { r, s = "0", t } = cell.attributes;
      const font = fontOfStyle[Number(s)];
      if (!font || !/^(s|str|inlineStr)$/.test(t ?? "")) return;
      const [value] = elements(cell.content, "v", "is");
      const text = t === "s" ? shared[Number(value?.content)] : value;
      // A run has a font of its own.
      if (!text || text.content.includes("<rFont")) return;
      const signs = `<is><t>${escapeXml(shownIn(font, shownText(text)))}</t></is>`;
      return replacement(cell, `<c ${r ? `r="${r}"` : ""} t="inlineStr">${signs}</c>`);
    });
    files.set(name, withSigns);
  }
  return true;
}

function withRunSigns(strings: string): string {
  const formats = new WeakMap<XmlElement, RunFormat>();
  return edited(strings, ["rFont", "vertAlign", "t"], (element) => {
    const { name, attributes: { val }, parent } = element;
    const run = name === "t" ? parent : parent?.parent;
    if (!run) return;
    const format = formats.get(run) ?? {};
    if (name === "t") return retexted(element, (text) => asShown(text, format));
    formats.set(run, {
      ...format,
      ...name === "rFont" ? { font: val } : { script: scriptNamed(val) },
    });
  });
}
