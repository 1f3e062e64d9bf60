import { type Command, COMMON_FLAGS, type Flags } from "./command.ts";
import { bold, table } from "./terminal.ts";

const usage = ({ name, args }: Command): string => [name, args].filter(Boolean).join(" ");

export function overview(groups: Record<string, Command[]>): string {
  const rows = Object.entries(groups).flatMap(([title, commands]) => [
    [""],
    [bold(title)],
    ...commands.map((command) => [`  ${usage(command)}`, command.summary]),
  ]);
  return `Moot: AI models debate your question by fixed rules, and hand back a verdict with evidence.

Start with \`moot\` for the web app, \`moot demo\`, or \`moot ask "SQLite or Postgres?"\`.
${table(rows)}

Every command takes --json, --quiet, --yes and --help. An ID may be a prefix.
Exit status: 0 approved, 1 error, 2 objections or findings, 3 checks failed, 4 incomplete, 5 unsettled.`;
}

export function helpFor(command: Command, all: Command[]): string {
  const flags = Object.entries({ ...command.flags, ...COMMON_FLAGS } as Flags)
    .filter(([, { hidden }]) => !hidden)
    .map(([name, { value, help, choices, repeatable, negatable }]) => [
      `--${negatable ? "[no-]" : ""}${name}${value ? ` ${value}` : ""}`,
      `${help}${choices ? `: ${choices.join(", ")}` : ""}${repeatable ? " (repeatable)" : ""}`,
    ]);
  const related = all.filter(({ name }) => name.startsWith(`${command.name} `))
    .map((each) => [`moot ${usage(each)}`, each.summary]);
  return [
    `Usage: moot ${usage(command)}`,
    `${command.summary}.`,
    command.details,
    table(flags, "  "),
    table(related, "  "),
  ].filter(Boolean).join("\n\n");
}
