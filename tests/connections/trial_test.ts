import assert from "node:assert/strict";
import { testConnection } from "../../src/connections/trial.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { scratchRoster } from "./support.ts";

const KEY = "tagged-trial-key-90ab";

async function trial(world, fields = {}) {
  const baseUrl = world.provider.baseUrl("openai");
  const input = { type: "openai", model: "fake-large", baseUrl, key: KEY, ...fields };
  const draft = await world.roster.connections.draft(input);
  const report = await testConnection(world.roster, draft, new AbortController().signal);
  assert(!JSON.stringify(report).includes(KEY));
  assert.equal(report.ok, report.stages.every(({ status }) => status === "passed"));
  return report.stages.map(({ status }) => status).join(" ");
}

Deno.test("a test makes one call and stores nothing", async () => {
  await using world = await scratchRoster();
  assert.equal(await trial(world), "passed passed passed");
  assert.equal(world.provider.requests.length, 1);
  assert.deepEqual(await world.roster.connections.list(), []);
});

Deno.test("a test fails at the stage that is at fault", async () => {
  await using world = await scratchRoster();
  const stopped = startFakeProvider();
  await stopped[Symbol.asyncDispose]();
  assert.equal(await trial(world, { baseUrl: stopped.url }), "failed skipped skipped");
  assert.equal(await trial(world, { key: undefined }), "skipped failed skipped");
  world.script = () => ({ status: 401, body: { error: { message: `Bad key ${KEY}` } } });
  assert.equal(await trial(world), "passed failed skipped");
  for (const answer of [{ status: 404 }, { text: "" }, { text: "Half an ans", cutAfter: 4 }]) {
    world.script = () => answer;
    assert.equal(await trial(world), "passed passed failed", JSON.stringify(answer));
  }
});
