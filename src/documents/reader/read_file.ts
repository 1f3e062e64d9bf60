// Chooses a reader by what a file holds. Names mislead: many a .doc is RTF, and many an .xls HTML.
import { normalize } from "../../lib/unicode.ts";
import { MAX_CHARACTERS } from "./limits.ts";
import { readNotebook } from "./notebook.ts";
import { loadPart } from "./packed.ts";
import { part } from "./parts.ts";
import {
  byteString,
  cannotRead,
  extensionOf,
  type FileReading,
  withoutPictureData,
} from "./reading.ts";
import { withUnknownMarked } from "./unknown_characters.ts";

const IMAGE = /^(\x89PNG|\xff\xd8\xff|GIF8[79]a[^]{0,8}[^ -~\s]|RIFF[^]{4}WEBP)/;
const OTHER_IMAGE = /^(II\*\0|MM\0\*|[^]{4}ftyp(hei|mif|avi))/;
const IMAGE_NAME = /^(png|jpe?g|gif|webp|bmp|tiff?|heic|heif|avif|ico|psd)$/;
const OFFICE_NAME = /^(pdf|doc[xm]?|xls[xmb]?|ppt[xm]?|od[tsp]|zip)$/;
const WEB_PAGE =
  /^\s*((<\?xml[^>]*>|<!--((?!-->)[^])*-->)\s*)*<(!doctype html|html|head|meta|body|table)\b/i;
// deno-lint-ignore no-control-regex
const COLOUR_CODE = /\x1b\[[\d;]*[a-zA-Z]/g;
const SPREADSHEET_XML = /<\?mso-application progid="Excel|<(ss:)?Workbook\b/;
const MAIL_NAME = /^(eml|mbox|mht|mhtml)$/;
/** A patch from git starts with another line, and is left as it is. */
const HEADERS = /^([\w-]+:.*\r?\n([ \t].*\r?\n)*)+/;
const ENCODED_BODY = /^content-(type: *multipart|transfer-encoding: *(base64|quoted))/im;

/** Only a file that is attached by itself gives pictures. */
export async function readAttachment(name: string, bytes: Uint8Array): Promise<FileReading> {
  const head = byteString(bytes.subarray(0, 1024));
  if (IMAGE.test(head)) return (await part("image")).readImage(bytes);
  if (!isPdf(extensionOf(name), head)) return await readFile(name, bytes, false);
  return tidied(withUnknownMarked(await (await part("pdf")).readPdf(bytes, true)));
}

const readFile = async (name: string, bytes: Uint8Array, inZip: boolean): Promise<FileReading> =>
  tidied(await readByContent(name, bytes, inZip));

/** A PDF may have junk before its header, but a program's source may mention one too. */
const isPdf = (extension: string, head: string): boolean =>
  head.startsWith("%PDF-") || (extension === "pdf" && head.includes("%PDF-"));

function tidied({ text, ...rest }: FileReading): FileReading {
  if (text.length > MAX_CHARACTERS) throw cannotRead("runaway");
  const clean = tidy(text);
  if (!/[^\s\p{Cf}]/u.test(clean)) throw cannotRead("empty");
  return { ...rest, text: clean };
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
  const extension = extensionOf(name);
  if (!bytes.length) throw cannotRead("empty");
  if (isMail(extension, bytes)) {
    const { readMail } = await loadPart<typeof import("./mail.ts")>("mail");
    return withUnknownMarked(await readMail(bytes, (name, bytes) => readFile(name, bytes, inZip)));
  }
  const formatted = await readFormatted(extension, bytes, inZip);
  return formatted ? withUnknownMarked(formatted) : await readText(extension, bytes);
}

function isMail(extension: string, bytes: Uint8Array): boolean {
  if (!OFFICE_NAME.test(extension) && !["", "txt", "msg"].includes(extension)) {
    return MAIL_NAME.test(extension);
  }
  const headers = byteString(bytes.subarray(0, 50_000)).match(HEADERS)?.[0] ?? "";
  return /^(from|mime-version):/im.test(headers) && ENCODED_BODY.test(headers);
}

/** Null for a file that is text. */
async function readFormatted(
  extension: string,
  bytes: Uint8Array,
  inZip: boolean,
): Promise<FileReading | null> {
  const head = byteString(bytes.subarray(0, 1024));
  if (["PK\x03\x04", "PK\x05\x06"].includes(head.slice(0, 4))) {
    return await (await loadPart<typeof import("./zip.ts")>("zip")).readZip(
      bytes,
      inZip ? null : (name, bytes) => readFile(name, bytes, true),
    );
  }
  if (head.startsWith("\xd0\xcf\x11\xe0")) {
    return await (await loadPart<typeof import("./compound.ts")>("compound")).readCompound(bytes);
  }
  if (isPdf(extension, head)) return await (await part("pdf")).readPdf(bytes, false);
  if (/^(\xef\xbb\xbf)?\s*\{\\rtf/.test(head)) return await (await part("office")).readRtf(bytes);
  return null;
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
    const start = byteString(bytes.subarray(0, 16));
    if (IMAGE.test(start)) throw cannotRead("image");
    if (OTHER_IMAGE.test(start) || IMAGE_NAME.test(extension)) throw cannotRead("imageKind");
    throw cannotRead(OFFICE_NAME.test(extension) ? "damaged" : "binary");
  }
  const head = text.slice(0, 2000);
  const misnamed = OFFICE_NAME.test(extension);
  if (misnamed && SPREADSHEET_XML.test(head)) return (await part("sheets")).readSheets(text);
  if (/^x?html?$/.test(extension) || ((misnamed || !extension) && WEB_PAGE.test(head))) {
    return withUnknownMarked((await part("html")).readHtml(text));
  }
  const notebook = extension === "ipynb" && await readNotebook(text);
  if (notebook) return notebook;
  if (/^(md|markdown|ipynb|svg)$/.test(extension)) {
    return { text: withoutPictureData(text), warnings: [] };
  }
  return { text: extension === "csv" ? withCommas(text) : text, warnings: [] };
}
