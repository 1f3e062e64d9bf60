// How a command is declared. Help, completions and the reference are all made from these.
import type { Context } from "./context.ts";
import type { Permission } from "./permissions.ts";

export interface Flag {
  help: string;
  /** What its value is called in the help. A flag without one is a switch. */
  value?: string;
  number?: true;
  repeatable?: true;
  choices?: readonly string[];
  /** `--no-NAME` turns the switch off, where a council or an earlier choice turned it on. */
  negatable?: true;
  hidden?: true;
}

export type Flags = Record<string, Flag>;

type Value<F extends Flag> = F extends { number: true } ? number
  : F extends { repeatable: true } ? string[]
  : F extends { choices: readonly (infer Choice)[] } ? Choice
  : F extends { value: string } ? string
  : boolean;

export type Values<Declared extends Flags> = { [Name in keyof Declared]?: Value<Declared[Name]> };

export interface Command<Declared extends Flags = Flags> {
  /** One word, or two for a subcommand. */
  name: string;
  /** `ID [TEXT]`. The last may end in `...`. */
  args?: string;
  summary: string;
  /** More for `--help`, such as an example. */
  details?: string;
  flags?: Declared;
  /** What it needs, besides the network, once it has found its server. The rest is revoked. */
  keeps?: Permission[];
  /** For a command that uses no server: all that it holds. */
  needs?: Permission[];
  /** Returns the exit status, if that is not 0. Import anything heavy in here, to keep start-up quick. */
  run(
    context: Context,
    args: string[],
    flags: Values<Declared>,
  ): Promise<number | void> | number | void;
}

export const command = <const Declared extends Flags>(declared: Command<Declared>): Command =>
  declared as Command;

export const COMMON_FLAGS = {
  json: { help: "Print the result as JSON" },
  quiet: { help: "Print no progress" },
  yes: { help: "Answer yes to any question" },
  code: { value: "CODE", help: "Pair with the server at MOOT_URL; needed once" },
  help: { help: "Show this help" },
} as const satisfies Flags;
