// Runs what docs/agents.md tells its reader to paste.
import assert from "node:assert/strict";
import { runProcess } from "../../src/host/process.ts";
import { runningServer } from "../../src/host/server_file.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { testWith } from "../support/moot.ts";
import { hasTool, realTools } from "../support/tools.ts";
import { FINDINGS, reporting, reviewing } from "../workspace/reviewing.ts";
import { GUIDE, withMootOnPath } from "./support.ts";

const shell = (script, options) =>
  runProcess({
    command: "bash",
    args: ["-ec", script],
    ...options,
    signal: AbortSignal.timeout(120_000),
  });

const input = { members: ["Ada", "Bo"], cycles: 1 };

/** How each agent's model calls the review tool. */
const CALLS = {
  claude: { name: "mcp__moot__review", input },
  codex: { name: "exec", input: `text(await tools.mcp__moot__review(${JSON.stringify(input)}))` },
};

for (const [name, call] of Object.entries(CALLS)) {
  testWith(
    { [name]: hasTool(name) },
    `${name} is set up in a line, and gets a verdict`,
    async () => {
      await using model = startFakeProvider(({ toolResults }) =>
        toolResults.length ? `Moot says ${toolResults.at(-1)}` : { toolCalls: [call] }
      );
      await using tools = await realTools(model.url, [name]);
      await using council = await reviewing(reporting(FINDINGS));
      await council.moot.json(["server", "stop", "--yes"]);
      const env = withMootOnPath(council.moot);
      env.PATH = `${tools.path}:${env.PATH}`;
      env.CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC = "1";
      const lines = GUIDE.match(new RegExp(`^${name} .*`, "gm")).join("\n");
      const { stdout, stderr } = await shell(lines, { env, cwd: council.repo.path });
      assert.match(stdout, /Moot says.*verdict\W+findings.*evidence\W+verified/s, stdout + stderr);
      assert.ok(runningServer(council.moot.dataDir), "The server should outlive the agent.");
    },
  );
}
