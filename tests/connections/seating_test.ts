import assert from "node:assert/strict";
import { editConnection } from "../../src/connections/manage.ts";
import { SeatChoice } from "../../src/contract/connection.ts";
import { PERSPECTIVES, perspectiveText } from "../../src/contract/perspectives.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { scratchRoster, smallCall } from "./support.ts";

const names = (seats) => seats.map(({ name }) => name);

Deno.test("members are named by id, name or prefix, and never guessed", async () => {
  await using world = await scratchRoster();
  const { id } = await world.add("Café");
  for (const name of ["Max", "Maxine", "Maxwell"]) await world.add(name);
  const seats = await world.seat("CAFE\u0301", "max", "maxi", id.slice(0, 6));
  assert.deepEqual(names(seats), ["Café", "Max", "Maxine", "Café (2)"]);
  assert.deepEqual(seats.map(({ id }) => id), ["A", "B", "C", "D"]);
  await assert.rejects(world.seat("ma"), /could be "Max", "Maxine" or "Maxwell"/);
  await assert.rejects(world.seat("Zed"), /No connection is called "Zed"/);
  await world.roster.connections.remove("Maxwell");
  await world.roster.connections.remove("Max");
  await assert.rejects(world.seat("Max"), /"Max" was removed/);
});

Deno.test("the default is the ready connections; a jury takes three families", async () => {
  await using world = await scratchRoster();
  await assert.rejects(world.roster.seat(undefined, "meeting"), /none is ready/);
  await world.add("Keyless", { type: "openai" });
  await assert.rejects(world.roster.seat(undefined), /none is ready.*no key for "Keyless"/);
  await world.add("gpt-a", { model: "gpt-4o" });
  assert.deepEqual(names(await world.roster.seat(undefined, "meeting")), ["gpt-a", "gpt-a (2)"]);
  for (const model of ["gpt-4.1", "llama-3.3-70b", "qwen3-8b"]) await world.add(model, { model });
  const seated = async (procedure) => names(await world.roster.seat(undefined, procedure));
  assert.deepEqual(await seated("meeting"), ["gpt-a", "gpt-4.1", "llama-3.3-70b", "qwen3-8b"]);
  assert.deepEqual(await seated("jury"), ["gpt-a", "llama-3.3-70b", "qwen3-8b"]);
});

Deno.test("a seat has the owner's figures, else the list's, and an unknown price is null", async () => {
  await using world = await scratchRoster();
  const price = { input: 7, cachedInput: 7, cacheWrite: 7, output: 9 };
  await world.add("Unknown");
  await world.add("Local", { preset: "llamacpp" });
  await world.add("Cloud", { preset: "ollama", model: "big:120b-cloud" });
  await world.add("Listed", { type: "openrouter", key: "k" });
  await world.add("Own", { type: "openrouter", key: "k", price, contextTokens: 5000 });
  await world.add("Table", { type: "openai", key: "k", model: "gpt-4o" });
  const seats = await world.seat("Unknown", "Local", "Cloud", "Listed", "Own", "Table");
  assert.deepEqual(seats.map(({ price }) => price?.output ?? null), [null, 0, null, 4, 9, 10]);
  assert.deepEqual(
    seats.map(({ contextTokens }) => contextTokens),
    [32768, 32768, 32768, 200000, 5000, 128000],
  );
  assert.equal(seats[2].recipient, "Ollama's cloud");
});

Deno.test("a seat may have its own perspective, and may go through Hermes", async () => {
  await using world = await scratchRoster();
  await world.add("A", { type: "openai", key: "k", perspective: "devils-advocate" });
  const choices = [{}, { perspective: "" }, { perspective: " A tax lawyer ", via: "hermes" }]
    .map((choice) => SeatChoice.parse({ connection: "A", ...choice }));
  const seats = await world.roster.seat(choices, "jury");
  assert.deepEqual(seats.map((seat) => [seat.perspective, seat.type, seat.browses, seat.tools]), [
    ["Devil's advocate", "openai", true, "moot"],
    ["", "openai", true, "moot"],
    ["A tax lawyer", "hermes", false, "none"],
  ]);
  await assert.rejects(world.roster.assertReady(seats), /Hermes/);
  assert.equal(PERSPECTIVES.length, 10);
  assert.match(perspectiveText("SKEPTIC"), /^Skeptic\. .*evidence/);
});

Deno.test("a key that the provider rejects stops a start until it is accepted", async () => {
  await using world = await scratchRoster();
  world.onList = () => ({ status: 401 });
  assert.match((await world.add("A", { type: "anthropic", key: "k" })).warnings[0], /rejects/);
  await world.restart();
  await assert.rejects(world.start("A"), /rejects the key.*moot connections edit A --key-stdin/);
  world.onList = undefined;
  await world.start("A");
  const asked = world.provider.listings.length;
  await world.start("A");
  assert.equal(world.provider.listings.length, asked, "a sound connection needs no request");
  assert.equal(world.provider.requests.length, 0);
});

Deno.test("a list that is missing, forbidden or failing never stops a start", async () => {
  for (const status of [403, 404, 500]) {
    await using world = await scratchRoster();
    world.onList = () => ({ status });
    assert.match((await world.add("A", { key: "k" })).warnings[0], /could not be checked/);
    await world.start("A");
  }
});

Deno.test("a model that failed and has left the list is named as retired", async () => {
  await using world = await scratchRoster();
  await world.add("A");
  const [seat] = await world.seat("A");
  world.models.pop();
  world.script = () => ({ status: 404 });
  await (await world.roster.member(seat)).speak(smallCall());
  await assert.rejects(world.start("A"), /no longer lists fake-large.*edit A --model ID/);
  await editConnection(world.roster, "A", { model: "fake-medium" });
  await world.start("A");

  await (await world.roster.member(seat)).speak(smallCall());
  assert.equal(world.provider.requests.at(-1).model, "fake-large", "no other model stands in");
});

Deno.test("a local server that has stopped is named, with how to start it", async () => {
  await using world = await scratchRoster();
  {
    await using local = startFakeProvider();
    await world.add("My model", { preset: "ollama", baseUrl: local.baseUrl("ollama") });
  }
  await assert.rejects(world.start("My"), /Nothing answers.*`ollama serve`.*edit 'My model'/);
});

Deno.test("a missing key names its variable only where that could supply it", async () => {
  await using world = await scratchRoster();
  Deno.env.delete("GEMINI_API_KEY");
  await world.add("Vendor", { type: "gemini", baseUrl: undefined });
  await world.add("Proxy", { type: "gemini" });
  const missing = (variable) => ({ code: "missing-key", details: { variable } });
  await assert.rejects(world.start("Vendor"), missing("GEMINI_API_KEY"));
  await assert.rejects(world.start("Proxy"), missing(undefined));
});

Deno.test("a seat's content never goes to anyone but the recipient on the record", async () => {
  await using world = await scratchRoster();
  await world.add("A");
  const seats = await world.seat("A");
  await world.roster.connections.edit("A", { baseUrl: "https://models.invalid/v1" });
  await assert.rejects(world.roster.assertReady(seats), /now sends to models.invalid/);
  await assert.rejects(world.roster.member(seats[0]), /now sends to models.invalid/);
});
