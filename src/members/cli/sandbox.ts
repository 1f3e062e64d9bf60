import type { Boundary } from "../member.ts";
import type { CliType, CommandResult } from "./adapter.ts";
import { ADAPTERS, openCliCall } from "./call.ts";
import { sweepAfter } from "./confinement.ts";

/**
 * Runs a shell command in `boundary.folder`, confined as that CLI's commands are in a meeting. It
 * needs no sign-in and makes no paid call. Refuses when the CLI or its sandbox cannot start.
 */
export async function runInCliSandbox(
  type: CliType,
  boundary: Boundary,
  shellCommand: string,
  signal: AbortSignal,
): Promise<CommandResult> {
  await using session = await openCliCall(type);
  await using _sweep = sweepAfter(boundary);
  const { code, stdout, stderr } = await ADAPTERS[type]
    .command(session, boundary, shellCommand, signal);
  return { code, stdout, stderr };
}
