// Rewrites as plain runs what anydoc would drop from a .docx file.
import { raised, tickBox, UNKNOWN_CHARACTER } from "./reading.ts";
import { shownIn, signIn } from "./symbols.ts";
import {
  edited,
  elements,
  escapeXml,
  insertion,
  replacement,
  retexted,
  type XmlEdit,
  type XmlElement,
} from "./xml.ts";

const textElement = (text: string): string => `<w:t xml:space="preserve">${escapeXml(text)}</w:t>`;

const valueOf = (xml: string, name: string): string | undefined =>
  elements(xml, name).map(({ attributes }) => attributes["w:val"] ?? "1")[0];

/** A form field's state is kept with its start, and Word writes no text for it. */
function fieldValue({ content }: XmlElement): string {
  if (elements(content, "w:checkBox").length) {
    const state = valueOf(content, "w:checked") ?? valueOf(content, "w:default") ?? "0";
    return tickBox(/^(1|true|on)$/.test(state));
  }
  const entries = elements(content, "w:listEntry");
  if (!entries.length) return "";
  const chosen = Number(valueOf(content, "w:result") ?? valueOf(content, "w:default") ?? 0);
  return entries[chosen]?.attributes["w:val"] ?? UNKNOWN_CHARACTER;
}

export function amendWord(part: string): string {
  const withText = edited(part, ["w:ruby", "w:noBreakHyphen", "w:sym", "w:ffData"], textFor);
  return /superscript|Symbol|dings/.test(withText) ? asFormatted(withText) : withText;
}

function textFor(element: XmlElement): XmlEdit | undefined {
  const { name, attributes, content, parent } = element;
  if (name === "w:ffData") {
    return parent && insertion(parent.start, textElement(fieldValue(element)));
  }
  if (name === "w:sym") {
    const sign = signIn(attributes["w:font"], parseInt(attributes["w:char"] ?? "", 16));
    // In a run of its own, or the font of its neighbours would change it again.
    return replacement(element, `</w:r><w:r>${textElement(sign)}</w:r><w:r>`);
  }
  if (name === "w:noBreakHyphen") return replacement(element, textElement("-"));
  // A word with a pronunciation guide.
  const words = elements(elements(content, "w:rubyBase")[0]?.content, "w:t");
  const text = words.map((word) => word.content).join("");
  return replacement(element, `<w:t xml:space="preserve">${text}</w:t>`);
}

/** Makes each run's text what its formatting shows: raised digits, and a symbol font's signs. */
function asFormatted(part: string): string {
  let raisedRun: XmlElement | undefined;
  let last: { run?: XmlElement; font?: string } = {};
  return edited(part, ["w:vertAlign", "w:rFonts", "w:t", "w:delText"], (element) => {
    const { name, attributes, parent } = element;
    if (name === "w:rFonts") {
      last = { run: parent?.parent, font: attributes["w:ascii"] ?? attributes["w:hAnsi"] };
    } else if (name === "w:vertAlign") {
      if (attributes["w:val"] === "superscript") raisedRun = parent?.parent;
    } else {
      return retexted(element, (text) => {
        const shown = parent === last.run ? shownIn(last.font, text) : text;
        return parent === raisedRun ? raised(shown) : shown;
      });
    }
  });
}
