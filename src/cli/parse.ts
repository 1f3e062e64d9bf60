import { Refusal } from "../rules/refusal.ts";
import { type Command, COMMON_FLAGS, type Flag, type Flags } from "./command.ts";

export interface Parsed {
  command: Command;
  args: string[];
  flags: Record<string, unknown>;
}

const invalid = (message: string): Refusal => new Refusal("invalid", message);

/** The command that the leading words name, with those words taken out. No word at all is `serve`. */
function findCommand(commands: Command[], argv: string[]): { command: Command; rest: string[] } {
  const start = argv.findIndex((word) =>
    !Object.hasOwn(COMMON_FLAGS, word.slice(2)) || !word.startsWith("--")
  );
  const named = (name: string) => commands.find((command) => command.name === name);
  if (start < 0 || argv[start].startsWith("-")) return { command: named("serve")!, rest: argv };
  const [first, second] = argv.slice(start);
  const command = named(`${first} ${second}`) ?? named(first);
  if (command) return { command, rest: argv.toSpliced(start, command.name.split(" ").length) };
  const family = commands.filter(({ name }) => name.startsWith(`${first} `)).map(({ name }) =>
    `moot ${name}`
  );
  if (family.length) throw invalid(`Say which: ${family.join(", ")}.`);
  const hint = /\s/.test(first) ? 'To hold a meeting, run: moot ask "…"' : "See moot --help.";
  throw invalid(`There is no command "${first.slice(0, 40)}". ${hint}`);
}

function valueOf(name: string, flag: Flag, given: string | undefined): string | number {
  if (given === undefined) throw invalid(`--${name} needs a value: --${name} ${flag.value}.`);
  if (flag.choices && !flag.choices.includes(given.toLowerCase())) {
    throw invalid(`--${name} must be one of ${flag.choices.join(", ")}, not "${given}".`);
  }
  if (!flag.number) return flag.choices ? given.toLowerCase() : given;
  if (!/^\$?-?(\d+\.?\d*|\.\d+)$/.test(given)) {
    throw invalid(`--${name} takes a number, not "${given}".`);
  }
  return Number(given.replace("$", ""));
}

export function parse(commands: Command[], argv: string[]): Parsed {
  const { command, rest } = findCommand(
    commands,
    argv.map((word) => word === "-h" ? "--help" : word),
  );
  const declared = new Map<string, Flag>(
    Object.entries({ ...COMMON_FLAGS, ...command.flags } as Flags),
  );
  const options = Object.fromEntries(
    [...declared].map((
      [name, { value }],
    ) => [name, { type: value ? "string" : "boolean" } as const]),
  );
  const { parseArgs } = process.getBuiltinModule("node:util");
  const { tokens } = parseArgs({ args: rest, options, strict: false, tokens: true });
  const flags: Record<string, unknown> = {};
  const args: string[] = [];
  for (const token of tokens) {
    if (token.kind === "positional") args.push(token.value);
    if (token.kind !== "option") continue;
    const { name, value, inlineValue } = token;
    const flag = declared.get(name);
    if (!flag && name.startsWith("no-") && declared.get(name.slice(3))?.negatable) {
      flags[name.slice(3)] = false;
    } else if (!flag) {
      const hint = /\s/.test(rest[token.index])
        ? "Put -- before text that starts with a dash."
        : `See moot ${command.name} --help.`;
      throw invalid(`Unknown flag ${token.rawName.slice(0, 40)}. ${hint}`);
    } else if (!flag.value) {
      if (value !== undefined) throw invalid(`--${name} takes no value.`);
      flags[name] = true;
    } else {
      const given = valueOf(
        name,
        flag,
        !inlineValue && value?.startsWith("--") ? undefined : value,
      );
      if (!flag.repeatable && name in flags) throw invalid(`--${name} was given twice.`);
      flags[name] = flag.repeatable ? [...flags[name] as string[] ?? [], given] : given;
    }
  }
  if (!flags.help) checkCount(command, args);
  return { command, args, flags };
}

function checkCount({ name, args: declared = "" }: Command, args: string[]): void {
  const names = declared.split(" ").filter(Boolean);
  const usage = `Usage: moot ${name} ${declared}`.trim();
  const missing = names.filter((each) => !each.startsWith("["))[args.length];
  if (missing) throw invalid(`${missing.replace("...", "")} is missing. ${usage}`);
  if (args.length > names.length && !declared.includes("...")) {
    const hint = names.length ? " Put text with spaces in quotes." : "";
    throw invalid(`Unexpected "${args[names.length].slice(0, 40)}".${hint} ${usage}`);
  }
}
