import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { editConnection, listConnections } from "../../src/connections/manage.ts";
import { ConnectionEdit } from "../../src/contract/connection.ts";
import { parseHeaders } from "../../src/contract/headers.ts";
import { addressOf } from "../../src/members/api/vendors.ts";
import { agreeable, startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot } from "../support/moot.ts";
import { scratchRoster, smallCall } from "./support.ts";

const TOKEN = "gate-7f3a91c2e8";
const GATE = { "X-Gate": `Bearer ${TOKEN}` };

async function speak(world, name) {
  const [seat] = await world.seat(name);
  return await (await world.roster.member(seat)).speak(smallCall());
}

Deno.test("headers go with every type's lists and turns, and can take a key's place", async () => {
  await using world = await scratchRoster();
  const types = [
    "openai",
    "anthropic",
    "gemini",
    "grok",
    "openrouter",
    "huggingface",
    "compatible",
  ];
  for (const type of types) {
    assert.equal((await world.add(type, { type, headers: GATE })).ready, true, type);
    assert.equal((await speak(world, type)).fault, undefined, type);
    for (const { headers } of [world.provider.listings.at(-1), world.provider.requests.at(-1)]) {
      assert.equal(headers["x-gate"], GATE["X-Gate"], type);
      assert.equal(
        headers.authorization ?? headers["x-api-key"] ?? headers["x-goog-api-key"],
        undefined,
      );
    }
  }
  await world.add("Own", { key: "vendor-key", headers: { Authorization: "Basic abc123" } });
  await speak(world, "Own");
  assert.equal(world.provider.requests.at(-1).headers.authorization, "Basic abc123");
});

Deno.test("an edit sets or removes one header, and none follows a new address", async () => {
  await using world = await scratchRoster();
  await world.add("Ada", { headers: { ...GATE, "X-Team": "blue" } });
  const edit = (changes) => editConnection(world.roster, "Ada", ConnectionEdit.parse(changes));
  assert.deepEqual((await edit({ headers: { "x-TEAM": " red " } })).headers, ["x-gate", "x-team"]);
  await world.restart();
  await speak(world, "Ada");
  assert.equal(world.provider.requests.at(-1).headers["x-team"], "red");
  assert.deepEqual((await edit({ headers: { "X-Team": null } })).headers, ["x-gate"]);
  await assert.rejects(edit({ headers: { "X-Team": "" } }), /none to remove/);
  assert.deepEqual((await world.add("Bo", { like: "Ada" })).headers, ["x-gate"]);
  const moved = await edit({ baseUrl: world.provider.baseUrl("vllm") });
  assert.deepEqual(moved.headers, []);
  assert.match(moved.warnings.join(), /dropped: x-gate/);
  assert.equal(world.provider.listings.at(-1).headers["x-gate"], undefined);
  await assert.rejects(edit({ baseUrl: "http://gateway.test/v1", headers: GATE }), /unencrypted/);
  await assert.rejects(
    world.roster.connections.draft({ type: "codex", headers: GATE }),
    /own sign-in/,
  );
});

Deno.test("a bad header is refused with its cause, and without its value", () => {
  const refusals = [
    [[TOKEN], /NAME:VALUE/],
    [[`Bearer ${TOKEN}:x`], /name is one word/],
    [[`:${TOKEN}`], /name is one word/],
    [[`X-A:${TOKEN}\r\nX-B: 1`], /line break/],
    [[`X-A:${TOKEN}\u200b`], /not plain ASCII/],
    [[`X-A:${TOKEN.repeat(300)}`], /4,096/],
    [[`Host:${TOKEN}`], /sets the host header/],
    [[`Proxy-Authorization:${TOKEN}`], /HTTPS_PROXY/],
    [[`X-A:${TOKEN}`, "x-a:2"], /given twice/],
  ];
  for (const [lines, cause] of refusals) {
    assert.throws(
      () => parseHeaders(lines),
      ({ message }) => cause.test(message) && !message.includes(TOKEN),
    );
  }
  for (const headers of [{ [`Bearer ${TOKEN}`]: "x" }, { "X-A": `${TOKEN}\nX-B: 1` }]) {
    assert(!JSON.stringify(ConnectionEdit.safeParse({ headers }).error.issues).includes(TOKEN));
  }
  assert.deepEqual(parseHeaders([" X-A : b:c \r\n", "X-B:"]), { "x-a": "b:c", "x-b": null });
});

