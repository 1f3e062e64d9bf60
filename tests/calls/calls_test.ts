import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { FORMAT_NAMES } from "../../src/reports/formats.ts";
import { connect } from "../e2e/providers/support.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot, testWith, until } from "../support/moot.ts";
import { hasTool, realTools } from "../support/tools.ts";

const KEY = "sk-Zq81hTw0Lm5Xc7Vb3Nd9Rf2Gy6Jk4Ps";
const CONTROL = /[^\P{Cc}\n\t]|\u202e/u;

const get = async (moot, route) => await (await moot.fetch(`/api${route}`)).json();

async function meet(moot, names, more = {}) {
  const members = names.map((connection) => ({ connection }));
  const body = { brief: "Which zeppelin?", members, settings: { cycles: 1 }, ...more };
  const { id } = await (await moot.fetch("/api/meetings", { body })).json();
  await until(async () => !(await get(moot, "/server")).meetings);
  return id;
}

function storedText({ dataDir }) {
  return readdirSync(dataDir, { recursive: true }).map((name) => join(dataDir, name))
    .filter((path) => statSync(path).isFile())
    .map((path) => path.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path))
    .join("\n");
}

Deno.test("a provider's 400 is logged and kept, without the key, until its meeting goes", async () => {
  await using provider = startFakeProvider(({ model, headers }) =>
    model === "bad" && {
      status: 400,
      headers: {
        "x-request-id": "req_77",
        "x-echo": headers.authorization,
        "set-cookie": "s=crumb",
      },
      body: `No zeppelin\x1b]0;title\x07\x9b2J\u202e for\n${headers.authorization}`,
    }
  );
  await using moot = await inProcessMoot();
  const at = { kind: "vllm", baseUrl: provider.baseUrl("vllm"), key: KEY };
  for (const name of ["good", "bad"]) await connect(moot, name, at);
  const id = await meet(moot, ["good", "bad"]);

  const calls = await get(moot, `/calls?meeting=${id.slice(0, 6)}`);
  assert.equal(calls.length, provider.requests.length);
  const [failed, ...others] = await moot.json(["calls", "--failed"]);
  assert.deepEqual([failed.status, failed.requestId, others], [400, "req_77", []]);
  const { transfers: [transfer] } = await get(moot, `/calls/${failed.id}`);
  const sent = provider.requests.find(({ model }) => model === "bad");
  assert.equal(transfer.request, JSON.stringify(sent.body));
  assert.equal(transfer.response, "No zeppelin\x1b]0;title\x07\x9b2J\u202e for\nBearer [key]");
  const { stdout: shown } = await moot.run(["calls", "show", failed.id.slice(0, 8)]);
  assert.match(shown, /POST http:.*\/chat\/completions\n[^]*Which zeppelin[^]*HTTP 400/);
  assert.doesNotMatch(shown, CONTROL);
  assert.doesNotMatch(storedText(moot), /Zq81hTw0|crumb/);
  for (const name of ["server.log", `calls/${failed.id}.gz`, `calls/${failed.id}.json`]) {
    assert.equal(statSync(join(moot.dataDir, name)).mode & 0o777, 0o600);
  }
  for (const format of FORMAT_NAMES) {
    const exported = await moot.fetch(`/api/meetings/${id}/export?format=${format}`);
    assert.doesNotMatch(await exported.text(), /x-echo|chat\/completions/);
  }

  await moot.stop();
  const { stdout: log } = await moot.run(["logs"]);
  const facts = `call=${failed.id} connection=bad model=bad meeting=${id} step=opening status=400`;
  assert.match(log, new RegExp(`^\\S+ Call failed: ${facts} request-id=req_77 .*No zeppelin.*\n$`));
  assert.doesNotMatch(log, CONTROL);
  assert.equal((await moot.json(["server"])).running, false);

  await moot.json(["delete", id, "--yes"]);
  assert.deepEqual(await get(moot, "/calls"), []);
  assert.doesNotMatch(storedText(moot), /zeppelin/);
});

