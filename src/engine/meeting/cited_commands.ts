// Finds the run behind a command that a member cites. Nothing is taken from the member's account.
import { withoutMiddle } from "../../lib/text.ts";
import type { CitedCommand } from "../../rules/core/cited_command.ts";

const SHOWN_CHARACTERS = 3000;

const spaced = (command: string): string => command.replace(/\s+/g, " ").trim();

/** Members often cite a command without its `cd` or its `tail`. What follows `||` may not have run. */
const stepsOf = (command: string): string[] =>
  command.split("||")[0].replaceAll("2>&1", "").split(/&&|[;|]/).map(spaced);

/** `ran` is oldest first, and the latest run counts. It is shown under the whole command that ran. */
export function lookUpCommand(cited: string, ran: CitedCommand[]): CitedCommand {
  const wanted = spaced(cited);
  const found = ran.findLast(({ command }) =>
    spaced(command) === wanted || stepsOf(command).includes(wanted)
  );
  if (!found?.run) return { command: cited, run: null };
  const output = withoutMiddle(found.run.output.trimEnd(), SHOWN_CHARACTERS);
  return { command: found.command, run: { ...found.run, output } };
}
