import { pacer } from "./pacer.ts";
import type { Invocation } from "./self.ts";
import { spawnChild } from "./spawn.ts";
import { stopTree } from "./stop_tree.ts";

export interface ProcessOptions extends Invocation {
  /** The child's whole environment: nothing is inherited. */
  env: Record<string, string>;
  cwd?: string;
  stdin?: string | Uint8Array | Blob;
  /** Aborting ends the child and all its descendants. */
  signal?: AbortSignal;
  /** It changes nothing and asks nothing of a terminal, so it may be run again. */
  repeatable?: boolean;
  /** Characters kept of each stream. The end is kept, as that is where failures are explained. */
  keep?: number;
  onStdout?(text: string): void;
  onStderr?(text: string): void;
  /** Takes standard output undecoded, in place of `onStdout` and the result's `stdout`. */
  onStdoutBytes?(bytes: Uint8Array): void;
}

export interface ProcessResult {
  code: number;
  stdout: string;
  stderr: string;
  /** The signal ended it. */
  stopped: boolean;
}

/**
 * On Unix, a process group of its own costs a copy of this process's memory map, which takes longer
 * than most git queries. So a child does without one if it can simply be run again.
 */
function sharesGroup(options: ProcessOptions): boolean {
  const followed = options.signal ?? options.onStdout ?? options.onStderr ?? options.onStdoutBytes;
  return !!options.repeatable && !followed && Deno.build.os !== "windows";
}

/** Runs a program, never through a shell. Ctrl-C at this process's terminal does not affect it. */
export async function runProcess(options: ProcessOptions): Promise<ProcessResult> {
  const { command, args, cwd, env, stdin, signal, keep = Infinity } = options;
  if (signal?.aborted) return { code: 1, stdout: "", stderr: "", stopped: true };
  const hasInput = stdin !== undefined;
  const ownGroup = !sharesGroup(options);
  const child = await spawnChild(command, { args, cwd, env, hasInput, ownGroup });
  let stopping: Promise<void> | undefined;
  const stop = () => void (stopping = stopTree(child));
  if (signal?.aborted) stop();
  else signal?.addEventListener("abort", stop, { once: true });
  const [status, stdout, stderr] = await Promise.all([
    child.status,
    options.onStdoutBytes
      ? child.stdout.pipeTo(new WritableStream({ write: options.onStdoutBytes })).then(() => "")
      : collect(child.stdout, keep, options.onStdout),
    collect(child.stderr, keep, options.onStderr),
    // A child may exit without reading its input; its status tells the story.
    child.stdin &&
    new Blob([stdin as BlobPart]).stream().pipeTo(child.stdin).catch(() => {}),
  ]);
  signal?.removeEventListener("abort", stop);
  await stopping;
  if (status.signal && !ownGroup) return runProcess({ ...options, repeatable: false });
  return { code: status.code, stdout, stderr, stopped: stopping !== undefined };
}

async function collect(
  stream: ReadableStream<Uint8Array<ArrayBuffer>>,
  keep: number,
  onText?: (text: string) => void,
): Promise<string> {
  const pace = pacer();
  let kept = "";
  for await (const text of stream.pipeThrough(new TextDecoderStream())) {
    onText?.(text);
    if (onText) await pace();
    kept += text;
    if (kept.length > 2 * keep) kept = kept.slice(kept.length - keep);
  }
  return kept.length > keep ? kept.slice(kept.length - keep) : kept;
}
