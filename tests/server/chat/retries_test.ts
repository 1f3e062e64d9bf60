import assert from "node:assert/strict";
import OpenAI from "openai";
import { clockTest } from "../../support/clock.ts";
import { scratchMoot, until } from "../../support/moot.ts";
import { openEndpoint, QUESTION } from "./support.ts";

const RETRY = { headers: { "x-stainless-retry-count": "1" } };

/** The next wait before a keep-alive is skipped. */
function skipOneSilence(clock) {
  let skips = 1;
  clock.skipWaits((ms) => ms === 10_000 && new Error().stack.includes("reply.ts") && skips-- > 0);
}

clockTest("a retry replays its meeting, and a repeat holds a new one", async (clock) => {
  await using endpoint = await openEndpoint();
  const idOf = async (options) => (await endpoint.ask({}, options)).id;
  const first = await idOf();
  const paid = endpoint.provider.requests.length;
  assert.equal(await idOf(RETRY), first);
  assert.equal(endpoint.provider.requests.length, paid);
  const repeat = await idOf();
  assert.notEqual(repeat, first);

  const keyed = (key) => idOf({ headers: { "idempotency-key": key } });
  assert.equal(new Set([repeat, await keyed("a"), await keyed("a"), await keyed("b")]).size, 3);
  clock.jump(61 * 60_000);
  const { id } = (await endpoint.ask({}, RETRY)).moot;
  assert.ok(!repeat.endsWith(id));
  await endpoint.api(`/meetings/${id}/reconvene`, { body: { instruction: "Something else?" } });
  await endpoint.untilStatus("complete");
  assert.notEqual((await endpoint.ask({}, RETRY)).moot.id, id);
});

Deno.test("the client's own retry after a dropped connection joins the meeting", async () => {
  await using endpoint = await openEndpoint();
  const release = endpoint.holdAt("draft");
  const drop = new AbortController();
  let attempts = 0;
  const client = new OpenAI({
    apiKey: endpoint.key,
    baseURL: endpoint.baseUrl,
    fetch: (url, init) => fetch(url, attempts++ ? init : { ...init, signal: drop.signal }),
  });
  const answer = client.chat.completions.create(QUESTION);
  await until(() => endpoint.calls("draft").length);
  drop.abort(new TypeError("Connection reset"));
  await until(() => attempts === 2);
  release();
  assert.equal((await answer).moot.verdict, "approved");
  assert.equal((await endpoint.meetings()).length, 1);
  assert.equal(endpoint.calls("opening").length, 3);
});

for (const stream of [false, true]) {
  Deno.test(`leaving stops the meeting, and asking again resumes it (stream: ${stream})`, async () => {
    await using endpoint = await openEndpoint();
    const release = endpoint.holdAt("draft");
    const leave = new AbortController();
    const asked = endpoint.post({ stream }, { signal: leave.signal }).then((sent) => sent.text());
    await until(() => endpoint.calls("draft").length);
    leave.abort();
    await assert.rejects(asked);
    await endpoint.untilStatus("cancelled");
    release();
    assert.equal((await (await endpoint.post()).json()).moot.verdict, "approved");
    assert.equal((await endpoint.meetings()).length, 1);
    assert.equal(endpoint.calls("opening").length, 3);
  });
}

Deno.test("a client that retries a failure resumes the same meeting", async () => {
  await using endpoint = await openEndpoint();
  endpoint.script = () => ({ status: 401 });
  const failed = await endpoint.post();
  assert.equal((await failed.json()).error.type, "server_error");
  endpoint.script = undefined;
  assert.equal((await (await endpoint.post()).json()).moot.verdict, "approved");
  assert.equal((await endpoint.meetings()).length, 1);
});

Deno.test("a retry does not resume what the owner stopped", async () => {
  await using endpoint = await openEndpoint();
  endpoint.holdAt("opening");
  const stopped = { status: 400, code: "cancelled", message: /Stopped by the owner/ };
  const asked = assert.rejects(endpoint.ask(), stopped);
  await until(() => endpoint.calls("opening").length === 3);
  await endpoint.api(`/meetings/${(await endpoint.meetings())[0].id}/stop`, { body: {} });
  await asked;
  await assert.rejects(endpoint.ask({}, RETRY), stopped);
});

Deno.test("the key and the meeting outlast a restart of the server", async () => {
  await using endpoint = await openEndpoint({ makeMoot: scratchMoot });
  const release = endpoint.holdAt("draft");
  const asked = assert.rejects(endpoint.ask({}, { maxRetries: 0 }));
  await until(() => endpoint.calls("draft").length);
  await endpoint.moot.json(["server", "restart", "--yes"]);
  await asked;
  release();
  assert.equal((await endpoint.ask({}, RETRY)).moot.verdict, "approved");
  assert.equal(endpoint.calls("opening").length, 3);
});

clockTest("a slow answer keeps its connection alive", async (clock) => {
  await using endpoint = await openEndpoint();
  for (const [stream, shape] of [[false, /^\n\{.*"approved"/], [true, /\n:\n\n.*\[DONE\]\n\n$/s]]) {
    const release = endpoint.holdAt("draft");
    skipOneSilence(clock);
    const response = await endpoint.post({ stream });
    release();
    assert.match(await response.text(), shape);
  }
});

clockTest("a failure after the status was sent breaks the reply", async (clock) => {
  await using endpoint = await openEndpoint();
  const release = endpoint.holdAt("opening", { status: 401 });
  skipOneSilence(clock);
  const response = await endpoint.post();
  assert.equal(response.status, 200);
  release();
  let text = "";
  await assert.rejects(async () => {
    for await (const piece of response.body.pipeThrough(new TextDecoderStream())) text += piece;
  });
  assert.equal(JSON.parse(text).error.code, "members_failed");
  await assert.rejects(endpoint.ask({}, RETRY), { status: 502 });
  assert.equal(endpoint.provider.requests.length, 3);
});

clockTest(
  "any client's retry of a broken reply gets its status, and pays nothing",
  async (clock) => {
    await using endpoint = await openEndpoint();
    const release = endpoint.holdAt("opening");
    skipOneSilence(clock);
    const response = await endpoint.post();
    await until(() => endpoint.calls("opening").length === 3);
    await endpoint.api(`/meetings/${(await endpoint.meetings())[0].id}/stop`, { body: {} });
    await assert.rejects(response.text());
    release();
    assert.equal((await (await endpoint.post()).json()).error?.code, "cancelled");
    assert.equal(endpoint.provider.requests.length, 3);
    assert.equal((await (await endpoint.post()).json()).moot.verdict, "approved");
  },
);
