// What each member's tools returned. It lies beside the log, so it reaches no viewer and no export.
import { appendFile, readFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { ifMissing } from "../lib/errors.ts";
import { parsed } from "../prompts/blocks.ts";
import { CommandRun } from "../rules/core/cited_command.ts";
import { namesIn, remove } from "./files.ts";

const Stored = z.object({
  /** How many entries the meeting had. */
  after: z.number(),
  /** The length of the log when the call began. */
  call: z.number(),
  step: z.string(),
  /** The part of a large change that the call was about. */
  part: z.number().optional(),
  tool: z.string(),
  input: z.unknown().optional(),
  detail: z.string(),
  text: z.string(),
  /** Only a command has one. */
  exitCode: CommandRun.shape.exitCode.optional(),
  /** The state of the files. Null for a look-up in the documents, which never change. */
  stamp: z.string().nullable(),
});
export type NewResult = z.infer<typeof Stored>;
export type KeptResult = NewResult & { number: number };

const FILE_PREFIX = "tool-results-";

/** For when the documents' text is removed, as a member's look-ups hold parts of it. */
export async function removeKeptResults(meetingFolder: string): Promise<void> {
  for (const name of await namesIn(meetingFolder)) {
    if (name.startsWith(FILE_PREFIX)) await remove(join(meetingFolder, name));
  }
}

/** One file for each seat, with a line for each result. */
export class KeptResults {
  #bySeat = new Map<string, Promise<KeptResult[]>>();

  constructor(private meetingFolder: string) {}

  /** Oldest first. */
  of(seat: string): Promise<KeptResult[]> {
    const results = this.#bySeat.get(seat) ?? this.#read(seat);
    this.#bySeat.set(seat, results);
    return results;
  }

  /** A failed write must not cost the paid reply: the member can read the files again. */
  async add(seat: string, results: NewResult[]): Promise<void> {
    if (!results.length) return;
    const kept = await this.of(seat);
    for (const result of results) kept.push({ ...result, number: kept.length + 1 });
    // The line break comes first, to end any line that a crash cut short.
    const text = results.map((result) => `\n${JSON.stringify(result)}`).join("");
    await appendFile(this.#path(seat), text, { mode: 0o600 }).catch(console.error);
  }

  async #read(seat: string): Promise<KeptResult[]> {
    const text = await readFile(this.#path(seat), "utf8").catch(ifMissing) ?? "";
    return text.split("\n").flatMap((line) => Stored.safeParse(parsed(line)).data ?? [])
      .map((result, index) => ({ ...result, number: index + 1 }));
  }

  #path(seat: string): string {
    return join(this.meetingFolder, `${FILE_PREFIX}${seat}.jsonl`);
  }
}
