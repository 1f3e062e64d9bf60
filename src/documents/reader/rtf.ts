// Rewrites what anydoc skips in an RTF file as text that it keeps.
import { MARGIN_NOTE } from "./office_text.ts";
import { byteString, tickBox, UNKNOWN_CHARACTER } from "./reading.ts";
import { HIDDEN_START, inScript } from "./run_format.ts";
import { shownIn, signOfField, symbolFont } from "./symbols.ts";

const SCRIPT = /(\\(super|sub)\b(?:\\[a-z]+-?\d*|\s){0,100}\s)([-+]?\d[\d.,]*)(?=\}|\\nosupersub)/g;
const FONT_NAME = /\\f(\d+)(?:\\[a-z]+-?\d* ?|\{[^{}]*\}|\s)+([^\\{};]+)/g;
/** A control word, an escaped byte, another escape, a brace, or text. */
const TOKEN = /\\([a-z]+)(-?\d+)? ?|\\'([\da-f]{2})|\\[^]|[{}]|[^\\{}]+/gi;
/** Groups whose text is not the document's. */
const UNSHOWN = /^(fonttbl|colortbl|stylesheet|info|pict|fldinst|listtext|pntext|xe|tc|bin)$/;
/** A tick box with this result is as its default has it. */
const AS_DEFAULT = "25";

const unicode = (text: string): string =>
  `{\\uc0${text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0) << 16 >> 16}`)}}`;

export function amendRtf(bytes: Uint8Array): Uint8Array {
  const rtf = withSigns(byteString(bytes).replace(/^[^{]+/, ""))
    .replace(
      /(?<!\\)\{\\field\b[^]*?(?=\\fldrslt|\{\\field\b|$)/g,
      (field) => valueOf(field) + field,
    )
    .replace(/(?<!\\)\{\\(?:\*\\)?(header|footer)[lrf]?\b/g, `{\\footnote ${MARGIN_NOTE}`)
    .replace(/(?<!\\)\{\\\*\\annotation\b/g, "{\\footnote Comment: ")
    .replace(/(?<!\\)\\deleted(?![a-z])/g, "\\strike")
    .replace(SCRIPT, (_, start, script, digits) => start + unicode(inScript(digits, script)));
  return new Uint8Array(rtf.length).map((_, at) => rtf.charCodeAt(at));
}

/** What a field shows, for the kinds that Word saves with an empty result. */
function valueOf(field: string): string {
  const sign = signOfField(field);
  if (sign) return unicode(sign);
  const [result, byDefault] = [/\\ffres(\d+)/, /\\ffdefres(\d+)/].map((it) => field.match(it)?.[1]);
  const state = result === AS_DEFAULT ? byDefault ?? "0" : result ?? byDefault;
  if (/\bFORMCHECKBOX\b/.test(field)) {
    return unicode(state ? tickBox(state !== "0") : `[${UNKNOWN_CHARACTER}]`);
  }
  if (!/\bFORMDROPDOWN\b/.test(field)) return "";
  const entries = [...field.matchAll(/\\ffl\b ?((?:[^\\{}]|\\[^])*)/g)];
  return `{${entries[Number(state ?? 0)]?.[1] ?? unicode(UNKNOWN_CHARACTER)}}`;
}

/** Replaces the text that is set in a symbol font with its signs, and marks hidden text. */
function withSigns(rtf: string): string {
  const table = rtf.match(/\\fonttbl[^]*?(;\s*\}\s*\}|$)/)?.[0] ?? "";
  const named = [...table.matchAll(FONT_NAME)].filter(([, , name]) => symbolFont(name));
  const fonts = new Map(named.map(([, number, name]) => [number, name]));
  if (!fonts.size && !/\\v\b/.test(rtf)) return rtf;
  const outer: typeof group[] = [];
  let group = { font: undefined as string | undefined, shown: true, hidden: false, fallbacks: 1 };
  /** Characters that stand in for the last \uN, for readers that lack Unicode. */
  let skip = 0;
  return rtf.replace(TOKEN, (token, word?: string, number = "", hex?: string) => {
    const wasHidden = group.hidden;
    if (token === "{") outer.push({ ...group });
    if (token === "}") group = outer.pop() ?? group;
    if (token === "\\*" || UNSHOWN.test(word ?? "")) group.shown = false;
    if (word === "f" || word === "plain") group.font = fonts.get(number);
    if (word === "uc") group.fallbacks = Number(number);
    if (group.shown && (word === "v" || word === "plain")) {
      group.hidden = word === "v" && number !== "0";
    }
    // A mark may not span paragraphs.
    if (group.hidden && /^(par|cell)$/.test(word ?? "")) return `]${token}{${HIDDEN_START}}`;
    if (group.hidden !== wasHidden) {
      return wasHidden ? `]${token}` : `${token}{${HIDDEN_START}}`;
    }
    if (!group.font || !group.shown || (word !== "u" && !hex && /^[\\{}]/.test(token))) {
      skip = 0;
      return token;
    }
    const code = hex ? parseInt(hex, 16) : Number(number);
    const text = word || hex ? String.fromCharCode(code) : token.replace(/[\r\n]/g, "");
    const kept = word ? text : text.slice(skip);
    skip = word ? group.fallbacks : Math.max(0, skip - text.length);
    return unicode(shownIn(group.font, kept));
  });
}
