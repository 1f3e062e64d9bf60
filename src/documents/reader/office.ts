// Word-processor documents and presentations, by way of anydoc's document model.
import { type Format, initSync, toDocument } from "@firecrawl/anydoc-wasm";
import { documentText } from "./office_text.ts";
import { unpack } from "./packed.ts";
import { cannotRead, type FileReading, type Problem } from "./reading.ts";
import { amendRtf } from "./rtf.ts";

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

export const readRtf = (bytes: Uint8Array): FileReading => readOffice(amendRtf(bytes), "rtf");
