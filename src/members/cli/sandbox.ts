import type { Boundary } from "../member.ts";
import type { CliType, CommandResult } from "./adapter.ts";
import { sweepAfter } from "./confinement.ts";
import { DRIVERS, openSession } from "./session.ts";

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
  await using session = await openSession(type);
  await using _sweep = sweepAfter(boundary);
  const { code, stdout, stderr } = await DRIVERS[type]
    .command(session, boundary, shellCommand, signal);
  return { code, stdout, stderr };
}