Deno.test("an Anthropic key that spans workspaces is told which header it needs", async () => {
  await using world = await scratchRoster();
  const message =
    "anthropic-workspace-id is required when authenticating with an identity-linked API key";
  world.script = world.onList = ({ headers }) =>
    headers["anthropic-workspace-id"] === "wrkspc_01Ab"
      ? undefined
      : { status: 400, body: { type: "error", error: { type: "invalid_request_error", message } } };
  const { problem } = await world.add("Claude", { type: "anthropic", key: "personal-key" });
  assert.match(problem, /--header anthropic-workspace-id:ID/);
  assert.match((await speak(world, "Claude")).fault.message, /--header anthropic-workspace-id:ID/);
  await editConnection(world.roster, "Claude", {
    headers: { "anthropic-workspace-id": "wrkspc_01Ab" },
  });
  assert.equal((await listConnections(world.roster, true))[0].ready, true);
  assert.equal((await speak(world, "Claude")).fault, undefined);
});

Deno.test("each address that Azure's portal shows leads to the resource's v1 API", async () => {
  const openai = "https://acme.openai.azure.com";
  const foundry = "https://acme.services.ai.azure.com";
  const cognitive = "https://acme.cognitiveservices.azure.com";
  const deployment = `${openai}/openai/deployments/our-gpt/chat/completions?api-version=2024-10-21`;
  for (
    const [type, baseUrl, address] of [
      ["openai", `${openai}/`, `${openai}/openai/v1`],
      ["openai", `${openai}/openai/v1/`, `${openai}/openai/v1`],
      ["compatible", deployment, `${openai}/openai/v1`],
      ["openai", `${cognitive}/openai/responses?api-version=preview`, `${cognitive}/openai/v1`],
      ["compatible", `${foundry}/api/projects/one`, `${foundry}/openai/v1`],
      ["openai", `${foundry}/api/projects/one/openai/v1`, `${foundry}/api/projects/one/openai/v1`],
      ["anthropic", `${foundry}/anthropic/`, `${foundry}/anthropic/v1`],
      ["anthropic", `${foundry}/anthropic/v1/messages`, `${foundry}/anthropic/v1`],
      ["openai", `${openai}.example`, `${openai}.example/v1`],
    ]
  ) assert.equal(addressOf({ type, baseUrl }), address);
  assert.throws(() => addressOf({ type: "openai", baseUrl: `${deployment}&api-key=k` }), /query/);

  await using world = await scratchRoster();
  const draft = await world.roster.connections.draft({ type: "openai", baseUrl: deployment });
  assert.equal(draft.model, "our-gpt");
  await world.add("Azure", { type: "openai", key: "azure-key" });
  const error = {
    code: "DeploymentNotFound",
    message: "The API deployment for this resource does not exist.",
  };
  world.script = () => ({ status: 404, body: { error } });
  assert.match((await speak(world, "Azure")).fault.message, /deployment's name as the model/);
});

Deno.test("a value that the server echoes is in no output and no file", async () => {
  let answer = (request) =>
    `You sent ${request.headers["x-gate"]}, so ${TOKEN}. ${agreeable(request)}`;
  await using provider = startFakeProvider((request) => answer(request));
  await using moot = await inProcessMoot();
  const outputs = [];
  async function run(...args) {
    const result = await moot.run(args, { env: { GATE: GATE["X-Gate"] } });
    outputs.push(result.stdout, result.stderr);
    return result;
  }
  await run(
    ...["connections", "add", "--type", "compatible", "--model", "fake-large", "--name", "Ada"],
    ...["--base-url", provider.baseUrl("vllm"), "--json"],
    ...["--header-env", "X-Gate:GATE", "--header", "X-Team: engineering"],
  );
  assert.equal((await run("connections", "test", "Ada")).code, 0);
  assert.equal((await run("ask", `Should engineering keep ${TOKEN}?`, "--json")).code, 0);
  assert.match(provider.requests.at(-1).text, /Should engineering keep \[secret-withheld/);
  answer = ({ headers }) => ({
    status: 400,
    body: { error: { message: JSON.stringify(headers) } },
  });
  const refused = await run("connections", "test", "Ada");
  assert.match(refused.stdout, /x-gate.*\[key\]/);
  assert.doesNotMatch(refused.stdout, /engineering/);
  await run("connections", "--json");
  await moot.stop();
  const files = readdirSync(moot.dataDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  assert.deepEqual(files.filter((file) => readFileSync(file).includes(TOKEN)), []);
  assert.deepEqual(outputs.filter((output) => output.includes(TOKEN)), []);
});
