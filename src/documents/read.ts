// Turns a file into text, in a child process that has no permissions.
import { refuseOversize } from "../contract/document_limits.ts";
import { selfEnvironment } from "../host/environment.ts";
import { pacer } from "../host/pacer.ts";
import { runProcess } from "../host/process.ts";
import { childInvocation } from "../host/self.ts";
import type { DocumentFacts } from "../rules/core/document.ts";
import type { ReadImage } from "./reader/reading.ts";

/** The last line that the child writes to standard error. The text goes to standard output. */
export type ReaderReport =
  & Pick<DocumentFacts, "characters" | "warnings" | "problem" | "imageOnly" | "mainText">
  & { images?: ReadImage[] };

/** Room for the most pictures that one file can give. */
const REPORT_CHARACTERS = 32_000_000;

export const unreadable = (problem: string): ReaderReport => ({
  characters: 0,
  warnings: [],
  problem,
});

const READERS_AT_ONCE = Math.min(4, Math.max(2, navigator.hardwareConcurrency - 1));
const waiting: (() => void)[] = [];
let running = 0;

async function inTurn<T>(job: () => Promise<T>): Promise<T> {
  if (running < READERS_AT_ONCE) running++;
  else await new Promise<void>((start) => waiting.push(start));
  try {
    return await job();
  } finally {
    const next = waiting.shift();
    if (next) next();
    else running--;
  }
}

/** Short, as the sender may share this machine's cores. */
const COLLECT_MS = 4;

export type Content = AsyncIterable<Uint8Array> | Uint8Array;

/** Refuses a file as soon as it passes the limit. */
export async function collect(name: string, content: Content): Promise<Blob> {
  const chunks: Blob[] = [];
  const pause = pacer(COLLECT_MS);
  let size = 0;
  for await (const chunk of content instanceof Uint8Array ? [content] : content) {
    refuseOversize(name, size += chunk.length);
    // Copying each piece as it comes spares the thread one long copy at the end.
    chunks.push(new Blob([chunk as BlobPart]));
    // A fast sender always has the next piece ready, and would keep other requests waiting.
    await pause();
  }
  return new Blob(chunks);
}

/** The text arrives in pieces, so that a long one never occupies the caller's thread for long. */
export function readDocument(
  name: string,
  file: Blob,
  onText: (text: string) => void,
  contentType?: string,
): Promise<ReaderReport> {
  return inTurn(async () => {
    const { code, stderr } = await runProcess({
      ...childInvocation("reader", contentType === undefined ? [name] : [name, contentType]),
      env: selfEnvironment(),
      stdin: file,
      keep: REPORT_CHARACTERS,
      onStdout: onText,
    });
    return code === 0 && stderr
      ? JSON.parse(stderr.slice(stderr.trimEnd().lastIndexOf("\n") + 1))
      : unreadable("The reader crashed on it. Save it again, or export it as text.");
  });
}
