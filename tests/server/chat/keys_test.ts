import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { runningServer } from "../../../src/host/server_file.ts";
import { clockTest } from "../../support/clock.ts";
import { until } from "../../support/moot.ts";
import { openEndpoint } from "./support.ts";

const SIGNED_OUT = { code: "invalid_api_key", type: "invalid_request_error" };

Deno.test("a key is shown once, opens only /v1, and reaches no member or file", async () => {
  await using endpoint = await openEndpoint();
  const { moot, client, baseUrl } = endpoint;
  const added = await moot.run(["keys", "add", "my/llm"]);
  const key = added.stdout.trim();
  assert.ok(added.stderr.includes(baseUrl));
  assert.match((await moot.run(["keys", "add", "MY/LLM"])).stderr, /already a key/);
  const { stdout: listed } = await moot.run(["keys"]);
  assert.match(listed, /editor.*my\/llm.*\/v1/s);
  assert.ok(!listed.includes(key));

  const withKey = (apiKey) => client.withOptions({ apiKey });
  const messages = [{ role: "user", content: `Is ${key} safe to paste?` }];
  await withKey(key).chat.completions.create({ model: "Panel", messages });
  assert.ok(!JSON.stringify(endpoint.provider.requests).includes(key));
  for (const file of readdirSync(moot.dataDir, { recursive: true, withFileTypes: true })) {
    if (file.isFile()) assert.ok(!readFileSync(join(file.parentPath, file.name)).includes(key));
  }
  for (const path of ["/api/meetings", "/api/keys", "/v1/../api/server"]) {
    const response = await moot.fetch(path, { headers: { authorization: `Bearer ${key}` } });
    assert.equal((await response.json()).error.code, "unauthorized");
  }

  assert.equal((await moot.json(["keys", "remove", "my/llm"])).name, "my/llm");
  for (const wrong of [key, "sk-other"]) {
    await assert.rejects(withKey(wrong).models.list(), { ...SIGNED_OUT, status: 401 });
  }
  assert.match((await moot.run(["keys", "remove", "my/llm"])).stderr, /No key is called/);
  assert.equal((await client.models.list()).data.length, 2);
});

Deno.test("a key does not get past the guards on Host and Origin", async () => {
  await using endpoint = await openEndpoint();
  const { client, baseUrl, key } = endpoint;
  await assert.rejects(client.models.list({ headers: { origin: "https://example.com" } }), {
    status: 403,
    type: "invalid_request_error",
  });
  const headers = { host: "example.com", authorization: `Bearer ${key}` };
  const response = await new Promise((done) => get(`${baseUrl}/models`, { headers }, done));
  assert.equal(response.resume().statusCode, 403);
});

Deno.test("removing a key cuts off its requests and stops their meeting", async () => {
  await using endpoint = await openEndpoint();
  endpoint.holdAt("opening");
  const whole = assert.rejects(endpoint.ask(), { ...SIGNED_OUT, status: 401 });
  const streamed = assert.rejects(
    Array.fromAsync(await endpoint.ask({ stream: true })),
    SIGNED_OUT,
  );
  await endpoint.api("/keys/editor", { method: "DELETE" });
  await Promise.all([whole, streamed]);
  await endpoint.untilStatus("cancelled");
  await until(async () => !(await endpoint.api("/server")).meetings);
});

clockTest("a background server outlasts idleness only while there is a key", async (clock) => {
  using stack = new DisposableStack();
  let idleChecks = 0;
  stack.adopt(setInterval, (real) => globalThis.setInterval = real);
  const realSetInterval = setInterval;
  globalThis.setInterval = (check, ms) =>
    ms === 2000 ? realSetInterval(() => check(idleChecks++), 10) : realSetInterval(check, ms);
  await using endpoint = await openEndpoint();
  clock.jump(11 * 60_000);
  const before = idleChecks;
  await until(() => idleChecks > before + 1);
  assert.equal((await endpoint.client.models.list()).data.length, 2);
  await endpoint.api("/keys/editor", { method: "DELETE" });
  clock.jump(11 * 60_000);
  await until(() => !runningServer(endpoint.moot.dataDir));
});
