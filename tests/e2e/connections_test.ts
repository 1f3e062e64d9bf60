import assert from "node:assert/strict";
import { join } from "node:path";
import { filesWith } from "../store/support.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot, scratchMoot, testWith } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";
import { hasTool, realTools } from "../support/tools.ts";

const KEY = "tagged-e2e-key-77d2";
const words = (text) => text.split(" ");

async function assertRefused(running, pattern) {
  const { code, stderr } = await running;
  assert.equal(code, 1, stderr);
  assert.match(stderr, pattern);
  assert.equal(stderr.trim().split("\n").length, 1, stderr);
}

Deno.test("connections are added, tested, edited, seated and removed", async () => {
  await using provider = startFakeProvider();
  await using moot = await inProcessMoot();
  const outputs = [];
  const run = async (line, options) => {
    const result = await moot.run(words(line), options);
    outputs.push(result.stdout, result.stderr);
    return result;
  };
  const at = (type) => `--type ${type} --base-url ${provider.baseUrl(type)}`;

  const first = `connections add ${at("anthropic")} --name One --model fake-large --key-env MINE`;
  assert.equal((await run(`${first} --role skeptic`, { env: { MINE: KEY } })).stderr, "");
  const second = `connections add ${at("gemini")} --name Two --model typo --key-stdin`;
  assert.match((await run(second, { stdin: `${KEY}\r\n` })).stderr, /typo is not listed/);
  assert.match((await run("models two")).stdout, /MODEL.*\n(fake-\w+ .*\n){3}$/);
  await run("connections edit two --model fake-small --context 16k --price 3,15");

  const listed = JSON.parse((await run("connections --json")).stdout);
  assert.deepEqual(
    listed.map((each) => [each.name, each.perspective, each.contextTokens, each.price?.output]),
    [["One", "Skeptic", null, undefined], ["Two", "", 16000, 15]],
  );
  assert.equal(provider.requests.length, 0);
  assert.match((await run("connections test one")).stdout, /✓ +reach.*\n✓ +key.*\n✓ +reply.*"OK"/);
  assert.equal(provider.requests[0].headers["x-api-key"], KEY);

  assert.equal((await run("ask Which? --json")).code, 0);
  assert(provider.requests.some(({ text }) => /Skeptic\. Find the claim/.test(text)));
  assert.equal((await run("doctor")).code, 0);

  assert.match((await run("connections test two --clear-key")).stdout, /✗ +key/);
  await run("connections edit two --clear-key");
  const spent = provider.requests.length;
  await assertRefused(run("ask Which? --members one,two"), /no key for "Two".*--key-stdin/);
  assert.equal(provider.requests.length, spent);
  const doctor = await run("doctor");
  assert.equal(doctor.code, 1);
  assert.match(doctor.stdout, /✗ +Two .*moot connections edit Two --key-stdin/);

  await assertRefused(run("connections remove two"), /--yes/);
  await run("connections remove two --yes");
  assert.equal((await moot.json(["connections"])).length, 1);
  assert(!outputs.join().includes(KEY));
  assert.deepEqual(filesWith(moot.root, KEY), []);
});

Deno.test("bad input about a connection gets one line, and saves nothing", async () => {
  await using provider = startFakeProvider();
  await using moot = await inProcessMoot();
  const add = `connections add --type compatible --base-url ${provider.baseUrl("compatible")}`;
  const cases = [
    ["connections add --model m", /--type/],
    [add, /--model/],
    [`${add} --model m --name a,b`, /comma/],
    [`${add} --model m --context lots`, /--context/],
    [`${add} --model m --price 3`, /--price/],
    [`${add} --model m --key-env UNSET_KEY`, /UNSET_KEY is not set/],
    [`${add} --model m --key-env ${KEY}`, /^(?!.*tagged).*not the key itself/],
    [`${add} --model m --key-stdin`, /No key/],
    ["connections edit nobody --model m", /No connection is called "nobody"/],
  ];
  for (const [line, pattern] of cases) await assertRefused(moot.run(words(line)), pattern);
  assert.deepEqual(await moot.json(["connections"]), []);
});

