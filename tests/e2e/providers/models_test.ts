import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { startFakeProvider } from "../../support/fake_provider/mod.ts";
import {
  holding,
  outputLimitOf,
  thinkingFor,
  TOO_LONG,
} from "../../support/fake_provider/sizes.ts";
import { inProcessMoot } from "../../support/moot.ts";

const REPORT = Array.from(
  { length: 1500 },
  (_, line) => `Paragraph ${line} says that the store keeps each note in a file of its own.`,
).join("\n\n");
const PRICE = { input: 1, cachedInput: 1, cacheWrite: 1, output: 20 };

async function world() {
  const stack = new AsyncDisposableStack();
  const provider = stack.use(startFakeProvider((request) => it.script?.(request), { models: [] }));
  const moot = stack.use(await inProcessMoot());
  await Deno.writeTextFile(join(moot.cwd, "report.txt"), REPORT);
  async function api(route, body, method) {
    const response = await moot.fetch(`/api/${route}`, { body, ...method && { method } });
    const answer = await response.json();
    assert.ok(response.ok, JSON.stringify(answer));
    return answer;
  }
  const twice = (connection) => [{ connection }, { connection }];
  const it = {
    moot,
    api,
    /** The model calls since it was last asked. */
    calls: () => provider.requests.splice(0),
    add: (name, type, model, more) =>
      api("connections", { name, type, model, key: "k", baseUrl: provider.baseUrl(type), ...more }),
    plan: (name, settings) => api("estimate", { members: twice(name), settings }),
    seat: async (name) => (await it.plan(name)).seats[0],
    ask: (name, ...flags) =>
      moot.json(["ask", "Which store?", "--members", `${name},${name}`, "--cycles", "1", ...flags]),
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
  return it;
}

Deno.test("a model that no table knows gets its family's size, and no price", async () => {
  await using it = await world();
  await it.add("new", "openai", "gpt-6.3-astra");
  const { verdict } = await it.ask("new", "--attach", "report.txt");
  assert.equal(verdict.code, "approved");
  assert.ok(it.calls().every(({ text }) => text.includes(REPORT)));
  const { seats: [seat], estimate } = await it.plan("new");
  assert.deepEqual([seat.contextTokens, seat.price, estimate.unpriced.length], [922_000, null, 2]);

  await it.add("local", "compatible", "qwen3-claude-distill");
  assert.equal((await it.seat("local")).contextTokens, 32_768);
});

Deno.test("a refused prompt is refitted on the record, and the size is remembered", async () => {
  await using it = await world();
  await it.add("new", "anthropic", "claude-opus-9");
  it.script = holding(16_000, "anthropic");
  const { id, verdict } = await it.ask("new", "--attach", "report.txt");
  assert.equal(verdict.code, "approved");
  assert.equal(it.calls().filter(it.script).length, 2);
  const { stdout: record } = await it.moot.run(["export", id, "--format", "record"]);
  assert.match(record, /too long for its limit of 16,000 tokens/);
  await Deno.writeTextFile(join(it.moot.cwd, "record.json"), record);
  assert.equal((await it.moot.run(["verify", "record.json"])).code, 0);
  assert.match(JSON.stringify(verdict), /report\.txt: [\d,]+ of [\d,]+ characters were shown/);

  assert.equal((await it.seat("new")).contextTokens, 16_000);
  await it.ask("new", "--attach", "report.txt");
  assert.equal(it.calls().filter(it.script).length, 0);
  await it.api("connections/new", { model: "claude-opus-10" }, "PATCH");
  assert.equal((await it.seat("new")).contextTokens, 1_000_000);
});

Deno.test("a refusal with no size, or for a count above Moot's, is also met, in a jury too", async () => {
  await using it = await world();
  await it.add("vague", "openai", "gpt-6.3-astra");
  it.script = holding(10_000, "unnumbered");
  assert.equal((await it.ask("vague", "--attach", "report.txt")).verdict.code, "approved");
  assert.ok((await it.seat("vague")).contextTokens <= 16_384);

  await it.add("dense", "gemini", "gemini-9-pro", { contextTokens: 40_000 });
  it.script = holding(40_000, "gemini", 1.5);
  const members = ["--members", "dense,dense", "--attach", "report.txt"];
  assert.equal((await it.moot.run(["jury", "Which store?", ...members])).code, 0);
  assert.equal((await it.seat("dense")).contextTokens, 40_000);

  it.calls();
  it.script = holding(1, "unnumbered");
  assert.notEqual((await it.ask("vague")).verdict?.code, "approved");
  assert.ok(it.calls().length <= 12);
});

Deno.test("votes given on part of a document stay marked when a resume could show it whole", async () => {
  await using it = await world();
  await it.add("one", "openai", "gpt-6.3-astra");
  const message = "Request too large on tokens per min (TPM): Limit 16000, Requested 30000.";
  const partial = /report\.txt: [\d,]+ of [\d,]+ characters were shown/;
  for (
    const [command, calls, marked] of [["jury", 4, true], ["ask", 4, true], ["jury", 2, false]]
  ) {
    it.script = ({ text }) =>
      text.includes(REPORT) && { status: 429, body: { error: { message } } };
    const flags = ["--members", "one,one", "--attach", "report.txt", "--call-limit", `${calls}`];
    const { id, status } = await it.moot.json([command, "Which store?", ...flags]);
    assert.equal(status, "limited");
    it.script = undefined;
    const result = await it.moot.json(["resume", id, "--call-limit", "50"]);
    assert.equal(result.status, "complete");
    assert.equal(partial.test(JSON.stringify(result)), marked, `${command} after ${calls} calls`);
  }
});

Deno.test("a reasoning model has room at once, and any other after one cut", async () => {
  await using it = await world();
  it.script = thinkingFor(18_000);
  const cut = (calls) => calls.filter((call) => outputLimitOf(call) <= 18_000).length;
  for (
    const [type, model, room] of [
      ["openai", "gpt-6.2-sol", 32_000],
      ["anthropic", "claude-opus-5-6", 128_000],
      ["gemini", "gemini-4-neon", 65_536],
    ]
  ) {
    await it.add(type, type, model, { price: PRICE });
    const { verdict } = await it.ask(type);
    const calls = it.calls();
    assert.deepEqual([verdict.code, cut(calls), outputLimitOf(calls[0])], ["approved", 0, room]);
    assert.ok(
      (await it.plan(type, { cycles: 1 })).estimate.high > calls.length * 18_000 * 20 / 1e6,
    );
  }

  await it.add("plain", "compatible", "mystery", { contextTokens: 200_000 });
  assert.equal((await it.ask("plain")).verdict.code, "approved");
  assert.equal(cut(it.calls()), 2);
  await it.ask("plain");
  assert.equal(cut(it.calls()), 0);

  it.script = undefined;
  await it.ask("plain", "--max-output", "8192");
  assert.deepEqual(new Set(it.calls().map(outputLimitOf)), new Set([8192]));
});

Deno.test("under a cost limit the room shrinks to what it covers, but not below 25,000", async () => {
  await using it = await world();
  await it.add("big", "anthropic", "claude-opus-5-6", { price: PRICE });
  assert.equal((await it.ask("big", "--cost-limit", "1.5")).verdict.code, "approved");
  assert.deepEqual(new Set(it.calls().map(outputLimitOf)), new Set([25_000]));
  assert.equal((await it.ask("big", "--cost-limit", "0.5")).status, "limited");
  assert.equal(it.calls().length, 0);
});

Deno.test("a meeting's effort wins over its connection's, and a refused one gives way", async () => {
  await using it = await world();
  await it.add("one", "compatible", "mystery");
  const efforts = () => [...new Set(it.calls().map(({ body }) => body.reasoning_effort))];
  const edit = (effort) => it.moot.json(["connections", "edit", "one", "--effort", effort]);
  assert.equal((await edit("low")).effort, "low");
  assert.match((await edit("lots")).error, /--effort takes default, low, /);
  const { id } = await it.ask("one");
  assert.deepEqual(efforts(), ["low"]);
  await it.moot.json(["jury", "Which?", "--members", "one,one", "--effort", "high"]);
  assert.deepEqual(efforts(), ["high"]);
  await edit("");
  await it.moot.json(["reconvene", id, "Again"]);
  assert.deepEqual(efforts(), [undefined]);

  it.script = ({ body }) =>
    body.reasoning_effort &&
    { status: 400, body: { error: { message: "Unrecognized argument: reasoning_effort" } } };
  assert.equal((await it.ask("one", "--effort", "max")).verdict.code, "approved");
  const later = it.calls().filter(({ step }) => step !== "opening");
  assert.ok(later.length && !later.some(it.script));
});

Deno.test("a refit leaves Ollama's context as it was asked for", async () => {
  await using it = await world();
  await it.add("local", "compatible", "qwen3:8b", { preset: "ollama", contextTokens: 40_000 });
  it.script = ({ text, body }) =>
    text.length > body.options.num_ctx &&
    { status: 400, body: { error: "the input length exceeds the context length" } };
  assert.equal((await it.ask("local", "--attach", "report.txt")).verdict.code, "approved");
  const calls = it.calls();
  assert.ok(calls.some(it.script));
  assert.ok(calls.every(({ body }) => body.options.num_ctx === 40_000));
});

Deno.test("an implementer whose prompt is refused still makes its commit", async () => {
  await using it = await world();
  await it.add("new", "anthropic", "claude-opus-9");
  const git = (...args) => execFileSync("git", args, { cwd: it.moot.cwd, stdio: "pipe" });
  git("init");
  git("add", ".");
  git("-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-m", "First");
  const steps = [
    TOO_LONG.openrouter(150_000, 160_000),
    { toolCalls: [{ name: "write_file", input: { path: "note.txt", content: "Done.\n" } }] },
  ];
  it.script = ({ step }) => step === "draft" ? steps.shift() : undefined;
  const { verdict } = await it.ask(
    "new",
    "--path",
    ".",
    "--level",
    "workspace-write",
    "--no-shell",
  );
  assert.equal(verdict.code, "approved");
  assert.match(it.calls().at(-1).text, /\+Done\./);
});
