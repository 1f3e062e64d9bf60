// Writes docs/commands.md from the commands' own help, and docs/results.md from the schemas.
// With --check, fails if either is out of date.
import { COMMON_FLAGS, type Flags } from "../src/cli/command.ts";
import { COMMANDS, GROUPS } from "../src/cli/commands.ts";
import { helpFor } from "../src/cli/help.ts";
import { resultsPage } from "./results_page.ts";

const common = Object.keys(COMMON_FLAGS as Flags).map((name) => `--${name}`);
const isCommon = (line: string): boolean => common.includes(line.trim().split(" ")[0]);

const sections = Object.entries(GROUPS).flatMap(([title, commands]) => [
  `## ${title}`,
  ...commands.map((command) => {
    const help = helpFor(command, []).split("\n").filter((line) => !isCommon(line)).join("\n");
    return `### ${command.name}\n\n\`\`\`text\n${help.trim()}\n\`\`\``;
  }),
]);
const flags = helpFor({ ...COMMANDS[0], flags: {} }, []).split("\n").filter(isCommon)
  .map((line) => line.trim()).join("\n");
const commandsPage = `# Commands

Made from \`--help\` by \`deno task reference\`. Results go to standard output, and progress to standard
error. An ID may be any unambiguous prefix. Every command also takes:

\`\`\`text
${flags}
\`\`\`

${sections.join("\n\n")}
`;

const PAGES = { "docs/commands.md": commandsPage, "docs/results.md": resultsPage() };

for (const [path, page] of Object.entries(PAGES)) {
  if (!Deno.args.includes("--check")) await Deno.writeTextFile(path, page);
  else if (page !== await Deno.readTextFile(path)) {
    console.error(`${path} is out of date. Run: deno task reference`);
    Deno.exit(1);
  }
}
