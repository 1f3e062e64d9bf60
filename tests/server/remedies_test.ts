import assert from "node:assert/strict";
import { FOLDER_IN_USE } from "../../src/cli/local_server.ts";
import { advice, flag, Refusal, reworded } from "../../src/rules/core/refusal.ts";
import { SETTINGS } from "../../src/rules/core/setting_table.ts";
import { agentOf } from "../mcp/support.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";

Deno.test("a remedy outlives wrapping, and only its own words are reworded", () => {
  const inner = new Refusal("invalid", advice`git said --force. Raise ${flag("timeLimit")}.`);
  const outer = advice`Nothing was applied: ${inner}`;
  assert.equal(outer.message, "Nothing was applied: git said --force. Raise --time-limit.");
  assert.equal(reworded(outer, () => "$&"), "Nothing was applied: git said --force. Raise $&.");
  assert.equal(reworded(outer, () => undefined), outer.message);
  for (const [name, { flag: own, kind }] of Object.entries(SETTINGS)) {
    if (kind !== "commands") assert.equal(flag(name).message, `--${own}`);
  }
});

Deno.test("one refusal is worded for the API, the command line and an agent", async () => {
  await using provider = startFakeProvider();
  await using moot = await inProcessMoot();
  await seatMembers(moot, provider);
  const body = { brief: "Tabs?", settings: { level: "read-only" } };
  const { error } = await (await moot.fetch("/api/meetings", { body })).json();
  const message = "The read-only level needs a folder. Give one with --path.";
  const remedies = [{ action: "set", name: "path", words: "--path" }];
  assert.deepEqual(error, { code: "invalid", message, remedies });
  assert.deepEqual(await moot.json(["ask", "Tabs?", "--level", "read-only"]), {
    error: message,
    code: "invalid",
  });

  assert.equal((await moot.run(["serve", "--background"])).code, FOLDER_IN_USE);
  assert.equal((await moot.run(["serve"])).code, 1);

  const keyless = { type: "openai", name: "Keyless", model: "gpt-5" };
  const saved = await (await moot.fetch("/api/connections", { body: keyless })).json();
  assert.match(saved.problem, /save one with `moot connections edit Keyless --key-stdin`\.$/);
  assert.deepEqual(saved.remedies.map(({ action, name }) => [action, name]), [
    ["edit-connection", saved.id],
  ]);

  await using agent = await agentOf(moot);
  const missing = await agent.call("result", { id: "nothing" });
  assert.equal(missing.error, 'No meeting has the id "nothing". See the recall tool.');
  const unready = await agent.call("ask", { brief: "Tabs?", members: ["Ada", "Keyless"] });
  assert.match(unready.error, /--key-stdin.*Tell the owner/);
});
