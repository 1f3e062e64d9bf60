// Rewrites as plain runs what anydoc would drop from a .docx file, or read without its formatting.
import { tickBox, UNKNOWN_CHARACTER } from "./reading.ts";
import {
  asShown,
  inherited,
  type RunFormat,
  scriptNamed,
  styleFormat,
  type Styles,
} from "./run_format.ts";
import { namesSymbolFont, signIn, signOfField, symbolFont } from "./symbols.ts";
import {
  edited,
  elements,
  escapeXml,
  insertion,
  replacement,
  retexted,
  shownText,
  type XmlEdit,
  type XmlElement,
} from "./xml.ts";

const PROPERTIES = ["w:rFonts", "w:vertAlign", "w:vanish"];
const STYLE_NAMES = ["w:pStyle", "w:rStyle"];
const TEXTS = ["w:t", "w:delText"];
const SIGNS = ["w:ruby", "w:noBreakHyphen", "w:sym", "w:ffData", "w:instrText", "w:fldSimple"];

const textElement = (text: string): string => `<w:t xml:space="preserve">${escapeXml(text)}</w:t>`;

const valueOf = (xml: string, name: string): string | undefined =>
  elements(xml, name).map(({ attributes }) => attributes["w:val"] ?? "1")[0];

const isOn = (value = "1"): boolean => /^(1|true|on)$/.test(value);

/** A form field's state is kept with its start, and Word writes no text for it. */
function fieldValue({ content }: XmlElement): string {
  if (elements(content, "w:checkBox").length) {
    return tickBox(isOn(valueOf(content, "w:checked") ?? valueOf(content, "w:default") ?? "0"));
  }
  const entries = elements(content, "w:listEntry");
  if (!entries.length) return "";
  const chosen = Number(valueOf(content, "w:result") ?? valueOf(content, "w:default") ?? 0);
  return entries[chosen]?.attributes["w:val"] ?? UNKNOWN_CHARACTER;
}

function formatSetBy({ name, attributes }: XmlElement): RunFormat {
  const value = attributes["w:val"];
  if (name === "w:vanish") return { hidden: isOn(value) };
  if (name === "w:rFonts") {
    return { font: attributes["w:asciiTheme"] ?? attributes["w:ascii"] ?? attributes["w:hAnsi"] };
  }
  return { script: scriptNamed(value) };
}

export function wordStyles(part?: string): Styles {
  return new Map(
    elements(part, "w:style").map(({ attributes, content }) => {
      const own = elements(content, ...PROPERTIES).filter(({ parent }) => !parent?.parent);
      const basedOn = valueOf(content, "w:basedOn");
      return [attributes["w:styleId"], { ...inherited(...own.map(formatSetBy)), basedOn }];
    }),
  );
}

/** Most parts have no such formatting, and need not be parsed for it. */
const isFormatted = (part: string, styles: Styles): boolean =>
  /<w:(vertAlign|vanish)\b/.test(part) || namesSymbolFont(part) ||
  new Set(part.matchAll(/<w:[pr]Style w:val=["']([^"']*)/g).map(([, name]) => name)).values().some(
    (name) => {
      const { font, script, hidden } = styleFormat(styles, name) ?? {};
      return symbolFont(font) || script || hidden;
    },
  );

export function amendWord(part: string, styles: Styles): string {
  /** By paragraph or run. Properties stand before the text that they apply to. */
  const formats = new WeakMap<XmlElement, RunFormat>();
  function formatAt(element?: XmlElement): RunFormat {
    if (!element) return {};
    const own = formats.get(element);
    return element.name === "w:p" ? own ?? {} : inherited(formatAt(element.parent), own);
  }
  const formatting = isFormatted(part, styles) ? [...PROPERTIES, ...STYLE_NAMES, ...TEXTS] : [];
  return edited(part, [...SIGNS, ...formatting], (element) => {
    const { name, attributes, parent } = element;
    if (TEXTS.includes(name)) return retexted(element, (text) => asShown(text, formatAt(parent)));
    if (SIGNS.includes(name)) return textFor(element, { ...formatAt(parent), font: undefined });
    const owner = parent?.parent;
    const format = STYLE_NAMES.includes(name)
      ? styleFormat(styles, attributes["w:val"])
      : formatSetBy(element);
    if (owner) formats.set(owner, inherited(formats.get(owner), format));
  });
}

function textFor(element: XmlElement, format: RunFormat): XmlEdit | undefined {
  const { name, attributes, content, parent } = element;
  const shown = (text: string): string => textElement(asShown(text, format));
  switch (name) {
    case "w:ffData":
      return parent && insertion(parent.start, shown(fieldValue(element)));
    case "w:sym":
      return replacement(
        element,
        shown(signIn(attributes["w:font"], parseInt(attributes["w:char"] ?? "", 16))),
      );
    case "w:noBreakHyphen":
      return replacement(element, shown("-"));
    case "w:ruby": {
      // A word with a pronunciation guide.
      const words = elements(elements(content, "w:rubyBase")[0]?.content, "w:t");
      return replacement(element, shown(words.map(shownText).join("")));
    }
    case "w:fldSimple": {
      const sign = !shownText(element) && signOfField(attributes["w:instr"] ?? "");
      return sign ? replacement(element, `<w:r>${shown(sign)}</w:r>`) : undefined;
    }
    default: {
      const sign = namesSymbolFont(content) && signOfField(shownText(element));
      const result = '<w:fldChar w:fldCharType="separate"/>';
      return sign ? insertion(element.end, result + shown(sign)) : undefined;
    }
  }
}
