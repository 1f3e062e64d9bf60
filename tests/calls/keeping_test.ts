import assert from "node:assert/strict";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { CallFiles } from "../../src/calls/call_files.ts";
import { CallLog } from "../../src/calls/call_log.ts";
import { Redactor } from "../../src/calls/redactor.ts";
import { ServerLog } from "../../src/calls/server_log.ts";
import { Trace } from "../../src/members/trace.ts";
import { Gate } from "../../src/security/secrets/gate.ts";
import { callRoutes } from "../../src/server/routes/calls.ts";
import { routes } from "../../src/server/context.ts";

const KEY = 'ZQ/81"HT+W0LM5XC7VB3ND9';
const BLANK = {
  target: "",
  requestHeaders: {},
  files: {},
  request: "",
  status: 200,
  exitStatus: null,
  responseHeaders: {},
  response: "",
  errors: "",
};

function scratchFolder() {
  const path = Deno.makeTempDirSync();
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}

function serve(handler) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, handler);
  const url = `http://127.0.0.1:${server.addr.port}`;
  return { url, [Symbol.asyncDispose]: () => server.shutdown() };
}

Deno.test("a key is hidden wherever a stream cuts it, and the rest of the text stays", () => {
  const text = `so ${KEY} and é\n${KEY}`;
  const cuts = fc.uniqueArray(fc.integer({ min: 1, max: text.length - 1 }), { maxLength: 30 });
  const property = fc.property(cuts, (unsorted) => {
    const starts = [0, ...unsorted.sort((a, b) => a - b)];
    const response = starts.map((start, index) => text.slice(start, starts[index + 1]))
      .map((content) => `data: ${JSON.stringify({ id: "a", delta: { content } })}\n\n`).join("");
    const kept = new Redactor([KEY], new Gate()).transfer({ ...BLANK, response }).response;
    const deltas = kept.trim().split("\n\n").map((line) => JSON.parse(line.slice(6)).delta.content);
    assert.equal(deltas.join(""), "so [key] and é\n[key]");
  });
  fc.assert(property, { seed: 1 });
});

Deno.test("escapes hide neither a key nor a workspace's secret, and other text keeps its own", () => {
  const gate = new Gate();
  gate.learn([{ value: 'p4"ss\\W0rd-991x', kind: "password", line: 1 }]);
  const input = JSON.stringify({ a: KEY, b: 'p4"ss\\W0rd-991x' });
  const escaped = JSON.stringify(KEY).replace("/", "\\/").replace("+", "\\u002b");
  const request = `{"same": "caf\\u00e9", "a": ${escaped}, "input": ${JSON.stringify(input)}}`;
  const kept = new Redactor([KEY], gate).transfer({ ...BLANK, request }).request;
  assert.ok(kept.startsWith('{"same": "caf\\u00e9", "a": "[key]"'), kept);
  assert.doesNotMatch(kept, /W0LM|W0rd/);
});

Deno.test("a header's value is hidden where it is echoed, and a mended refusal is logged", async () => {
  using folder = scratchFolder();
  await using server = serve(({ headers }) =>
    Response.json({ request_id: "req_5", error: `No team ${headers.get("x-team")}` }, {
      status: 400,
    })
  );
  const trace = new Trace();
  await (await trace.fetch(server.url, { headers: { "x-team": "otter" } })).text();
  const calls = new CallLog(folder.path);
  await calls.keep({ meeting: "m", step: "floor", seat: { name: "A\nB", model: "a" }, trace });
  const [line, ...others] = calls.serverLog.lines();
  assert.match(line, /Request refused: .* status=400 request-id=req_5 .*No team \[key]/);
  assert.deepEqual(others, []);
  assert.doesNotMatch(JSON.stringify(await calls.read("last")), /otter/);
});

Deno.test("a long reply keeps its ends, and a long tool loop its latest requests", async () => {
  const long = `first\n${"a line\n".repeat(600_000)}last`;
  await using server = serve(async (request) => new Response(await request.text() ? "OK" : long));
  const trace = new Trace();
  assert.equal(await (await trace.fetch(server.url)).text(), long);
  const [{ response }] = trace.transfers;
  assert.ok(response.length < 3_200_000 && response.startsWith("first\n"));
  assert.ok(response.endsWith("\nlast") && response.includes("a line\n[Left out for its size.]\n"));
  const body = "x".repeat(1_500_000);
  for (let n = 0; n < 4; n++) {
    await (await trace.fetch(server.url, { method: "POST", body })).text();
  }
  const whole = trace.transfers.map(({ request }) => request === body);
  assert.deepEqual(whole, [false, false, false, true, true]);
});

Deno.test("the oldest calls go at either limit, and so do files that a crash left", async () => {
  using folder = scratchFolder();
  const limits = { count: 3, bytes: 3000 };
  const facts = { ms: 1, meeting: null, step: "test", connection: "a", model: "a" };
  const summary = (at) => (
    { ...facts, id: `c${at}`, at, status: 200, requestId: null, fault: null }
  );
  const first = new CallFiles(folder.path, limits);
  for (const at of [1, 2, 3, 4]) await first.add(summary(at), [BLANK]);
  writeFileSync(join(folder.path, "lost.gz"), "");
  const files = new CallFiles(folder.path, limits);
  assert.deepEqual((await files.list()).map(({ at }) => at), [2, 3, 4]);
  const request = crypto.getRandomValues(new Uint8Array(1800)).toBase64();
  for (const at of [5, 6]) await files.add(summary(at), [{ ...BLANK, request }]);
  assert.deepEqual(readdirSync(folder.path).sort(), ["c6.gz", "c6.json"]);
});

Deno.test("the log keeps its newer half when it is full, and has a foreground server's errors", () => {
  using folder = scratchFolder();
  const log = new ServerLog(folder.path);
  for (let n = 0; n < 15; n++) log.write(`${n} ${"é".repeat(50_000)}`);
  assert.ok(statSync(join(folder.path, "server.log")).size <= 1_000_000);
  assert.match(log.lines()[0], /^\S+Z 6 é/);
  using _joined = log.joinConsole();
  console.error("Out of", "order");
  assert.match(log.lines().at(-1), /Z Out of order$/);
});

Deno.test("a paired device is shown neither calls nor the log", async () => {
  const site = routes().use((c, next) => {
    c.set("caller", { token: "t", device: { id: "phone" } });
    return next();
  }).route("/", callRoutes).onError((error, c) => c.text(error.code));
  for (const path of ["/calls", "/calls/last", "/logs"]) {
    assert.equal(await (await site.request(path)).text(), "forbidden");
  }
});
