// What a web server sent, which unlike a file comes with a declared type and character set.
import sniffEncoding from "html-encoding-sniffer";
import { loadPart } from "./packed.ts";
import { part } from "./parts.ts";
import { byteString, cannotRead, type FileReading } from "./reading.ts";
import { withUnknownMarked } from "./unknown_characters.ts";

/** Servers declare a type and a character set for these too, and are often wrong. */
// deno-lint-ignore no-control-regex
const BINARY = /^(%PDF-|PK\x03\x04|\xd0\xcf\x11\xe0|\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF|\{\\rtf)/;
const PAGE_START = /^\s*<(!doctype html|html)\b/i;
const PASSWORD_FIELD = /<input\b[^<>]{0,500}\btype=["']?password/i;
const NEEDS_SCRIPTS = /\b(enable|requires?|turn on) javascript\b|^\s*loading\b/im;
/** A page with less text than this holds nothing but its notice or its form. */
const NOTICE_CHARACTERS = 600;

type ReadAttachment = (name: string, bytes: Uint8Array) => Promise<FileReading>;

/** As browsers do: by a byte order mark, then the header, then a page's own word, then a guess. */
async function decode(bytes: Uint8Array, contentType: string, isPage: boolean): Promise<string> {
  const encoding = sniffEncoding(isPage ? bytes : bytes.subarray(0, 3), {
    transportLayerEncodingLabel: contentType.match(/;\s*charset=["']?([^\s"';]+)/i)?.[1],
    defaultEncoding: "undeclared",
  });
  if (encoding === "undeclared") return (await part("text")).decodeText(bytes);
  return new TextDecoder(encoding).decode(bytes);
}

/** `readHtml` gives the source of a page that is drawn by scripts. */
const isSource = (text: string, html: string): boolean => text === html && /<script\b/i.test(html);

async function readPage(html: string): Promise<FileReading> {
  const { readHtml } = await part("html");
  const main = (await loadPart<typeof import("./main_text.ts")>("main_text")).mainPart(html);
  const reading = readHtml(main ?? html);
  if (isSource(reading.text, html)) throw cannotRead("blankPage");
  if (reading.text.length < NOTICE_CHARACTERS) {
    if (PASSWORD_FIELD.test(html)) throw cannotRead("signIn");
    const untitled = html.replace(/<title\b[^]*?<\/title>/i, "");
    const { text } = readHtml(untitled);
    if (!text || isSource(text, untitled) || NEEDS_SCRIPTS.test(text)) {
      throw cannotRead("blankPage");
    }
  }
  return { ...withUnknownMarked(reading), ...main && { mainText: true } };
}

export async function readServed(
  name: string,
  bytes: Uint8Array,
  contentType: string,
  readAttachment: ReadAttachment,
): Promise<FileReading> {
  const head = byteString(bytes.subarray(0, 1024));
  const type = contentType.split(";")[0].trim().toLowerCase();
  const isPage = /^(text\/html|application\/xhtml\+xml)$/.test(type) ||
    !type && PAGE_START.test(head);
  const isText = isPage || type.startsWith("text/") || /charset=/i.test(contentType);
  if (!isText || BINARY.test(head)) return await readAttachment(name, bytes);
  const text = await decode(bytes, contentType, isPage);
  const { text: content, ...ofPage } = isPage ? await readPage(text) : { text };
  // Plain text stays source, even if its address ends in .html.
  const asName = isPage || /\.x?html?$/i.test(name) ? "page.txt" : name;
  return {
    ...await readAttachment(asName, new TextEncoder().encode(`\ufeff${content}`)),
    ...ofPage,
  };
}
