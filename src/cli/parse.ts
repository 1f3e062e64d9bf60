import { Refusal } from "../rules/core/refusal.ts";
import { type Command, COMMON_FLAGS, type Flag } from "./command.ts";

export interface Parsed {
  command: Command;
  args: string[];
  flags: Record<string, unknown>;
}

const invalid = (message: string): Refusal => new Refusal("invalid", message);

/** The command that the leading words name, with those words taken out. No word at all is `serve`. */
function findCommand(commands: Command[], argv: string[]): { command: Command; rest: string[] } {
  const common = new Map(
    Object.entries<Flag>(COMMON_FLAGS).map(([name, flag]) => [`--${name}`, flag]),
  );
  let start = 0;
  while (common.has(argv[start]?.split("=")[0])) start += common.get(argv[start])?.value ? 2 : 1;
  const named = (name: string) => commands.find((command) => command.name === name);
  if (start >= argv.length || argv[start].startsWith("-")) {
    return findCommand(commands, ["serve", ...argv]);
  }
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

/** Not node:util's parseArgs: loading that takes as long as starting Deno. */
export function parseArguments(commands: Command[], argv: string[]): Parsed {
  const { command, rest } = findCommand(commands, argv);
  const declared = new Map(Object.entries<Flag>({ ...COMMON_FLAGS, ...command.flags }));
  const flags: Record<string, unknown> = {};
  const args: string[] = [];
  for (let word; (word = rest.shift()) !== undefined;) {
    // A text such as "- first point" is no flag, though it starts with a dash.
    const [, name, inline] =
      /^--?([a-z][\w-]*)(?:=(.*))?$/is.exec(word === "-h" ? "--help" : word) ?? [];
    const flag = declared.get(name);
    if (word === "--") args.push(...rest.splice(0));
    else if (!name) args.push(word);
    else if (flag?.value) {
      const given = inline ?? (/^--[a-z]\S*$/.test(rest[0]) ? undefined : rest.shift());
      if (!flag.repeatable && name in flags) throw invalid(`--${name} was given twice.`);
      const value = valueOf(name, flag, given);
      flags[name] = flag.repeatable ? [...flags[name] as string[] ?? [], value] : value;
    } else if (!flag && !(name.startsWith("no-") && declared.get(name.slice(3))?.negatable)) {
      throw invalid(`Unknown flag ${word.split("=")[0]}. See moot ${command.name} --help.`);
    } else if (inline !== undefined) throw invalid(`--${name} takes no value.`);
    else flags[flag ? name : name.slice(3)] = !!flag;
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
