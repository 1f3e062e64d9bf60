// Word-processor documents and presentations, by way of anydoc's document model.
import { type Format, initSync, toDocument } from "@firecrawl/anydoc-wasm";
import { documentText, MARGIN_NOTE } from "./office_text.ts";
import { unpack } from "./packed.ts";
import { byteString, cannotRead, type FileReading, type Problem, raised } from "./reading.ts";

initSync({ module: await unpack("anydoc.wasm") });

const PROBLEM_OF_CODE: Record<string, Problem> = {
  encrypted: "password",
  resourceLimit: "runaway",
};

/** `extras` is the text that anydoc leaves out, such as headers and comments. */
export function readOffice(bytes: Uint8Array, format: Format, extras = ""): FileReading {
  let document;
  try {
    document = toDocument(bytes, format);
  } catch (error) {
    throw cannotRead(PROBLEM_OF_CODE[(error as { code: string }).code] ?? "damaged");
  }
  const { text, pictures } = documentText(document, ["ppt", "pptx", "odp"].includes(format));
  const words = (text + extras).replace(/^\[Slide \d+.*\]$|\[Image: .*\]/gm, "").trim();
  if (!words) throw cannotRead(pictures ? "scan" : "empty");
  return { text: (text + extras).trim(), warnings: [] };
}

const RTF_SUPERSCRIPT = /(\\super(?:\\[a-z]+-?\d*|\s)*\s)([-+]?\d+)(?=\}|\\nosupersub)/g;

const rtfUnicode = (text: string): string =>
  `{\\uc0${text.replace(/./g, (character) => `\\u${character.charCodeAt(0)}`)}}`;

/** Rewrites the groups that anydoc skips as ones that it keeps, and strikes deleted text out. */
export function readRtf(bytes: Uint8Array): FileReading {
  const rtf = byteString(bytes)
    .replace(/^[^{]+/, "")
    .replace(/(?<!\\)\{\\(?:\*\\)?(header|footer)[lrf]?\b/g, `{\\footnote ${MARGIN_NOTE}`)
    .replace(/(?<!\\)\{\\\*\\annotation\b/g, "{\\footnote Comment: ")
    .replace(/(?<!\\)\\deleted(?![a-z])/g, "\\strike")
    .replace(RTF_SUPERSCRIPT, (_, start, digits) => start + rtfUnicode(raised(digits)));
  const patched = new Uint8Array(rtf.length).map((_, at) => rtf.charCodeAt(at));
  return readOffice(patched, "rtf");
}
