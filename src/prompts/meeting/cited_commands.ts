// Commands cited as evidence: out of a reply, and into the others' prompts.
import type { CitedCommand } from "../../rules/core/cited_command.ts";
import { commandOutcome } from "../../rules/core/command_words.ts";
import { restore } from "../markup.ts";
import { type Fields, fieldsOf, listOf, textOf } from "../reply.ts";

const MOST_COMMANDS = 10;
const MOST_CHARACTERS = 4000;
const PROMPT_SIGN = /^\$ +/;

/** For the tail of a member that can run commands. */
export const HOW_TO_CITE =
  'To show the others a command that you ran, put {"command": "…"} in an ' +
  "`evidence` list, exactly as you ran it. Moot adds its real output.";

/** The command that an item of `evidence` names, or "". Any output that it claims is ignored. */
export function commandNamedIn(item: unknown): string {
  const named = typeof item === "string"
    ? PROMPT_SIGN.test(item) ? item.split("\n")[0] : ""
    : textOf(fieldsOf(item).command);
  return restore(named).replace(/^`([^`]+)`$/, "$1").replace(PROMPT_SIGN, "")
    .slice(0, MOST_CHARACTERS).trim();
}

/** Those in a reply's `evidence`, and in that of its rulings and objections. None is looked up yet. */
export function commandsCitedIn(fields: Fields): CitedCommand[] {
  const parts = [fields.rulings, fields.objections].flatMap(listOf).map((part) => fieldsOf(part));
  const named = [fields, ...parts].flatMap(({ evidence }) => listOf(evidence)).map(commandNamedIn);
  return [...new Set(named)].filter(Boolean).slice(0, MOST_COMMANDS)
    .map((command) => ({ command, run: null }));
}

/** Each line of output is marked, so that none can pass for a note of Moot's. */
export function commandNote(cited: CitedCommand, withOutput: boolean): string {
  const heading = `Cites a command (${commandOutcome(cited)}): ${cited.command}`;
  const output = withOutput && cited.run?.output ? cited.run.output.split(/\r\n|[\n\r]/) : [];
  return [heading.replace(/\s+/g, " "), ...output.map((line) => `> ${line}`)].join("\n");
}
