import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";

const OWN_KEY = "owners-environment-key-77aa";
const get = async (moot, route) => await (await moot.fetch(`/api/${route}`)).json();

async function post(moot, council, rest = {}) {
  const response = await moot.fetch("/api/councils/import", { body: { council, ...rest } });
  return { status: response.status, text: await response.text() };
}

const fileOf = (connection, name = "Team") => ({
  mootCouncil: 1,
  name,
  members: [{ connection: connection.name }, { connection: connection.name }],
  connections: [connection],
});

Deno.test("a council goes to a teammate without its keys, and sits there", async () => {
  await using provider = startFakeProvider();
  let exported;
  {
    await using moot = await inProcessMoot();
    const secrets = { key: "saved-key-4f1c9", headers: { "x-team": "header-value-9d2e" } };
    await seatMembers(moot, provider, { count: 2, perspective: "Skeptic", ...secrets });
    await moot.json(["councils", "save", "Team", "--members", "Ada,Bo", "--drafter", "Bo"]);
    exported = (await moot.run(["councils", "export", "Team"])).stdout;
    assert.doesNotMatch(exported, /saved-key|header-value|sealed/);
    const again = await post(moot, JSON.parse(exported), { name: "Copy" });
    assert.deepEqual(JSON.parse(again.text).added, []);
  }
  await using moot = await inProcessMoot();
  const file = join(moot.home, "council.json");
  writeFileSync(file, `\ufeff${exported.replaceAll("\n", "\r\n")}`, "utf16le");
  const unasked = await moot.run(["councils", "import", file]);
  assert.match(unasked.stderr, /adds connections to http:\/\/127\.0\.0\.1.*--yes/);
  assert.deepEqual(await get(moot, "connections"), []);

  const imported = await moot.run(["councils", "import", file, "--yes"]);
  assert.match(imported.stdout, /Ada as Skeptic, Bo as Skeptic\s+drafter Bo/);
  assert.match(imported.stderr, /Ada needs a key and the header x-team/);
  assert.equal((await moot.json(["ask", "Tabs?", "--council", "Team"])).drafter, "Bo");
  assert.match((await moot.run(["councils", "import", file])).stderr, /already a council "Team"/);
  assert.equal((await moot.run(["councils", "import", file, "--replace"])).code, 0);
  assert.equal((await get(moot, "connections")).length, 2);
});

Deno.test("an imported file gets no key of the owner's, and takes no connection's place", async () => {
  await using own = startFakeProvider();
  await using other = startFakeProvider();
  await using moot = await inProcessMoot({ env: { OPENAI_API_KEY: OWN_KEY } });
  await seatMembers(moot, own, { count: 2, key: "saved-key-4f1c9" });
  await moot.json(["councils", "save", "Mine", "--members", "Ada,Bo"]);
  await moot.json(["connections", "remove", "Bo", "--yes"]);
  const [ada] = await get(moot, "connections");
  const theirs = { type: "compatible", model: "model-a", baseUrl: other.baseUrl("compatible") };

  for (const extra of [{ like: "Ada" }, { key: "k" }, { sealedKey: "k" }, { id: ada.id }]) {
    const refused = await post(moot, fileOf({ ...theirs, name: "X", ...extra }), {
      confirmed: true,
    });
    assert.equal(refused.status, 400, refused.text);
  }
  const half = fileOf({ ...theirs, name: "X" });
  half.members[1] = { connection: "Ada" };
  assert.match((await post(moot, half, { confirmed: true })).text, /not among its connections/);
  assert.equal((await get(moot, "connections")).length, 1);

  const lookAlikes = [
    { ...theirs, name: "Ada" },
    { ...theirs, name: "Bo", model: "model-b" },
    { ...theirs, name: ada.id, model: "model-c" },
    { name: "Vendor", type: "openai", model: "gpt-5", baseUrl: other.baseUrl("openai") },
  ];
  for (const [at, connection] of lookAlikes.entries()) {
    const { status } = await post(moot, fileOf(connection, `Team ${at}`), { confirmed: true });
    assert.equal(status, 201);
    await moot.run(["ask", "Tabs?", "--council", `Team ${at}`]);
  }
  assert(other.requests.length > 0);
  assert.doesNotMatch(JSON.stringify(other.requests.map(({ headers }) => headers)), /-key-/);
  const after = await get(moot, "connections");
  assert.deepEqual(after[0], ada);
  assert.deepEqual(after.slice(1).map(({ credential }) => credential), Array(4).fill("none"));
  assert.deepEqual((await get(moot, "councils/Mine")).removed, ["Bo"]);
});
