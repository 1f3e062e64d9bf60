// A zip is either an office document or an archive of files.
import { MB } from "../limits.ts";
import { readArchive, type ReadFile } from "./archive.ts";
import { prepareOpenDocument } from "./open_document.ts";
import { preparePowerPoint, prepareWord } from "./open_xml.ts";
import { part } from "./parts.ts";
import { cannotRead, type Reading } from "./reading.ts";
import { entriesOf, type Entry, inflate, store } from "./zip_entries.ts";

const XML_BYTES = 400 * MB;
const TEXT_PART = /\.(xml|rels)$|^mimetype$/i;
const PREPARE = {
  docx: prepareWord,
  pptx: preparePowerPoint,
  odt: prepareOpenDocument,
  odp: prepareOpenDocument,
};

const textOf = async (entry: Entry): Promise<string> =>
  new TextDecoder().decode(await inflate(entry, XML_BYTES));

/** Without `readFile`, this is inside an archive already, and another is refused. */
export async function readZip(bytes: Uint8Array, readFile: ReadFile | null): Promise<Reading> {
  const entries = await entriesOf(bytes);
  const format = await formatOf(entries);
  if (!format) {
    if (!readFile) throw cannotRead("nested");
    return await readArchive(entries, readFile);
  }
  const parts = entries.filter(({ filename }) => TEXT_PART.test(filename));
  const size = parts.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  if (size > XML_BYTES) throw cannotRead("runaway");
  if (format === "sheets") return (await part("sheets")).readSheets(bytes);
  if (format === "epub") return (await part("office")).readOffice(bytes, format);
  // Pictures are left behind, which saves most of the time and memory.
  const files = new Map<string, string>();
  for (const entry of parts) files.set(entry.filename.replaceAll("\\", "/"), await textOf(entry));
  const extras = PREPARE[format](files);
  return (await part("office")).readOffice(await store(files), format, extras);
}

async function formatOf(entries: Entry[]) {
  const find = (pattern: RegExp) => entries.find(({ filename }) => pattern.test(filename));
  if (find(/^\[Content_Types\]\.xml$/i)) {
    if (find(/^word[\\/]/)) return "docx";
    if (find(/^ppt[\\/]/)) return "pptx";
    if (find(/^xl[\\/]/)) return "sheets";
  }
  const [mimetype, manifest] = [find(/^mimetype$/), find(/^META-INF\/manifest\.xml$/)];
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
