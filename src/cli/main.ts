import { VERSION } from "../host/version.ts";
import { messageOf } from "../lib/errors.ts";
import { printable } from "../lib/text.ts";
import { Refusal } from "../rules/core/refusal.ts";
import { COMMANDS, GROUPS } from "./commands.ts";
import { Context } from "./context.ts";
import { helpFor, overview } from "./help.ts";
import { FOLDER_IN_USE } from "./local_server.ts";
import { parseArguments } from "./parse.ts";
import { holdOnly } from "./permissions.ts";
import { write, writeRaw } from "./terminal.ts";

function print(text: string): number {
  write(Deno.stdout, `${text}\n`);
  return 0;
}

async function dispatch(argv: string[]): Promise<number> {
  const [first, ...rest] = argv;
  if (first === "--version" || first === "-V") {
    return print(
      rest.includes("--json") ? JSON.stringify({ version: VERSION }) : `moot ${VERSION}`,
    );
  }
  if (["--help", "-h", "help"].includes(first)) {
    return rest.length ? await dispatch([...rest, "--help"]) : print(overview(GROUPS));
  }
  const { command, args, flags } = parseArguments(COMMANDS, argv);
  if (flags.help) return print(helpFor(command, COMMANDS));
  const context = new Context(command, flags);
  if (command.needs) holdOnly(command.needs);
  return await command.run(context, args, flags as never) ?? 0;
}

export async function main(argv: string[]): Promise<number> {
  try {
    return await dispatch(argv);
  } catch (error) {
    const code = error instanceof Refusal ? error.code : "unavailable";
    const message = printable(messageOf(error));
    write(Deno.stderr, `moot: ${message}\n`);
    if (argv.includes("--json")) {
      writeRaw(Deno.stdout, `${JSON.stringify({ error: message, code })}\n`);
    }
    const inUse = error instanceof Refusal && error.details?.inUse;
    if (inUse && argv.includes("--background")) return FOLDER_IN_USE;
    return code === "nothing-to-review" ? 4 : 1;
  }
}
