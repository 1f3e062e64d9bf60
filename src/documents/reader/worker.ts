// The reader's entry point, on a thread of the child process.
import { loadPart, useParts } from "./packed.ts";
import { readAttachment } from "./read_file.ts";
import { failureOf, type FileReading } from "./reading.ts";

export interface Job {
  name: string;
  bytes: Uint8Array;
  /** Given for what a web server sent, even if it is empty. */
  contentType?: string;
  packed: string;
}

export type JobOutcome = FileReading | { problem: string };

// The process's output is the document's text, and libraries must not add to it.
for (const level of ["log", "info", "warn", "error", "debug"] as const) console[level] = () => {};
// PDF.js leaves promises to reject after it has recovered from a broken object.
addEventListener("unhandledrejection", (event) => event.preventDefault());

async function read({ name, bytes, contentType }: Job): Promise<FileReading> {
  if (contentType === undefined) return await readAttachment(name, bytes);
  const { readServed } = await loadPart<typeof import("./served.ts")>("served");
  return await readServed(name, bytes, contentType, readAttachment);
}

addEventListener("message", async ({ data }: MessageEvent<Job>) => {
  useParts(data.packed);
  const outcome: JobOutcome = await read(data)
    .catch((error) => ({ problem: failureOf(error).message }));
  postMessage(outcome);
});
