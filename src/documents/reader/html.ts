// @ts-types="@types/html-to-text"
import { convert, type FormatCallback } from "html-to-text";
import { type FileReading, tickBox } from "./reading.ts";
import { HIDDEN_START, htmlFormat, inScript } from "./run_format.ts";
import { shownIn } from "./symbols.ts";

type Element = Parameters<FormatCallback>[0];

const MOST_COLUMNS_SPANNED = 50;
/** For each group of rows: how many are done, and the row at which each column is free again. */
const groups = new WeakMap<object, { done: number; freeAt: number[] }>();
/** By builder, the innermost element that names a font. */
const fontSetters = new WeakMap<object, Element | undefined>();
const gapBefore = new WeakMap<Element, number>();

const columnsOf = ({ attribs }: Element): number =>
  Math.min(Math.max(1, parseInt(attribs?.colspan) || 1), MOST_COLUMNS_SPANNED);

/** Finds the columns that a row's cells skip, as cells of earlier rows reach down into them. */
function placeCells(row: Element): void {
  const group = row.parent ?? row;
  const { done, freeAt } = groups.get(group) ?? { done: 0, freeAt: [] };
  let column = 0;
  for (const cell of row.children.filter(({ name }) => name === "td" || name === "th")) {
    const start = column;
    while (freeAt[column] > done) column++;
    gapBefore.set(cell, column - start);
    const span = parseInt(cell.attribs?.rowspan);
    const end = column + columnsOf(cell);
    while (column < end) freeAt[column++] = span === 0 ? Infinity : done + (span || 1);
  }
  groups.set(group, { done: done + 1, freeAt });
}

/** A row to a line. Aligned columns would wrap long cells, and break quotes from them. */
const cell: FormatCallback = (element, walk, builder, options) => {
  builder.addInline(" | ".repeat(gapBefore.get(element) ?? 0));
  inFont(element, walk, builder, options);
  builder.addInline(" | ".repeat(columnsOf(element)));
};

const row: FormatCallback = (element, walk, builder) => {
  placeCells(element);
  builder.openBlock({ leadingLineBreaks: 1 });
  walk(element.children, builder);
  builder.closeBlock({ trailingLineBreaks: 1, blockTransform: rowText });
};

/** A table that only lays a page out keeps its paragraphs. */
const rowText = (text: string): string =>
  `| ${text.length < 2000 ? text.replace(/\s+/g, " ").trim() : text}`;

const heading: FormatCallback = (element, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 2 });
  builder.addInline(`${"#".repeat(Number(element.name?.[1]))} `);
  walk(element.children, builder);
  builder.closeBlock({ trailingLineBreaks: 2 });
};

const image: FormatCallback = ({ attribs }, _walk, builder) => {
  if (attribs?.alt) builder.addInline(`[Image: ${attribs.alt}]`);
};

const link: FormatCallback = ({ attribs, children }, walk, builder) => {
  const external = /^https?:\/\/[^()\s]+$/.test(attribs?.href ?? "");
  if (external) builder.addInline("[");
  walk(children, builder);
  if (external) builder.addInline(`](${attribs.href})`);
};

const input: FormatCallback = ({ attribs = {} }, _walk, builder) => {
  const type = attribs.type?.toLowerCase() ?? "";
  if (type === "checkbox" || type === "radio") {
    builder.addInline(`${tickBox("checked" in attribs)} `);
  } else if (!/^(hidden|password|image)$/.test(type)) builder.addInline(attribs.value ?? "");
};

const optionsIn = ({ name, children = [] }: Element): Element[] =>
  children.flatMap((child) => child.name === "option" ? child : name ? optionsIn(child) : []);

/** Only what is chosen, which in a drop-down is the first unless another is. */
const select: FormatCallback = (element, walk, builder) => {
  const options = optionsIn(element);
  const selected = options.filter(({ attribs }) => "selected" in attribs);
  const shown = selected.length || "multiple" in element.attribs ? selected : options.slice(0, 1);
  shown.forEach(({ children }, at) => {
    if (at) builder.addInline(", ");
    walk(children, builder);
  });
};

const inFont: FormatCallback = (element, walk, builder) => {
  const { font } = htmlFormat(element.name, element.attribs);
  if (!font) return walk(element.children, builder);
  const outer = fontSetters.get(builder);
  fontSetters.set(builder, element);
  builder.pushWordTransform((word) =>
    fontSetters.get(builder) === element ? shownIn(font, word) : word
  );
  walk(element.children, builder);
  builder.popWordTransform();
  fontSetters.set(builder, outer);
};

const span: FormatCallback = (element, walk, builder, options) => {
  const isHidden = element.children.length && htmlFormat(element.name, element.attribs).hidden;
  if (isHidden) builder.addInline(HIDDEN_START, { noWordTransform: true });
  inFont(element, walk, builder, options);
  if (isHidden) builder.addInline("]", { noWordTransform: true });
};

const styledBlock: FormatCallback = (element, walk, builder, options) => {
  const breaks = element.name === "p" ? 2 : 1;
  builder.openBlock({ leadingLineBreaks: breaks });
  inFont(element, walk, builder, options);
  builder.closeBlock({ trailingLineBreaks: breaks });
};

/** A digit that follows must not join the power. */
const superscript: FormatCallback = (element, walk, builder) => {
  builder.addInline("^", { noWordTransform: true });
  walk(element.children, builder);
  const { next } = element as { next?: Element };
  if (/^\d/.test(next?.data ?? "")) builder.addInline(" ");
};

const subscript: FormatCallback = ({ children }, walk, builder) => {
  builder.pushWordTransform((word) => inScript(word, "sub"));
  walk(children, builder);
  builder.popWordTransform();
};

const formats = (format: string, selectors: string, options = {}) =>
  selectors.split(" ").map((selector) => ({ selector, format, options }));

export function readHtml(html: string): FileReading {
  const text = convert(html, {
    wordwrap: false,
    limits: { maxInputLength: undefined },
    formatters: {
      cell,
      row,
      heading,
      image,
      link,
      input,
      select,
      span,
      styledBlock,
      superscript,
      subscript,
    },
    selectors: [
      ...formats("cell", "td th"),
      ...formats("row", "tr"),
      ...formats("heading", "h1 h2 h3 h4 h5 h6"),
      ...formats("image", "img"),
      ...formats("link", "a"),
      ...formats("input", "input"),
      ...formats("select", "select"),
      ...formats("span", "span font b i u em strong"),
      ...formats("styledBlock", "p[style] div[style]"),
      ...formats("subscript", "sub"),
      ...formats("block", "title caption dt dd figcaption summary address"),
      ...formats("superscript", "sup"),
      ...formats("inlineSurround", "del s strike", { prefix: "~~", suffix: "~~" }),
    ],
  });
  // A page that is drawn by scripts is code, and its source is all there is to read.
  return { text: text.trim() || (/<script\b/i.test(html) ? html : ""), warnings: [] };
}
