// What every format's reader returns, and the reasons for which it may refuse.
import { someNames } from "../../lib/format.ts";
import type { ImageFacts } from "../../rules/core/document.ts";
import { MAX_PIXELS } from "./limits.ts";

export type ReadImage = ImageFacts & { base64: string };

export interface FileReading {
  text: string;
  /** Each names something in the file that is missing from the text. */
  warnings: string[];
  images?: ReadImage[];
  imageOnly?: boolean;
  mainText?: boolean;
}

/** A cause, which a zip gives for a skipped entry, and a remedy, which a file gets as well. */
export const PROBLEMS = {
  password: ["It is locked with a password.", "Save a copy without the password."],
  scan: [
    "It has no text, and its pages could not be shown as pictures.",
    "Run it through OCR first.",
  ],
  empty: [
    "It has no text: it is empty, or holds only pictures.",
    "Check that it is the right file.",
  ],
  image: ["It is an image, which members see only if it is attached by itself.", ""],
  imageKind: ["It is a kind of image that Moot does not read.", "Save it as PNG or JPEG."],
  pixels: [`It has over ${MAX_PIXELS / 1e6} million pixels.`, "Shrink it, or attach a part."],
  binary: ["It is not a kind of document that Moot reads.", "Export it as PDF or text."],
  old: ["It is in a format from before Office 97.", "Save it in a newer one."],
  damaged: ["It is damaged or cut short.", "Save or download it again."],
  runaway: ["It unpacks to too much.", "Split it, or attach a part."],
  unreadableEntries: ["Nothing in it could be read.", ""],
  signIn: ["The page asks for a sign-in.", "Save it from your browser, and attach the file."],
  blankPage: [
    "The page is empty, or is drawn by scripts, which Moot does not run.",
    "Save it from your browser, and attach the file.",
  ],
  nested: ["It is an archive within an archive.", "Attach it by itself."],
} as const;
export type Problem = keyof typeof PROBLEMS;
type Failure = Error & { problem: Problem };

/** Not a class, as each part would have its own. */
export function cannotRead(problem: Problem, more: string = PROBLEMS[problem][1]): Failure {
  return Object.assign(new Error(`${PROBLEMS[problem][0]} ${more}`), { problem });
}

/** Whatever a parser throws of its own accord means that it could not follow the file. */
export function failureOf(error: unknown): Failure {
  return error instanceof Error && "problem" in error ? error as Failure : cannotRead("damaged");
}

export const extensionOf = (name: string): string =>
  name.match(/\.([^./]+)$/)?.[1].toLowerCase() ?? "";

/** The first few, and how many more there are. */
export const listed = (items: string[]): string => someNames(items, 20);

export const notRead = (embedded: string[]): string[] =>
  embedded.length ? [`Files embedded in it were not read: ${listed(embedded)}.`] : [];

/** Text that stands outside the body, such as comments, under a heading. Nothing if it is empty. */
export function section(title: string, items: string[]): string {
  const distinct = [...new Set(items.map((item) => item.trim()).filter(Boolean))];
  return distinct.length ? `\n\n[${title}]\n${distinct.join("\n")}` : "";
}

export const flattened = (text: string): string => text.replace(/\s+/g, " ").trim();

export const tableRow = (cells: string[]): string => `| ${cells.map(flattened).join(" | ")} |`;

export const tickBox = (ticked: boolean): string => ticked ? "[x]" : "[ ]";

/** Stands for a character that the file shows and Moot cannot name. */
export const UNKNOWN_CHARACTER = "\ufffd";

/** Pictures that are written into text as base64 would fill every prompt. */
export const withoutPictureData = (text: string): string =>
  text.replace(/(data:image\/[\w+.-]+;base64,)[\w+/=]{200}[\w+/=]*/g, "$1…");

/** One character for each byte, so that patterns can match binary data and offsets hold. */
export function byteString(bytes: Uint8Array): string {
  const wide = Uint16Array.from(bytes);
  return new TextDecoder("utf-16le", { ignoreBOM: true }).decode(wide);
}
