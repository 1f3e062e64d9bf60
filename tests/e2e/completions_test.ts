// Each shell is set up as `moot completions --help` says, and Tab is pressed in it.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { withMootOnPath } from "../mcp/support.ts";
import { scratchMoot, testWith } from "../support/moot.ts";
import { hasProgram } from "../support/project.ts";
import { writeFiles } from "../support/repo.ts";
import { openTerminal, TERMINAL } from "../support/terminal.ts";

const SHELLS = {
  bash: { args: ["--norc"], setUp: 'eval "$(moot completions)"' },
  zsh: { args: ["-f"], setUp: 'autoload compinit; compinit -u -D; eval "$(moot completions)"' },
  fish: { args: ["--no-config"], setUp: "moot completions fish | source" },
};

/** What is typed before Tab, and what the line then holds. */
const LINES = {
  "moot reconv": "moot reconvene",
  "moot server rest": "moot server restart",
  "moot ask Why --cyc": "moot ask Why --cycles",
  "moot ask Why --no-res": "moot ask Why --no-research",
  "moot ask Why --floor ro": "moot ask Why --floor rounds",
  "moot ask Why --attach agree": "moot ask Why --attach agreement.txt",
};

for (const [shell, { args, setUp }] of Object.entries(SHELLS)) {
  const needs = { ...TERMINAL, [shell]: hasProgram(shell) };
  testWith(needs, `${shell} completes commands, flags, their values and files`, async () => {
    await using moot = await scratchMoot();
    writeFiles(moot.cwd, { "agreement.txt": "" });
    const env = { ...withMootOnPath(moot), SHELL: `/bin/${shell}` };
    await using terminal = openTerminal({ command: shell, args }, { env, cwd: moot.cwd });
    terminal.type(`${setUp}; echo set' 'up\r`);
    await terminal.shows(/set up\n.+/);
    for (const [typed, completed] of Object.entries(LINES)) {
      // Ctrl-A goes to the start of the line, so that it is printed instead of run.
      terminal.type(`${typed}\t\x01echo line:\r`);
      await terminal.shows(new RegExp(`^line:${completed}\n.+`, "m"));
    }
    assert.ok(!existsSync(moot.dataDir), "Completing should start no server.");
  });
}

Deno.test("a shell with no completions is refused", async () => {
  await using moot = await scratchMoot();
  const { code, stdout, stderr } = await moot.run(["completions"], { env: { SHELL: "/bin/csh" } });
  assert.deepEqual([code, stdout], [1, ""]);
  assert.match(stderr, /bash, zsh or fish/);
});
