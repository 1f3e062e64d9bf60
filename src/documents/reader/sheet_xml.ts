// What SheetJS leaves out of a workbook's XML.
import { flattened, section, tickBox } from "./reading.ts";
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

/** Rewrites text in symbol fonts, such as Wingdings' tick, as what it shows. True if there is any. */
export function amendSheetSigns(files: Map<string, string>): boolean {
  const styles = files.get("xl/styles.xml");
  const fonts = elements(styles, "font").filter(({ parent }) => parent?.name === "fonts")
    .map(({ content }) => symbolFont(elements(content, "name")[0]?.attributes.val));
  const fontOfStyle = elements(styles, "xf").filter(({ parent }) => parent?.name === "cellXfs")
    .map(({ attributes }) => fonts[Number(attributes.fontId)]);
  const strings = files.get(STRINGS) ?? "";
  if (!fontOfStyle.some(Boolean) && !/<rFont val="(Symbol|W\w+dings)/.test(strings)) return false;

  const amended = withRunSigns(strings);
  files.set(STRINGS, amended);
  const shared = elements(amended, "si");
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
  let last: { run?: XmlElement; font?: string } = {};
  return edited(strings, ["rFont", "t"], (element) => {
    const { name, attributes, parent } = element;
    if (name === "rFont") last = { run: parent?.parent, font: attributes.val };
    else if (parent === last.run) return retexted(element, (text) => shownIn(last.font, text));
  });
}