Deno.test("a key in the environment is offered, and goes to no other address", async () => {
  await using provider = startFakeProvider();
  await using moot = await inProcessMoot({ env: { OPENAI_API_KEY: KEY } });
  const file = join(moot.cwd, "keys.env");
  const text = `\uFEFFexport GEMINI_API_KEY="${KEY}" # mine\r\nHF_TOKEN=\r\n`;
  await Deno.writeFile(file, Buffer.from(text, "utf16le"));
  const { found, connections } = await moot.json(["connections", "discover", "--env-file", file]);
  assert.deepEqual(found.map(({ source }) => source), ["OPENAI_API_KEY", "GEMINI_API_KEY"]);
  assert.deepEqual(connections, []);

  await seatMembers(moot, provider, { count: 2, type: "openai", key: undefined });
  await assertRefused(moot.run(words("ask Which? --members Ada,Bo")), /only to its vendor/);
  assert.deepEqual([provider.requests, provider.listings], [[], []]);
});

Deno.test("a key that only the caller's shell has brings the offer of a restart", async () => {
  await using moot = await scratchMoot();
  await moot.json(words("connections add --type grok --model grok-4"));
  const asked = moot.run(words("ask Which? --members grok,grok"), { env: { XAI_API_KEY: KEY } });
  await assertRefused(asked, /This shell has XAI_API_KEY.*moot server restart/);
});

// The usual ports are this test's own only inside the runner's private network.
const isolated = { "a private network": Deno.env.get("MOOT_TEST_ISOLATED") };

testWith(isolated, "local servers are found only on request, and then hold a meeting", async () => {
  await using ollama = startFakeProvider(undefined, { port: 11434 });
  await using _studio = startFakeProvider(undefined, { port: 1234, models: [] });
  await using _vllm = startFakeProvider(undefined, { port: 8000, onList: () => ({ hang: true }) });
  await using _other = startFakeProvider(undefined, {
    port: 8080,
    onList: () => ({ body: "<p>" }),
  });
  await using moot = await inProcessMoot();
  assert.deepEqual((await moot.json(words("connections discover --yes"))).found, []);
  assert.equal(ollama.listings.length, 0);

  const { found, ready } = await moot.json(words("connections discover --local --yes"));
  assert.deepEqual(found.map(({ label }) => label), ["Ollama"]);
  assert.deepEqual(ready, ["fake-large", "fake-medium", "fake-small"]);
  const { verdict, usage } = await moot.json(["ask", "Which?"]);
  assert.deepEqual([verdict.code, usage.cost], ["approved", 0]);
  assert.deepEqual((await moot.json(words("connections discover --local"))).found, []);
});

const clis = { codex: hasTool("codex"), claude: hasTool("claude") };

testWith(clis, "installed CLIs are the default council, with no set-up", async () => {
  await using provider = startFakeProvider();
  await using tools = await realTools(provider.url, ["codex", "claude"]);
  await using moot = await inProcessMoot({ path: tools.path });
  await seatMembers(moot, provider, { count: 1 });
  const { members, verdict } = await moot.json(words("ask Which? --cycles 1 --floor rounds"));
  assert.deepEqual(members.map(({ name }) => name), ["Codex", "Claude Code", "Ada"]);
  assert.equal(verdict.code, "approved");
  assert((await moot.json(words("models claude"))).models.some(({ id }) => id === "sonnet"));
  assert((await moot.json(words("connections test codex"))).ok);

  await moot.json(words("connections remove codex --yes"));
  await moot.json(words("connections edit claude --model opus"));
  const left = await moot.json(["connections"]);
  assert.deepEqual(left.map(({ model }) => model), ["opus", "model-a"]);
});

testWith(clis, "a signed-out CLI is named before any call is spent", async () => {
  await using provider = startFakeProvider();
  await using tools = await realTools(null, ["codex"]);
  await using moot = await inProcessMoot({ path: tools.path });
  await assertRefused(moot.run(words("ask Which?")), /signed out.*codex login/);
  const { seats } = await (await moot.fetch("/api/estimate", { body: {} })).json();
  assert.deepEqual(seats.map((seat) => `${seat.name}: ${seat.perspective}`), [
    "Codex: Builder",
    "Codex (2): Skeptic",
  ]);
  await seatMembers(moot, provider, { count: 1 });
  await assertRefused(moot.run(words("ask Which? --members ada,codex")), /signed out.*codex login/);
  await assertRefused(moot.run(words("ask Which? --members ada,claude")), /Claude Code.*install/);
  const { stages } = await moot.json(words("connections test codex"));
  assert.deepEqual(stages.map(({ status }) => status), ["passed", "failed", "skipped"]);
  assert.equal(provider.requests.length, 0);
});
