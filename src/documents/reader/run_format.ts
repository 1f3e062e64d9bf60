// Formatting that changes what a stretch of text says.
import { shownIn } from "./symbols.ts";

export type Script = "super" | "sub" | "none";

/** A property that is absent is inherited. */
export interface RunFormat {
  font?: string;
  script?: Script;
  hidden?: boolean;
}

const SIGNS = "0123456789-−–‑+";
const SCRIPT_SIGNS = { super: "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁻⁺", sub: "₀₁₂₃₄₅₆₇₈₉₋₋₋₋₊" };
export const HIDDEN_START = "[Hidden: ";

/** As Word's and Excel's `vertAlign` names it. */
export const scriptNamed = (name?: string): Script =>
  name === "superscript" ? "super" : name === "subscript" ? "sub" : "none";

/** Raised or lowered numbers, so that 10² does not read as 102. Other text is left alone. */
export function inScript(text: string, script: Script = "none"): string {
  if (script === "none" || /[^-−–‑+\d\s.,()]/.test(text)) return text;
  return text.replace(/[-−–‑+\d]/g, (sign) => SCRIPT_SIGNS[script][SIGNS.indexOf(sign)]);
}

export function asShown(text: string, { font, script, hidden }: RunFormat): string {
  const shown = inScript(shownIn(font, text), script);
  return hidden && shown ? `${HIDDEN_START}${shown}]` : shown;
}

/** Joins neighbouring stretches of hidden text, and unmarks those that are only space. */
export const withHiddenJoined = (text: string): string =>
  text.replace(
    /(?:\[Hidden: [^[\]]*\])+/g,
    (marked) => {
      const words = marked.replaceAll(HIDDEN_START, "").replaceAll("]", "");
      return words.trim() ? `${HIDDEN_START}${words}]` : words;
    },
  );

export function inherited(...formats: (RunFormat | undefined)[]): RunFormat {
  const merged: RunFormat = {};
  for (const format of formats) {
    merged.font = format?.font ?? merged.font;
    merged.script = format?.script ?? merged.script;
    merged.hidden = format?.hidden ?? merged.hidden;
  }
  return merged;
}

export interface NamedStyle extends RunFormat {
  basedOn?: string;
}

export type Styles = Map<string | undefined, NamedStyle>;

/** A file's styles may be based on each other in a circle. */
const MOST_BASES = 20;

export function styleFormat(styles: Styles, name?: string, depth = 0): RunFormat | undefined {
  const style = name === undefined || depth > MOST_BASES ? undefined : styles.get(name);
  return style && inherited(styleFormat(styles, style.basedOn, depth + 1), style);
}

/** Of an HTML element. Word and Outlook write their symbols as letters in a symbol font. */
export function htmlFormat(
  name: string | undefined,
  { face, style = "" }: Record<string, string | undefined> = {},
): RunFormat {
  return {
    font: style.match(/(?<![\w-])font(?:-family)?\s*:([^;]+)/i)?.[1] ?? face,
    script: name === "sup" ? "super" : name === "sub" ? "sub" : undefined,
    hidden: /(?<![\w-])display\s*:\s*none/i.test(style) || undefined,
  };
}
