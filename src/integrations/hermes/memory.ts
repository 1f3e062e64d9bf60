// Verdicts in Hermes' MEMORY.md, beside notes of its own that Moot never touches.
import { join } from "node:path";
import { oneLine } from "../../lib/text.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { makeFolder } from "../../store/files.ts";
import { editHermesFile } from "./files.ts";

const SEPARATOR = "\n§\n";
const LONGEST_ENTRY = 320;
const LOCK_WAIT_MS = 5000;

export const mirroredId = (entry: string): string | undefined =>
  /^\[Moot ([\w-]+)\] /.exec(entry)?.[1];

export const isMirror = (entry: string): boolean => mirroredId(entry) !== undefined;

export const isMirrorOf = (id: string, entry: string): boolean => entry.startsWith(`[Moot ${id}] `);

/** Hermes counts code points, separators included. */
const sizeOf = (entries: string[]): number => [...entries.join(SEPARATOR)].length;

function entryOf(id: string, text: string): string {
  // One line cannot hold a separator, and Hermes masks an entry with invisible characters.
  const line = oneLine(`[Moot ${id}] ${text}`.replace(/\p{Cf}/gu, ""));
  const letters = [...line];
  return letters.length > LONGEST_ENTRY ? `${letters.slice(0, LONGEST_ENTRY - 1).join("")}…` : line;
}

/**
 * Adds a meeting's verdicts, for which older ones make way. Verdicts take at most half of the cap, as
 * a full memory would block Hermes' own additions. One that cannot fit is left out.
 */
export function withMirror(entries: string[], id: string, texts: string[], cap: number): string[] {
  const others = entries.filter((old) => !isMirrorOf(id, old));
  const kept = [...others, ...texts.map((text) => entryOf(id, text))];
  while (sizeOf(kept) > cap || sizeOf(kept.filter(isMirror)) > cap / 2) {
    const oldest = kept.findIndex(isMirror);
    if (oldest < 0 || oldest === kept.length - 1) return others;
    kept.splice(oldest, 1);
  }
  return kept;
}

/** Rereads and replaces the file under the lock that Hermes itself takes. */
export async function editMemory(
  home: string,
  change: (entries: string[]) => string[],
): Promise<void> {
  const file = join(home, "memories", "MEMORY.md");
  await makeFolder(join(home, "memories"));
  using lock = await Deno.open(`${file}.lock`, { create: true, write: true, mode: 0o600 });
  const deadline = Date.now() + LOCK_WAIT_MS;
  while (!await lock.tryLock(true)) {
    if (Date.now() > deadline) {
      throw new Refusal("conflict", `Hermes is holding ${file}. Try again when it has finished.`);
    }
    await new Promise((resume) => setTimeout(resume, 20));
  }
  await editHermesFile(file, (text) => {
    const before = text.split(/\r?\n§\r?\n/).map((entry) => entry.trim()).filter(Boolean);
    const after = change(before).join(SEPARATOR);
    return after === before.join(SEPARATOR) ? text : after;
  });
}
