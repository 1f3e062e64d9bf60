// The files within an archive or a mail, read in memory. Their names are only ever text.
import {
  MAX_ENCLOSED_FILES,
  MAX_FILE_BYTES,
  MAX_TOTAL_BYTES,
} from "../../contract/document_limits.ts";
import { looksSecret } from "../../security/secrets/names.ts";
import { MAX_CHARACTERS } from "./limits.ts";
import { cannotRead, failureOf, type FileReading, flattened, listed, PROBLEMS } from "./reading.ts";

const SECRET = "It looks secret; to send it, attach it by itself with --include.";

export type ReadFile = (name: string, bytes: Uint8Array) => Promise<FileReading>;

export interface EnclosedFile {
  name: string;
  reasonToSkip?: string;
  bytes(most: number): Promise<Uint8Array>;
}

export async function readEnclosed(
  files: EnclosedFile[],
  readFile: ReadFile,
): Promise<FileReading> {
  const texts: string[] = [];
  const notes: { name: string; note: string; skipped: boolean }[] = [];
  const left = { entries: MAX_ENCLOSED_FILES, bytes: MAX_TOTAL_BYTES, characters: MAX_CHARACTERS };
  for (const file of files) {
    const name = flattened(file.name).slice(0, 300);
    const reason = file.reasonToSkip ??
      (left.entries-- > 0
        ? looksSecret(name) && SECRET
        : `Only the first ${MAX_ENCLOSED_FILES} entries are read.`);
    if (reason) {
      notes.push({ name, note: reason, skipped: true });
      continue;
    }
    try {
      const bytes = await file.bytes(Math.min(MAX_FILE_BYTES, left.bytes));
      left.bytes -= bytes.length;
      const { text, warnings } = await readFile(name, bytes);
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
  return { text: texts.join(""), warnings };
}
