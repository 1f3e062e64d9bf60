// The scripts only pass the words typed so far back to Moot, so they never go out of date.
import { Refusal } from "../../rules/core/refusal.ts";
import { type Command, command, COMMON_FLAGS, type Flags } from "../command.ts";

const SCRIPTS: Record<string, string> = {
  bash: `_moot() {
  COMPREPLY=($(compgen -W "$(moot completions --after="\${COMP_WORDS[*]:1:COMP_CWORD-1}")" -- "$2"))
}
complete -o default -F _moot moot`,
  zsh: `_moot() {
  compadd -- $(moot completions --after="\${words[2,CURRENT-1]}") || _files
}
compdef _moot moot`,
  fish:
    `complete -c moot -a '(moot completions --after=(string join " " -- (commandline -opc)[2..] ""))'`,
};

function nextWords(commands: Command[], typed: string[]): string[] {
  const named = (name: string) => commands.find((command) => command.name === name);
  const current = named(typed.slice(0, 2).join(" ")) ?? named(typed[0]);
  const flags: Flags = { ...current?.flags, ...COMMON_FLAGS };
  const last = Object.entries(flags).find(([name]) => typed.at(-1) === `--${name}`)?.[1];
  if (last?.value) return [...last.choices ?? []];
  const words = commands.map(({ name }) => name.split(" "))
    .filter((name) => name.length > typed.length && typed.every((word, at) => word === name[at]))
    .map((name) => name[typed.length]);
  const options = Object.entries(current ? flags : {}).filter(([, { hidden }]) => !hidden)
    .flatMap(([name, { negatable }]) => negatable ? [`--${name}`, `--no-${name}`] : [`--${name}`]);
  return [...new Set(words), ...options];
}

export const completionsCommand = (commands: () => Command[]): Command =>
  command({
    name: "completions",
    args: "[SHELL]",
    summary: "Print the completion script for bash, zsh or fish",
    details:
      'In ~/.bashrc or ~/.zshrc: eval "$(moot completions)". In fish: moot completions fish | source',
    flags: { after: { value: "WORDS", help: "List what may follow these words", hidden: true } },
    needs: ["env"],
    run(context, [given], { after }) {
      if (after !== undefined) {
        const words = nextWords(commands(), after.split(" ").filter(Boolean));
        return context.result(words, words.join("\n"));
      }
      const shell = given ?? Deno.env.get("SHELL")?.split("/").at(-1) ?? "";
      if (!Object.hasOwn(SCRIPTS, shell)) {
        throw new Refusal("invalid", "Name the shell: bash, zsh or fish.");
      }
      context.result({ shell, script: SCRIPTS[shell] }, SCRIPTS[shell]);
    },
  });
