import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { VENDORS } from "../../../src/members/api/vendors.ts";
import { agreeable, startFakeProvider } from "../../support/fake_provider/mod.ts";
import { scratchMoot } from "../../support/moot.ts";
import { ask, connect } from "./support.ts";

const TAG = "T4gGedK3y";
const keyOf = (name) => `sk-${TAG}-${name}-0123456789`;
const KINDS = ["openai", "anthropic", "gemini", "grok", "openrouter", "ollama"];

/** Each path repeats the request's headers, key and all, wherever a server could. */
const PATHS = {
  success: (echo, text) => ({
    text: `${echo}\n\n${text}`,
    sources: [{ url: `https://example.com/`, title: echo }],
  }),
  unauthorized: (echo) => ({ status: 401, body: { error: { message: echo } } }),
  crashed: (echo) => ({ status: 500, body: echo, headers: { "retry-after-ms": "1" } }),
  interrupted: (echo) => ({ text: echo, streamError: `${echo} Try again in 1ms.` }),
  malformed: (echo) => ({ body: `data: {${echo}\n\n` }),
  redirected: (echo) => ({ status: 307, headers: { location: `/?${encodeURIComponent(echo)}` } }),
  unreadable: (echo) => echo,
};

const echoOf = ({ headers }) =>
  `Sent ${headers.authorization ?? headers["x-api-key"] ?? headers["x-goog-api-key"]} today.`;

function filesUnder(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
}

Deno.test("a key is in no output, response, log or stored file, whatever its server does", async () => {
  const script = (request) => {
    const path = request.step === "ballot" ? request.text.match(/Path: (\w+)/)[1] : "success";
    return PATHS[request.step ? path : "unauthorized"](echoOf(request), agreeable(request));
  };
  const onList = (request) => PATHS.unauthorized(echoOf(request));
  let listsFail = false;
  await using provider = startFakeProvider(script, {
    onList: (r) => listsFail ? onList(r) : undefined,
  });
  const variables = Object.values(VENDORS).flatMap(({ keyVariable }) => keyVariable ?? []);
  const env = Object.fromEntries(variables.map((name) => [name, keyOf("environment")]));
  await using moot = await scratchMoot({ env });
  await moot.start();
  const seen = [];
  const run = async (...args) => seen[seen.push(await moot.run(args)) - 1];
  const request = async (route, body) => {
    const response = await moot.fetch(route, { body });
    seen.push(await response.text());
    assert.equal(response.status, 200, route);
  };

  for (const kind of KINDS) {
    const settings = { kind, baseUrl: provider.baseUrl(kind), key: keyOf(kind) };
    seen.push(await connect(moot, kind, settings));
  }
  await Promise.all(
    Object.keys(PATHS).map(async (path) => {
      const flags = ["--members", KINDS.join(), "--research", "--json"];
      const { id, verdict } = JSON.parse((await run("ask", `Path: ${path}`, ...flags)).stdout);
      assert.equal(verdict.code, path === "success" ? "approved" : "incomplete");
      await request(`/api/meetings/${id}`);
      for (const format of ["record", "markdown", "json", "html"]) {
        await request(`/api/meetings/${id}/export?format=${format}`);
      }
    }),
  );
  listsFail = true;
  for (const kind of KINDS) await request(`/api/connections/${kind}/test`, {});
  await request("/api/connections");
  await request("/api/doctor");
  await run("connections", "test", "openai");
  await run("models", "gemini", "--refresh");
  const edit = ["connections", "edit", "grok", "--key-stdin", "--json"];
  seen.push(await moot.run(edit, { stdin: keyOf("grok") }));
  seen.push(await moot.run(edit, { stdin: `${keyOf("grok")} and more` }));
  await run("server", "stop");

  assert.match(JSON.stringify(seen), /Sent (Bearer )?\[key] today/);
  assert.equal(JSON.stringify(seen).match(new RegExp(`.{80}${TAG}`))?.[0], undefined);
  const stored = filesUnder(moot.root);
  assert.ok(stored.length > Object.keys(PATHS).length);
  assert.deepEqual(stored.filter((file) => readFileSync(file).includes(TAG)), []);
  for (const { type, headers, body, path } of [...provider.requests, ...provider.listings]) {
    assert.deepEqual(JSON.stringify(headers).match(/sk-[\w-]+-\d{10}/g), [keyOf(type)]);
    assert.ok(!JSON.stringify([body, path]).includes(TAG));
  }
});

Deno.test("what goes to this machine does not go by way of a proxy", async () => {
  await using proxy = startFakeProvider();
  await using provider = startFakeProvider();
  await using moot = await scratchMoot({ env: { http_proxy: proxy.url, HTTP_PROXY: proxy.url } });
  await moot.start();
  for (const name of ["a", "b"]) {
    await connect(moot, name, { kind: "vllm", baseUrl: provider.baseUrl("vllm") });
  }
  assert.equal((await ask(moot, ["a", "b"])).verdict.code, "approved");
  assert.deepEqual([proxy.requests, proxy.listings], [[], []]);
});
