// Finds the run behind a command that a member cites. Nothing is taken from the member's account.
import type { CitedCommand } from "../../rules/core/cited_command.ts";

const SHOWN = { start: 600, end: 1800 };

const spaced = (command: string): string => command.replace(/\s+/g, " ").trim();

/** The commands of a list or pipeline, which members often cite without the `cd` or the `tail`. */
const stepsOf = (command: string): string[] =>
  command.replaceAll("2>&1", "").split(/&&|[;|\n]/).map(spaced);

function bothEnds(output: string): string {
  const cut = output.length - SHOWN.start - SHOWN.end;
  if (cut <= 0) return output;
  const note = `\n[${cut} characters left out]\n`;
  return (output.slice(0, SHOWN.start) + note + output.slice(-SHOWN.end)).toWellFormed();
}

/** `ran` is oldest first, and the latest run counts. It is shown under the whole command that ran. */
export function lookUpCommand(cited: string, ran: CitedCommand[]): CitedCommand {
  const wanted = spaced(cited);
  const found = ran.findLast(({ command }) =>
    spaced(command) === wanted || stepsOf(command).includes(wanted)
  );
  if (!found?.run) return { command: cited, run: null };
  const output = bothEnds(found.run.output.trimEnd());
  return { command: found.command, run: { ...found.run, output } };
}
