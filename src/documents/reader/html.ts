// @ts-types="@types/html-to-text"
import { convert, type FormatCallback } from "html-to-text";
import type { FileReading } from "./reading.ts";

/** A row to a line. Aligned columns would wrap long cells, and break quotes from them. */
const cell: FormatCallback = (element, walk, builder) => {
  walk(element.children, builder);
  builder.addInline(" | ".repeat(Math.min(Number(element.attribs?.colspan) || 1, 50)));
};

const row: FormatCallback = (element, walk, builder) => {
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

const formats = (format: string, selectors: string, options = {}) =>
  selectors.split(" ").map((selector) => ({ selector, format, options }));

export function readHtml(html: string): FileReading {
  const text = convert(html, {
    wordwrap: false,
    limits: { maxInputLength: undefined },
    formatters: { cell, row, heading, image, link },
    selectors: [
      ...formats("cell", "td th"),
      ...formats("row", "tr"),
      ...formats("heading", "h1 h2 h3 h4 h5 h6"),
      ...formats("image", "img"),
      ...formats("link", "a"),
      ...formats("block", "title caption dt dd figcaption summary address option"),
      ...formats("inlineSurround", "sup", { prefix: "^" }),
      ...formats("inlineSurround", "del s strike", { prefix: "~~", suffix: "~~" }),
    ],
  });
  // A page that is drawn by scripts is code, and its source is all there is to read.
  return { text: text.trim() || (/<script\b/i.test(html) ? html : ""), warnings: [] };
}