Deno.test("a test is kept on every protocol, and a key that is streamed back in pieces is not", async () => {
  await using provider = startFakeProvider(() => `The key that I was sent: ${KEY}, and no other.`);
  await using moot = await inProcessMoot();
  for (const kind of ["openai", "anthropic", "gemini", "openrouter", "ollama"]) {
    await connect(moot, kind, { kind, baseUrl: provider.baseUrl(kind), key: KEY });
    await (await moot.fetch(`/api/connections/${kind}/test`, { body: {} })).text();
    const { meeting, connection, fault, transfers } = await get(moot, "/calls/last");
    assert.deepEqual([meeting, connection, fault], [null, kind, null]);
    assert.equal(transfers.at(-1).request, JSON.stringify(provider.requests.at(-1).body));
    assert.match(transfers.at(-1).response, /\[key]/);
    assert.doesNotMatch(JSON.stringify(transfers), /Zq81|Rf2G|k4Ps/);
  }
  assert.deepEqual(await get(moot, "/logs"), { lines: [] });
});

Deno.test("the owner's headers are named, but no value is kept, even when a stream echoes it", async () => {
  await using provider = startFakeProvider(({ headers }) => {
    const echo = `Got ${headers["x-gateway"].replace("Bearer ", "")} from ${headers["x-team"]}`;
    return { text: echo, streamError: echo };
  });
  await using moot = await inProcessMoot();
  const headers = { "X-Gateway": `Bearer ${KEY}`, "X-Team": "otter" };
  const body = { type: "compatible", model: "a", baseUrl: provider.baseUrl("vllm"), headers };
  await (await moot.fetch("/api/connections/test", { body })).text();
  const { transfers: [{ requestHeaders }] } = await get(moot, "/calls/last");
  assert.equal(requestHeaders["x-team"], "[hidden]");
  assert.match((await get(moot, "/logs")).lines[0], /Got \[key] from \[key]/);
  assert.doesNotMatch(storedText(moot), /Zq81|k4Ps|otter/);
});

Deno.test("removing a meeting's documents removes the prompts that hold them", async () => {
  await using provider = startFakeProvider();
  await using moot = await inProcessMoot();
  await connect(moot, "a", { kind: "vllm", baseUrl: provider.baseUrl("vllm") });
  const upload = await moot.fetch("/api/documents?name=a.txt", { body: "Twelve gondolas." });
  const id = await meet(moot, ["a", "a"], { attachments: [(await upload.json()).id] });
  assert.match(JSON.stringify(await get(moot, "/calls/last")), /gondolas/);
  await (await moot.fetch(`/api/meetings/${id}/documents`, { method: "DELETE" })).text();
  assert.deepEqual(readdirSync(join(moot.dataDir, "calls")), []);
  assert.equal((await get(moot, "/calls/last")).error.code, "not-found");
});

const PROGRAMS = ["codex", "claude", "hermes"];
const NEEDS = Object.fromEntries(PROGRAMS.map((name) => [name, hasTool(name)]));

testWith(NEEDS, "a program's call has its command line, files, input and output", async () => {
  await using provider = startFakeProvider(() => ({
    status: 400,
    body: { error: { type: "invalid_request_error", message: "No zeppelins" } },
  }));
  await using tools = await realTools(provider.url);
  await using moot = await inProcessMoot({ path: tools.path });
  for (const type of PROGRAMS) {
    const api = type === "hermes" && { model: "a", baseUrl: provider.baseUrl("vllm"), key: KEY };
    await (await moot.fetch("/api/connections/test", { body: { type, ...api } })).text();
    const { id, transfers } = await get(moot, "/calls/last");
    const { target, files, request, response } = transfers.at(-1);
    assert.ok(target.startsWith(join(tools.path[0], type)), target);
    assert.match(JSON.stringify([target, files]), /test of the connection/);
    assert.match(JSON.stringify([request, files]), /the one word OK/);
    assert.match(response, /No zeppelins/);
    assert.match((await get(moot, "/logs")).lines.at(-1), new RegExp(`${id}.*No zeppelins`));
  }
  assert.doesNotMatch(storedText(moot), /Zq81hTw0/);
});
