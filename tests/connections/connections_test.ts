import assert from "node:assert/strict";
import { endpointOf } from "../../src/connections/endpoint.ts";
import {
  editConnection,
  listConnectionModels,
  listConnections,
} from "../../src/connections/manage.ts";
import { filesWith } from "../store/support.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { scratchRoster, smallCall } from "./support.ts";

const KEY = "tagged-roster-key-5f1c";
const sawKey = ({ requests, listings }) => JSON.stringify([requests, listings]).includes(KEY);

Deno.test("a saved key reaches its provider, and is in no view or file", async () => {
  await using world = await scratchRoster();
  const saved = await world.add("A", { type: "openai", key: ` ${KEY}\r\n` });
  assert.deepEqual(filesWith(world.dataDir, KEY), []);
  await world.restart();
  const [seat] = await world.seat("A");
  await (await world.roster.member(seat)).speak(smallCall());
  assert.equal(world.provider.requests[0].headers.authorization, `Bearer ${KEY}`);
  const shown = [saved, seat, await listConnections(world.roster, true)];
  assert(!JSON.stringify(shown).includes(KEY));
});

Deno.test("a saved key does not follow its connection to another address", async () => {
  await using world = await scratchRoster();
  await using elsewhere = startFakeProvider();
  const { id, baseUrl } = await world.add("A", { key: KEY });
  const respelt = await editConnection(world.roster, "A", { baseUrl: `${baseUrl}/` });
  assert.equal(respelt.credential, "saved");

  const away = { type: "compatible", baseUrl: elsewhere.baseUrl("compatible") };
  await listConnectionModels(world.roster, { ...away, like: id }, {});
  assert.equal((await world.add("B", { ...away, like: id })).credential, "none");
  const moved = await editConnection(world.roster, "A", away);
  assert.equal(moved.credential, "none");
  assert.match(moved.warnings[0], /old address/);
  assert(elsewhere.listings.length && !sawKey(elsewhere));
});

Deno.test("a second model can share the first one's address and key, if asked", async () => {
  await using world = await scratchRoster();
  await world.add("A", { type: "openai", key: KEY });
  assert.equal((await world.add("B", { type: "openai", like: "A" })).credential, "saved");
  assert.equal((await world.add("C", { type: "openai" })).credential, "none");
});

Deno.test("a key from the environment goes only to its vendor", () => {
  Deno.env.set("XAI_API_KEY", KEY);
  try {
    assert.equal(endpointOf({ type: "grok" }).key, KEY);
    assert.equal(endpointOf({ type: "hermes", baseUrl: "https://api.x.ai/v1/" }).key, KEY);
    for (const baseUrl of ["http://localhost:1/v1", "https://api.x.ai.example/v1"]) {
      assert.equal(endpointOf({ type: "grok", baseUrl }).key, undefined);
      assert.equal(endpointOf({ type: "hermes", baseUrl }).key, undefined);
    }
    assert.equal(endpointOf({ type: "openai", baseUrl: "https://api.x.ai/v1" }).key, undefined);
  } finally {
    Deno.env.delete("XAI_API_KEY");
  }
});

Deno.test("a refused connection or edit saves nothing", async () => {
  await using world = await scratchRoster();
  await world.add("A", { key: KEY });
  const before = await listConnections(world.roster, false);
  await assert.rejects(world.add("a"), /already a connection "A"/);
  await assert.rejects(world.add("B", { model: undefined }), /--model/);
  await assert.rejects(world.add("B", { baseUrl: undefined }), /base URL or a preset/);
  await assert.rejects(world.add("B", { type: "codex" }), /own sign-in/);
  await assert.rejects(world.add("B", { type: "openai", preset: "ollama" }), /preset goes with/);
  const exposed = { baseUrl: "http://models.invalid/v1", key: KEY };
  await assert.rejects(world.roster.connections.edit("A", exposed), /unencrypted/);
  await assert.rejects(world.roster.connections.edit("A", { type: "openai" }), /cannot change/);
  assert.deepEqual(await listConnections(world.roster, false), before);
});

Deno.test("of two connections added at once under one name, one is saved", async () => {
  await using world = await scratchRoster();
  const outcomes = await Promise.allSettled([world.add("Twin"), world.add("twin")]);
  assert.deepEqual(outcomes.map(({ status }) => status), ["fulfilled", "rejected"]);
  assert.equal((await world.add(undefined)).name, "fake-large");
  assert.equal((await world.add(undefined)).name, "fake-large 2");
});

Deno.test("an unlisted id saves with a warning, and a listed one with none", async () => {
  await using world = await scratchRoster();
  assert.deepEqual((await world.add("A")).warnings, []);
  const unlisted = await world.add("B", { model: "fake-lrage" });
  assert.match(unlisted.warnings.join(), /fake-lrage is not listed/);
  assert(unlisted.ready);
  await world.start("A", "B");
  assert.match((await world.add("C", { model: "fake-embedding" })).warnings[0], /conversation/);
  world.models.push({ id: "just-pulled:latest" });
  assert.deepEqual((await world.add("D", { model: "just-pulled" })).warnings, []);
});

Deno.test("a model list is filtered, newest first, cached, and outlives its provider", async () => {
  await using world = await scratchRoster();
  const input = { type: "compatible", baseUrl: world.provider.baseUrl("compatible") };
  const list = (options = {}) => listConnectionModels(world.roster, input, options);
  const ids = ({ models }) => models.map(({ id }) => id);
  assert.deepEqual(ids(await list()), ["fake-large", "fake-medium", "fake-small"]);
  assert.equal(ids(await list({ all: true })).length, 4);
  assert.equal(world.provider.listings.length, 1);

  await world.restart();
  world.onList = () => ({ hang: true });
  const last = await list({ refresh: true });
  assert.equal(last.problem.kind, "unreachable");
  assert.deepEqual(ids(last), ["fake-large", "fake-medium", "fake-small"]);
});
