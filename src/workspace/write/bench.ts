// Runs commands in a copy of the code, sandboxed, with the copy's own dependencies on the PATH.
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { messageOf } from "../../lib/errors.ts";
import type { Boundary } from "../../members/member.ts";
import type { CheckResult } from "../../rules/core/workspace.ts";
import { within } from "../paths.ts";
import { runInBoundary } from "../sandbox.ts";
import { removeTree } from "./checkout.ts";
import { type ProjectCopy, withProjectTools } from "./project_tools.ts";
import { type FolderMove, retargetText } from "./retarget.ts";

/** Characters kept of a check's output, from the end, and sent to viewers at a time. */
const KEPT = 16_000;
const FLOOD = 100_000_000;
const LIVE_EVERY_MS = 100;

export interface Bench {
  boundary: Boundary;
  move: FolderMove;
}

export function benchOf(copy: ProjectCopy): Bench {
  const { move } = copy;
  const boundary = withProjectTools(copy);
  // An editable install that Moot knows nothing of must fail, not test the owner's files.
  return { boundary: { ...boundary, denyRead: [...boundary.denyRead, move.from] }, move };
}

/** Ends after the first check that does not finish. */
export async function* runChecks(
  prepare: () => Promise<Bench>,
  commands: string[],
  signal: AbortSignal,
  onOutput: (command: string, text: string) => void,
): AsyncIterable<CheckResult> {
  let bench: Promise<Bench> | undefined;
  for (const command of commands) {
    const result = await (bench ??= prepare())
      .then((ready) => runCheck(ready, command, signal, (text) => onOutput(command, text)))
      .catch((error) => ({ command, exitCode: null, output: messageOf(error), durationMs: 0 }));
    yield result;
    if (result.exitCode === null) return;
  }
}

/** Keeps only the copies of dependencies, which are compared with the owner's before each use. */
export async function emptyExcept(folder: string, kept: string[]): Promise<void> {
  await Promise.all((await readdir(folder, { withFileTypes: true })).map(async (entry) => {
    const path = join(folder, entry.name);
    if (!entry.isDirectory() || !kept.some((one) => within(path, one))) await removeTree(path);
    else if (!kept.includes(path)) await emptyExcept(path, kept);
  }));
}

export async function runCheck(
  { boundary, move }: Bench,
  command: string,
  stop: AbortSignal,
  onOutput: (text: string) => void,
): Promise<CheckResult> {
  const began = performance.now();
  const flood = new AbortController();
  let printed = 0;
  let unsent = "";
  const send = () => {
    if (unsent) onOutput(stripVTControlCharacters(unsent));
    unsent = "";
  };
  const timer = setInterval(send, LIVE_EVERY_MS);
  const { code, output, stopped } = await runInBoundary(boundary, retargetText(command, move), {
    keep: KEPT,
    signal: AbortSignal.any([stop, flood.signal]),
    onOutput(text) {
      unsent = (unsent + text).slice(-KEPT);
      printed += text.length;
      if (printed > FLOOD) flood.abort();
    },
  }).finally(() => clearInterval(timer));
  send();
  const lines = [
    printed > output.length && `[The first ${printed - output.length} characters are left out.]`,
    stripVTControlCharacters(output),
    flood.signal.aborted && "[Stopped: it printed over 100 million characters. Make it quieter.]",
    stopped && stop.reason?.name === "TimeoutError" &&
    "[Stopped: the checks' time ran out. Run them again with a higher --implement-limit.]",
  ];
  return {
    command,
    exitCode: stopped ? null : code,
    output: lines.filter(Boolean).join("\n"),
    durationMs: Math.round(performance.now() - began),
  };
}
