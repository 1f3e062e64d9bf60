import assert from "node:assert/strict";
import { diagnose } from "../../src/connections/doctor.ts";
import { editConnection, listConnections } from "../../src/connections/manage.ts";
import { testConnection } from "../../src/connections/trial.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";
import { scratchRoster } from "./support.ts";

const error = (status, message) => ({ status, body: { error: { message } } });
const NO_MODEL = error(404, "The model `fake-large` does not exist");

async function test(world, name, answer) {
  world.script = () => answer;
  const connection = await world.roster.connections.find(name);
  return (await testConnection(world.roster, connection, new AbortController().signal)).ok;
}

const isReady = async (world, name) =>
  (await listConnections(world.roster, true)).find((each) => each.name === name).ready;

Deno.test("a failed test takes away Ready, doctor's pass and the default seat", async () => {
  await using world = await scratchRoster();
  await world.add("Wrong");
  for (const name of ["Bo", "Cy"]) await world.add(name, { model: name });
  assert.equal(await test(world, "Wrong", NO_MODEL), false);
  await world.restart();
  assert.equal(await isReady(world, "Wrong"), false);
  const { status, detail } = (await diagnose(world.roster)).find(({ name }) => name === "Wrong");
  assert.equal(status, "problem");
  assert.match(detail, /"Wrong" failed its last test.*does not exist/);
  assert.deepEqual((await world.roster.seat(undefined)).map(({ name }) => name), ["Bo", "Cy"]);
  await assert.rejects(world.start("Wrong", "Bo"), /failed its last test/);
});

Deno.test("only a fault of the connection's own counts, until a test passes", async () => {
  await using world = await scratchRoster();
  await world.add("Ada");
  const lasting = [
    NO_MODEL,
    { status: 404, body: "Not Found" },
    { status: 405 },
    { body: { error: "Unexpected endpoint or method. (POST /chat/completions)" } },
    { body: { status: "ok" } },
    { body: "The server is running" },
    { status: 302, headers: { location: "/login" }, body: "" },
    { body: "<html></html>", headers: { "content-type": "text/html" } },
    error(400, "This is not a chat model"),
    error(401, "Bad key"),
    error(403, "Your project has no access to this"),
  ];
  for (const answer of lasting) {
    assert.equal(await test(world, "Ada", answer), false);
    assert.equal(await isReady(world, "Ada"), false, JSON.stringify(answer));
    await test(world, "Ada", { status: 503 });
    assert.equal(await isReady(world, "Ada"), false, "an outage clears nothing");
    assert.equal(await test(world, "Ada", "OK"), true);
    assert.equal(await isReady(world, "Ada"), true);
  }
  const passing = [
    ...[408, 429, 500, 503, 529].map((status) => ({ status })),
    error(402, "Your credit balance is too low"),
    error(429, "Rate limit exceeded: free-models-per-day"),
    { body: { error: { message: "Overloaded" } } },
    { text: "" },
    { text: "Nothing", cutAfter: 0 },
    { text: "Half an ans", cutAfter: 4 },
  ];
  for (const answer of passing) {
    assert.equal(await test(world, "Ada", answer), false);
    assert.equal(await isReady(world, "Ada"), true, JSON.stringify(answer));
  }
});

Deno.test("an edit to what is sent restores Ready, and a new name does not", async () => {
  await using world = await scratchRoster();
  await world.add("Ada");
  await test(world, "Ada", NO_MODEL);
  const edit = async (changes) => (await editConnection(world.roster, "Ada", changes)).ready;
  assert.equal(await edit({ name: "Ada Two", perspective: "Skeptic" }), false);
  const edits = [
    { model: "other" },
    { model: "other" },
    { key: "another-key-1234" },
    { baseUrl: world.provider.baseUrl("vllm") },
  ];
  for (const changes of edits) {
    await test(world, "Ada", NO_MODEL);
    assert.equal(await edit(changes), true, JSON.stringify(changes));
  }
});

Deno.test("a failed trial of a change leaves the saved connection ready, until it is saved", async () => {
  await using world = await scratchRoster();
  await world.add("Ada");
  world.script = () => NO_MODEL;
  const draft = await world.roster.connections.draft({ like: "Ada", model: "typo" });
  await testConnection(world.roster, draft, new AbortController().signal);
  assert.equal(await isReady(world, "Ada"), true);
  assert.equal((await editConnection(world.roster, "Ada", { model: "typo" })).ready, false);
});

Deno.test("one ready connection sits twice, and the preview and verdict say so", async () => {
  await using provider = startFakeProvider();
  await using moot = await inProcessMoot();
  await seatMembers(moot, provider, { count: 1, perspective: "Skeptic" });
  const { seats, estimate } = await (await moot.fetch("/api/estimate", { body: {} })).json();
  assert.deepEqual(seats.map(({ perspective }) => perspective), ["Skeptic", "Builder"]);
  const said = /Ada and Ada \(2\) are one model \(model-a\) in 2 seats/;
  assert.match(estimate.warnings.join(), said);
  for (const command of ["ask", "jury"]) {
    const { stdout, stderr } = await moot.run([command, "Tabs or spaces?"]);
    assert.match(stderr, said);
    assert.match(stdout.replaceAll("\\", ""), said);
  }
});

Deno.test("research with no member that can search is announced before the start", async () => {
  await using provider = startFakeProvider();
  await using moot = await inProcessMoot();
  await seatMembers(moot, provider, { count: 2 });
  const warnings = async (settings) =>
    (await (await moot.fetch("/api/estimate", { body: { settings } })).json()).estimate.warnings;
  const said = /no member can search the web/;
  assert.deepEqual(await warnings({}), []);
  assert.match((await warnings({ deepResearch: true })).join(), said);
  const { stdout, stderr } = await moot.run(["ask", "Which?", "--research", "--cycles", "1"]);
  assert.match(stderr.split("\n")[0], said);
  assert.match(stdout, said);
  const body = { type: "openai", model: "m", key: "k", baseUrl: provider.baseUrl("openai") };
  await (await moot.fetch("/api/connections", { body })).text();
  assert.deepEqual(await warnings({ research: true }), []);
});
