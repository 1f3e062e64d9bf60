import assert from "node:assert/strict";
import { inProcessMoot, testWith } from "../support/moot.ts";
import { SANDBOX } from "../workspace/support.ts";

testWith(SANDBOX, "the demo review runs its proof, and offers no folder of its own", async () => {
  await using moot = await inProcessMoot();
  await moot.start();
  const { code, stdout, stderr } = await moot.run(["demo", "--review", "--json"]);
  assert.equal(code, 2, stderr);
  const { id, simulated, findings, setAside } = JSON.parse(stdout);
  assert.ok(simulated);
  const statuses = [...findings, ...setAside].map(({ status }) => status);
  assert.deepEqual(statuses, ["reproduced", "confirmed", "withdrawn"]);
  const { exitCode, baseExitCode, output } = findings[0].proof;
  assert.deepEqual([exitCode, baseExitCode], [1, 0]);
  assert.match(output, /Expected 7 backups, found 6/);
  assert.equal((await moot.run(["export", id, "--format", "sarif"])).code, 0);
  assert.deepEqual(await (await moot.fetch("/api/workspaces/recent")).json(), []);
});
