// The reader's entry point, on a thread of the child process.
import { useParts } from "./packed.ts";
import { readAttachment } from "./read_file.ts";
import { failureOf, type FileReading } from "./reading.ts";

export interface Job {
  name: string;
  bytes: Uint8Array;
  packed: string;
}

export type JobOutcome = FileReading | { problem: string };

// The process's output is the document's text, and libraries must not add to it.
for (const level of ["log", "info", "warn", "error", "debug"] as const) console[level] = () => {};
// PDF.js leaves promises to reject after it has recovered from a broken object.
addEventListener("unhandledrejection", (event) => event.preventDefault());

addEventListener("message", async ({ data }: MessageEvent<Job>) => {
  useParts(data.packed);
  const outcome: JobOutcome = await readAttachment(data.name, data.bytes)
    .catch((error) => ({ problem: failureOf(error).message }));
  postMessage(outcome);
});
