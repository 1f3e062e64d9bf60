// The process that parses a file from standard input. A parser may hang, hoard memory or be
// subverted, so it runs with no permissions, on a second thread that this one watches.
import packed from "../../build/reader.txt" with { type: "text" };
import { type ReaderReport, unreadable } from "./read.ts";
import { READ_MEMORY_BYTES, READ_SECONDS } from "./reader/limits.ts";
import { moduleUrl, useParts } from "./reader/packed.ts";
import type { Job, JobOutcome } from "./reader/worker.ts";

const PERMISSIONS = ["read", "write", "net", "run", "env", "sys", "ffi", "import"] as const;
const SMALLER = "Split it, or export it as text.";

function finish(report: ReaderReport): never {
  let rest = new TextEncoder().encode(`\n${JSON.stringify(report)}\n`);
  while (rest.length) rest = rest.subarray(Deno.stderr.writeSync(rest));
  Deno.exit(0);
}

/** Resident memory counts typed arrays and WebAssembly too, which a heap limit does not. */
function enforceLimits(): void {
  setTimeout(
    () => finish(unreadable(`Reading it took over ${READ_SECONDS} seconds. ${SMALLER}`)),
    READ_SECONDS * 1000,
  );
  setInterval(() => {
    if (Deno.memoryUsage().rss < READ_MEMORY_BYTES) return;
    finish(unreadable(`Reading it takes too much memory. ${SMALLER}`));
  }, 10);
}

export async function main([name, contentType]: string[]): Promise<void> {
  for (const permission of PERMISSIONS) Deno.permissions.revokeSync({ name: permission });
  enforceLimits();
  useParts(packed);
  const worker = new Worker(await moduleUrl("worker"), { type: "module" });
  const bytes = await new Response(Deno.stdin.readable).bytes();
  worker.postMessage({ name, bytes, contentType, packed } satisfies Job, [bytes.buffer]);
  const outcome = await new Promise<JobOutcome>((done) =>
    worker.onmessage = ({ data }) => done(data)
  );
  if ("problem" in outcome) finish(unreadable(outcome.problem));
  const { text, ...rest } = outcome;
  await new Blob([text]).stream().pipeTo(Deno.stdout.writable);
  finish({ characters: text.length, ...rest, problem: null });
}
