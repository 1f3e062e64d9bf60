import assert from "node:assert/strict";
import { adopt } from "../../src/connections/discovery.ts";
import { saveCouncil } from "../../src/connections/save_council.ts";
import { Council } from "../../src/contract/council.ts";
import { scratchRoster } from "./support.ts";

const council = (name, members, more) =>
  Council.parse({ name, members: members.map((connection) => ({ connection })), ...more });

Deno.test("a council is saved, replaced, renamed, made the default and removed", async () => {
  await using world = await scratchRoster();
  const { councils } = world.roster;
  for (const name of ["A", "B", "C"]) await world.add(name);
  await councils.save(council("Pair", ["a", "b"]), false);
  await councils.save(council("Other", ["b", "c"]), false);
  assert.equal(await world.roster.council(undefined), null);
  await councils.setDefault("pa");

  const trio = council("pair", ["A", "B", "C"], { settings: { cycles: 3 } });
  await assert.rejects(councils.save(trio, false), /--replace/);
  await councils.save(trio, true);
  await assert.rejects(councils.rename("pair", "OTHER"), /already a council/);
  await councils.rename("pair", "Trio");
  await world.roster.connections.edit("C", { name: "See" });
  const { name, names, settings } = await world.roster.council(undefined);
  assert.deepEqual([name, names, settings], ["Trio", ["A", "B", "See"], { cycles: 3 }]);

  await councils.remove("Trio");
  assert.equal(await world.roster.council(undefined), null);
  await assert.rejects(world.roster.council("Trio"), /No council is called "Trio". Choose "Other"/);
});

Deno.test("a council that could never sit is refused", async () => {
  await using world = await scratchRoster();
  await world.add("A");
  const save = async (...args) =>
    await saveCouncil(world.roster, { ...council("X", ...args), without: [] });
  await assert.rejects(save(["A"]), /2 to 8 seats/);
  await assert.rejects(save(["A", "Nobody"]), /No connection/);
  await assert.rejects(save(["A", "A"], { settings: { drafter: "C" } }), /not one of the members/);
  await assert.rejects(save(["A", "A"], { settings: { neutralDrafter: true } }), /three seats/);
  await assert.rejects(save(["A", "A"], { settings: { level: "full-access" } }), /level/);
  assert.deepEqual(await world.roster.councils.list(), []);
});

Deno.test("a removed member is never silently dropped, and adding it again mends all", async () => {
  await using world = await scratchRoster();
  for (const name of ["A", "B", "Bee"]) await world.add(name);
  await world.roster.councils.save(council("Pair", ["A", "B"]), false);
  const seats = await world.seat("A", "B");
  await world.roster.connections.remove("B");
  const { members, removed } = await world.roster.council("Pair");
  assert.deepEqual(removed, ["B"]);
  await assert.rejects(world.roster.seat(members, "meeting"), /"B" was removed.*connections add/);
  await assert.rejects(world.roster.assertReady(seats), /"B" was removed/);

  await world.add("B");
  assert.deepEqual((await world.roster.council("Pair")).removed, []);
  await world.roster.assertReady(seats);
});

Deno.test("one OpenRouter key gives a council of free models of three families", async () => {
  await using world = await scratchRoster();
  const ids = [
    "google/gemma-3-27b-it:free",
    "meta-llama/llama-3.3-70b-instruct:free",
    "qwen/qwen3-4b:free",
    "qwen/qwen3-235b:free",
    "meta-llama/llama-guard-4:free",
    "openai/gpt-5",
  ];
  world.models.push(...ids.map((id, age) => ({ id, created: 1790000000 + age })));
  const provider = { type: "openrouter", baseUrl: world.provider.baseUrl("openrouter"), key: "k" };
  const adopted = await adopt(world.roster, [provider]);
  assert.deepEqual(adopted.connections.map(({ model }) => model), [ids[3], ids[1], ids[0]]);
  assert.match(adopted.warnings.join(), /50 calls a day/);
  const seats = await world.roster.seat((await world.roster.council(adopted.council)).members);
  assert(seats.every(({ price }) => price.output === 0));

  await adopt(world.roster, [provider]);
  assert.equal((await world.roster.connections.list()).length, 3);
  assert.equal((await world.roster.councils.list()).length, 1);
});

Deno.test("one local model is enough for a meeting, and a bad key holds up nothing", async () => {
  await using world = await scratchRoster();
  world.models.splice(1);
  world.onList = ({ type }) => type === "openai" ? { status: 401 } : undefined;
  const bad = { type: "openai", baseUrl: world.provider.baseUrl("openai"), key: "k" };
  await assert.rejects(adopt(world.roster, [bad]), /OpenAI rejects that key/);
  const local = { type: "compatible", preset: "ollama", baseUrl: world.provider.baseUrl("ollama") };
  const { warnings } = await adopt(world.roster, [bad, local]);
  assert.match(warnings.join(), /OpenAI/);
  const seats = await world.roster.seat(undefined, "meeting");
  assert.deepEqual(seats.map((seat) => seat.perspective), ["Builder", "Skeptic", "Pragmatist"]);
});
