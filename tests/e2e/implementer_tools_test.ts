// The implementer is told the checks, and can run them as they will be run.
import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { IMPLEMENTING, implementing, writesPrices } from "../support/implementing.ts";
import { testWith } from "../support/moot.ts";
import { hasProgram, makeVenv, RIGHT } from "../support/project.ts";
import { hasTool } from "../support/tools.ts";

for (const drafter of ["api", "codex", "claude"]) {
  const needs = {
    ...IMPLEMENTING,
    python3: hasProgram("python3"),
    [drafter]: drafter === "api" || hasTool(drafter),
  };
  testWith(needs, `${drafter} runs the checks that it is told, in its own checkout`, async () => {
    const told = ({ text }) =>
      text.match(/owner's checks, which.*\n((?:- .*\n)+)/)?.[1].replace(/^- /gm, "");
    await using it = await implementing((request) => `${writesPrices(RIGHT)}\n${told(request)}`, {
      drafter,
    });
    const venv = join(it.repo.path, ".venv");
    makeVenv(venv);
    const script = "import os, sys\nprint('python in', sys.prefix, 'CI', os.environ['CI'])\n";
    it.repo.write({
      ".git/info/exclude": ".venv\n",
      ".venv/bin/pytest": `#!${venv}/bin/python3\n${script}`,
    });
    chmodSync(join(venv, "bin/pytest"), 0o755);
    const checks = ["shop-test", "pytest", `${venv}/bin/pytest`];
    const result = await it.ask(...checks.flatMap((command) => ["--check", command]));
    assert.equal(result.verdict.code, "approved", result.said);
    const output = it.provider.requests.find(({ step, toolResults }) =>
      step === "draft" && toolResults.length
    ).toolResults[0];
    assert.match(output, /3 x 4 = 12/);
    assert.equal(output.match(/python in \S+-draft\/\.venv CI 1/g)?.length, 2, output);
  });
}

testWith(
  IMPLEMENTING,
  "full access with the network off is refused, also on resuming",
  async () => {
    await using it = await implementing(() => writesPrices(RIGHT));
    const flags = ["--level", "full-access", "--acknowledge-full-access", "--no-network"];
    const refusal = /the network cannot be turned off.*--level workspace-write/;
    assert.match((await it.ask(...flags)).said, refusal);
    assert.equal(it.provider.requests.length, 0);
    const { id } = await it.ask("--no-network");
    for (const command of [["resume", id], ["reconvene", id, "Go on."]]) {
      assert.match((await it.run(...command, ...flags)).said, refusal);
    }
  },
);
