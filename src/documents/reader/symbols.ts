// Symbol and Wingdings draw their own signs for ordinary codes: an "m" in Symbol shows as µ.
import { codePoint } from "dingbat-to-unicode";
import { UNKNOWN_CHARACTER } from "./reading.ts";

/** Windows also gives these fonts' signs a place in the private use area, from here. */
const PRIVATE_START = 0xf000;
const SYMBOL_FONT = /^(?:[A-Z]{6}\+)?(symbol|webdings|wingdings)[ -]?([23])?(?:MT|-Regular)?$/i;
/** The exact twins of these are rare enough that few fonts or models know them. */
const FAMILIAR: Record<string, string> = { "🞎": "☐", "🗹": "☑", "🗷": "☒", "🗶": "✗", "🗴": "✗" };

/** Whether a file names any such font, so that the others can be left alone. */
export const namesSymbolFont = (markup: string): boolean => /symbol|w(ing|eb)dings/i.test(markup);

/** The font's usual name if it is one of these, from a name or a CSS list of names. */
export function symbolFont(name = ""): string | undefined {
  const first = name.split(",")[0].replace(/["']/g, "").trim();
  return first.match(SYMBOL_FONT)?.slice(1).filter(Boolean).join(" ");
}

/** What a font draws for a code. */
export function signIn(font: string | undefined, code: number): string {
  const known = symbolFont(font);
  const sign = known && codePoint(known, code % PRIVATE_START)?.string;
  return sign ? FAMILIAR[sign] ?? sign : UNKNOWN_CHARACTER;
}

/** What Word draws for a field such as `SYMBOL 109 \f "Symbol"`, which it saves with no result. */
export function signOfField(instruction: string): string | undefined {
  const code = instruction.match(/\bSYMBOL +(0x[\da-f]{1,4}|\d{1,5})\b/i)?.[1];
  if (!code) return undefined;
  const font = instruction.match(/\\f +("[^"]*"|\w+)/)?.[1];
  const isPlain = !symbolFont(font) && (/\\u\b/.test(instruction) || !!font && Number(code) < 0x80);
  return isPlain ? String.fromCharCode(Math.max(0x20, Number(code))) : signIn(font, Number(code));
}

/** What a reader sees of text in this font. */
export function shownIn(font: string | undefined, text: string): string {
  if (!symbolFont(font)) return text;
  return text.replace(/[!-~\xa1-\xff\uf020-\uf0ff]/g, (sign) => signIn(font, sign.charCodeAt(0)));
}

/** For formats in which a symbol font applies only to the private use area. */
export const privateSignsIn = (font: string | undefined, text: string): string =>
  text.replace(/[\uf020-\uf0ff]+/g, (signs) => shownIn(font, signs));
