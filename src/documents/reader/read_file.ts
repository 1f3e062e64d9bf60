// Chooses a reader by what a file holds. Names mislead: many a .doc is RTF, and many an .xls HTML.
import { normalize } from "../../lib/unicode.ts";
import { MAX_CHARACTERS } from "./limits.ts";
import { loadPart } from "./packed.ts";
import { part } from "./parts.ts";
import { byteString, cannotRead, extensionOf, type FileReading } from "./reading.ts";

const IMAGE = /^(\x89PNG|\xff\xd8\xff|GIF8|RIFF[^]{4}WEBP)/;
const IMAGE_NAME = /^(png|jpe?g|gif|webp|bmp|tiff?|heic|heif|avif|ico|psd)$/;
const OFFICE_NAME = /^(pdf|doc[xm]?|xls[xmb]?|ppt[xm]?|od[tsp]|zip)$/;
const WEB_PAGE = /^\s*(<(\?xml|!--)[^]*?>\s*)*<(!doctype html|html|head|meta|body|table)\b/i;
// deno-lint-ignore no-control-regex
const COLOUR_CODE = /\x1b\[[\d;]*[a-zA-Z]/g;
const SPREADSHEET_XML = /<\?mso-application progid="Excel|<(ss:)?Workbook\b/;

export async function readFile(
  name: string,
  bytes: Uint8Array,
  inZip = false,
): Promise<FileReading> {
  const { text, warnings } = await readByContent(name, bytes, inZip);
  if (text.length > MAX_CHARACTERS) throw cannotRead("runaway");
  const clean = tidy(text);
  if (!/[^\s\p{Cf}]/u.test(clean)) throw cannotRead("empty");
  return { text: clean, warnings };
}

/** Keeps line numbers and indentation. Control characters would act on a terminal. */
function tidy(text: string): string {
  const lines = text.toWellFormed().replace(/\r\n?/g, "\n").replace(/[\v\f\x85]/g, " ");
  const printable = lines.replace(COLOUR_CODE, "").replace(/[[\p{Cc}\ufeff]--[\t\n]]/gv, "");
  return normalize(printable, "NFC").trimEnd();
}

async function readByContent(
  name: string,
  bytes: Uint8Array,
  inZip: boolean,
): Promise<FileReading> {
  const head = byteString(bytes.subarray(0, 1024));
  const extension = extensionOf(name);
  if (!bytes.length) throw cannotRead("empty");
  if (["PK\x03\x04", "PK\x05\x06"].includes(head.slice(0, 4))) {
    return await (await loadPart<typeof import("./zip.ts")>("zip")).readZip(
      bytes,
      inZip ? null : readFile,
    );
  }
  if (head.startsWith("\xd0\xcf\x11\xe0")) {
    return await (await loadPart<typeof import("./compound.ts")>("compound")).readCompound(bytes);
  }
  // A PDF may have junk before its header, but a program's source may mention one too.
  if (head.startsWith("%PDF-") || (extension === "pdf" && head.includes("%PDF-"))) {
    return await (await part("pdf")).readPdf(bytes);
  }
  if (/^(\xef\xbb\xbf)?\s*\{\\rtf/.test(head)) return await (await part("office")).readRtf(bytes);
  return await readText(extension, bytes);
}

/** Text has next to no control characters, apart from spacing and a terminal's escapes. */
function looksBinary(text: string): boolean {
  // deno-lint-ignore no-control-regex
  const controls = text.match(/[\0-\x07\x0e-\x19]/g)?.length ?? 0;
  return controls > 2 + text.length / 100;
}

async function readText(extension: string, bytes: Uint8Array): Promise<FileReading> {
  const { decodeText, withCommas } = await part("text");
  const text = decodeText(bytes);
  if (looksBinary(text.slice(0, 8000))) {
    if (IMAGE.test(byteString(bytes.subarray(0, 16))) || IMAGE_NAME.test(extension)) {
      throw cannotRead("image");
    }
    throw cannotRead(OFFICE_NAME.test(extension) ? "damaged" : "binary");
  }
  const head = text.slice(0, 2000);
  const misnamed = OFFICE_NAME.test(extension);
  if (misnamed && SPREADSHEET_XML.test(head)) return (await part("sheets")).readSheets(text);
  if (/^x?html?$/.test(extension) || ((misnamed || !extension) && WEB_PAGE.test(head))) {
    return (await part("html")).readHtml(text);
  }
  return { text: extension === "csv" ? withCommas(text) : text, warnings: [] };
}
