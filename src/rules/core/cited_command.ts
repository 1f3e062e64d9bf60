// A command that a member cites as evidence, with what Moot saw of it.
import * as z from "zod";

export const CommandRun = z.object({
  /** Null if it did not finish. */
  exitCode: z.number().nullable(),
  output: z.string(),
  /** The files changed between the run and its citing. */
  outdated: z.boolean().optional(),
});
export type CommandRun = z.infer<typeof CommandRun>;

export const CitedCommand = z.object({
  command: z.string(),
  /** Null if the member never ran it. */
  run: CommandRun.nullable(),
});
export type CitedCommand = z.infer<typeof CitedCommand>;
