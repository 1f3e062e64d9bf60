// Which of an archive's entries are read, and under what names.
import { LEFT_OUT_MARK, MB } from "../../contract/document_limits.ts";
import { readEnclosed, type ReadFile } from "./enclosed.ts";
import { part } from "./parts.ts";
import { cannotRead, type FileReading, flattened, PROBLEMS } from "./reading.ts";
import { inflate, type ZipEntry } from "./zip_entries.ts";

/** Real documents of any size do not shrink by this much. */
const RUNAWAY = { bytes: 5 * MB, ratio: 200 };
const LITTER = /(^|\/)(__MACOSX\/|\.git\/|\.DS_Store$|Thumbs\.db$)/;
const CLIMBING = /^\/|^[a-z]:|(^|\/)\.\.(\/|$)/i;

export async function readArchive(entries: ZipEntry[], readFile: ReadFile): Promise<FileReading> {
  const files = (await named(entries)).filter(({ name }) => !LITTER.test(name))
    .map(({ entry, name }) => ({
      name,
      reasonToSkip: reasonToSkip(entry, name),
      bytes: (most: number) => inflate(entry, most),
    }));
  const { text, warnings } = await readEnclosed(files, readFile);
  if (!text && warnings.length) throw cannotRead("unreadableEntries", warnings.join(" "));
  return { text, warnings };
}

function reasonToSkip(entry: ZipEntry, name: string): string | undefined {
  if (entry.comment.startsWith(LEFT_OUT_MARK)) {
    return flattened(entry.comment.slice(LEFT_OUT_MARK.length)).slice(0, 100);
  }
  if (CLIMBING.test(name)) return "Its path climbs out of the archive.";
  if (entry.symlink) return "It is a link.";
  const size = entry.uncompressedSize;
  if (size > RUNAWAY.bytes && size > entry.compressedSize * RUNAWAY.ratio) {
    return PROBLEMS.runaway[0];
  }
}

/** Names not flagged as UTF-8 are in their author's code page, which takes them all to tell. */
async function named(entries: ZipEntry[]): Promise<{ entry: ZipEntry; name: string }[]> {
  const legacy = entries.filter((entry) => !entry.filenameUTF8 && /[^ -~]/.test(entry.filename));
  const joined = Uint8Array.from(legacy.flatMap(({ rawFilename }) => [...rawFilename, 0x0a]));
  const decoded = legacy.length ? (await part("text")).decodeText(joined).split("\n") : [];
  const names = new Map(legacy.map((entry, at) => [entry, decoded[at]]));
  return entries.map((entry) => {
    const name = (names.get(entry) ?? entry.filename).replaceAll("\\", "/");
    return { entry, name };
  });
}
