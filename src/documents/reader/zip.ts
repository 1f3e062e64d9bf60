// A zip is either an office document or an archive of files.
import { MB } from "../../contract/document_limits.ts";
import { readArchive } from "./archive.ts";
import type { ReadFile } from "./enclosed.ts";
import { amendChapter } from "./epub.ts";
import { amendOpenDocumentSigns, prepareOpenDocument } from "./open_document.ts";
import { preparePowerPoint, prepareWord } from "./open_xml.ts";
import { part } from "./parts.ts";
import { cannotRead, type FileReading, notRead, section, UNKNOWN_CHARACTER } from "./reading.ts";
import { amendSheetSigns, besideCells } from "./sheet_xml.ts";
import { inflate, store, zipEntries, type ZipEntry } from "./zip_entries.ts";

const XML_BYTES = 400 * MB;
const TEXT_PART = /\.(xml|rels|vml)$|^mimetype$/i;
const BOOK_MEDIA = /\.(jpe?g|png|gif|webp|[ot]tf|woff2?|mp[34]|m4a|ogg)$/i;
const EMBEDDED = /^\w+\/(embeddings\/[^/]+|[^/]+\.(mht|rtf|docx))$/;
const PREPARE = {
  docx: prepareWord,
  pptx: preparePowerPoint,
  odt: prepareOpenDocument,
  odp: prepareOpenDocument,
};

const textOf = async (entry: ZipEntry): Promise<string> =>
  new TextDecoder().decode(await inflate(entry, XML_BYTES));

/** Without `readFile`, this is inside an archive already, and another is refused. */
export async function readZip(bytes: Uint8Array, readFile: ReadFile | null): Promise<FileReading> {
  const entries = await zipEntries(bytes);
  const format = await formatOf(entries);
  if (!format) {
    if (!readFile) throw cannotRead("nested");
    return await readArchive(entries, readFile);
  }
  const parts = entries.filter(({ filename }) => TEXT_PART.test(filename));
  assertUnpacks(parts);
  if (format === "epub") {
    return (await part("office")).readOffice(await amendedBook(entries) ?? bytes, format);
  }
  // Pictures are left behind, which saves most of the time and memory.
  const files = new Map<string, string>();
  for (const entry of parts) files.set(entry.filename.replaceAll("\\", "/"), await textOf(entry));
  if (format === "sheets") {
    const extras = besideCells(files);
    const amended = amendSheetSigns(files) || amendOpenDocumentSigns(files);
    const workbook = amended ? await store(files) : bytes;
    files.clear();
    return withEmbedded((await part("sheets")).readSheets(workbook, extras), entries);
  }
  const extras = PREPARE[format](files) + await importedPages(entries);
  const { readOffice } = await part("office");
  return withEmbedded(readOffice(await store(files), format, extras), entries);
}

/** Null if no chapter has formatting that changes what its text says. */
async function amendedBook(entries: ZipEntry[]): Promise<Uint8Array | null> {
  const parts = entries.filter(({ filename }) => !BOOK_MEDIA.test(filename));
  assertUnpacks(parts);
  const files = new Map<string, string>();
  let amended = false;
  for (const entry of parts) {
    const text = await textOf(entry);
    if (text.includes(UNKNOWN_CHARACTER)) return null; // It is not UTF-8, or is encrypted.
    const shown = /\.x?html?$/i.test(entry.filename) ? amendChapter(text) : text;
    amended ||= shown !== text;
    files.set(entry.filename, shown);
  }
  return amended ? await store(files) : null;
}

function assertUnpacks(parts: ZipEntry[]): void {
  const size = parts.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  if (size > XML_BYTES) throw cannotRead("runaway");
}

/** Programs that write Word files from a web page often just enclose the page. */
async function importedPages(entries: ZipEntry[]): Promise<string> {
  const pages: string[] = [];
  for (const entry of entries.filter(({ filename }) => /^word\/[^/]+\.x?html?$/.test(filename))) {
    pages.push((await part("html")).readHtml(await textOf(entry)).text);
  }
  return section("Imported page", pages);
}

function withEmbedded({ text, warnings }: FileReading, entries: ZipEntry[]): FileReading {
  const names = entries.map(({ filename }) => filename);
  // Each chart keeps its numbers in a workbook, and they are read from the chart.
  const charted = names.some((name) => name.includes("/charts/"));
  const embedded = names.filter((name) =>
    EMBEDDED.test(name) && !(charted && /\.xlsx$/.test(name))
  );
  return {
    text,
    warnings: [
      ...warnings,
      ...notRead(embedded.map((name) => name.slice(name.lastIndexOf("/") + 1))),
    ],
  };
}

async function formatOf(entries: ZipEntry[]) {
  const find = (pattern: RegExp) => entries.find(({ filename }) => pattern.test(filename));
  if (find(/^\[Content_Types\]\.xml$/i)) {
    if (find(/^word[\\/]/)) return "docx";
    if (find(/^ppt[\\/]/)) return "pptx";
    if (find(/^xl[\\/]/)) return "sheets";
  }
  const mimetype = find(/^mimetype$/);
  const manifest = find(/^META-INF\/manifest\.xml$/);
  if (!mimetype) return null;
  if (manifest && (await textOf(manifest)).includes("encryption-data")) {
    throw cannotRead("password");
  }
  const type = await textOf(mimetype);
  if (type.includes("opendocument.text")) return "odt";
  if (type.includes("opendocument.presentation")) return "odp";
  if (type.includes("opendocument.spreadsheet")) return "sheets";
  return type.includes("epub") ? "epub" : null;
}
