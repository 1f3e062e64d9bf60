// An archive's files, read in memory. Their names are only ever text.
import { MAX_FILE_BYTES, MAX_TOTAL_BYTES, MB } from "../../contract/document_limits.ts";
import { looksSecret } from "../../security/secrets/names.ts";
import { MAX_CHARACTERS } from "./limits.ts";
import { part } from "./parts.ts";
import { cannotRead, failureOf, type FileReading, flattened, listed, PROBLEMS } from "./reading.ts";
import { inflate, type ZipEntry } from "./zip_entries.ts";

const MAX_ENTRIES = 2000;
/** Real documents of any size do not shrink by this much. */
const RUNAWAY = { bytes: 5 * MB, ratio: 200 };
const LITTER = /(^|\/)(__MACOSX\/|\.git\/|\.DS_Store$|Thumbs\.db$)/;
const CLIMBING = /^\/|^[a-z]:|(^|\/)\.\.(\/|$)/i;

export type ReadFile = (name: string, bytes: Uint8Array, inZip: true) => Promise<FileReading>;

export async function readArchive(entries: ZipEntry[], readFile: ReadFile): Promise<FileReading> {
  const texts: string[] = [];
  const notes: { name: string; note: string; skipped: boolean }[] = [];
  const left = { entries: MAX_ENTRIES, bytes: MAX_TOTAL_BYTES, characters: MAX_CHARACTERS };
  for (const { entry, name } of (await named(entries)).filter(({ name }) => !LITTER.test(name))) {
    const reason = left.entries-- > 0
      ? reasonToSkip(entry, name)
      : `Only the first ${MAX_ENTRIES} entries are read.`;
    if (reason) {
      notes.push({ name, note: reason, skipped: true });
      continue;
    }
    try {
      const bytes = await inflate(entry, Math.min(MAX_FILE_BYTES, left.bytes));
      left.bytes -= bytes.length;
      const { text, warnings } = await readFile(name, bytes, true);
      const marked = `[File: ${name}]\n${text}\n\n`;
      if (marked.length > left.characters) throw cannotRead("runaway");
      left.characters -= marked.length;
      texts.push(marked);
      notes.push(...warnings.map((note) => ({ name, note, skipped: false })));
    } catch (error) {
      const { problem } = failureOf(error);
      // Nothing is lost of an empty file, and its presence can matter in code.
      if (problem === "empty") texts.push(`[File: ${name}]\n\n`);
      else notes.push({ name, note: PROBLEMS[problem][0], skipped: true });
    }
  }
  const warnings = [...Map.groupBy(notes, ({ note }) => note)].map(([note, alike]) =>
    `${alike[0].skipped ? "Skipped" : "In"} ${listed(alike.map(({ name }) => name))}: ${note}`
  );
  if (!texts.length && warnings.length) throw cannotRead("unreadableEntries", warnings.join(" "));
  return { text: texts.join(""), warnings };
}

function reasonToSkip(entry: ZipEntry, name: string): string | undefined {
  if (CLIMBING.test(name)) return "Its path climbs out of the archive.";
  if (looksSecret(name)) return "It looks secret; to send it, attach it by itself with --include.";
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
    return { entry, name: flattened(name).slice(0, 300) };
  });
}
