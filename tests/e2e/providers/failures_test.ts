import assert from "node:assert/strict";
import { clockTest } from "../../support/clock.ts";
import { agreeable, startFakeProvider } from "../../support/fake_provider/mod.ts";
import { inProcessMoot } from "../../support/moot.ts";
import { ask, connect } from "./support.ts";

const SOON = { "retry-after-ms": "1" };

/** Each is given the approving ballot that it would have sent. */
const FAILURES = {
  refused: ["openai", () => ({ status: 401 })],
  overloaded: ["anthropic", () => ({ status: 529, headers: SOON })],
  unfinished: ["gemini", (text) => ({ text, cutAfter: text.length })],
  errored: ["openrouter", (text) => ({ text, streamError: "Upstream died" })],
  exhausted: ["grok", (text) => ({ text, finishReason: "length" })],
  filtered: ["anthropic", (text) => ({ text, finishReason: "filter" })],
  hanging: ["huggingface", (text) => ({ text, hang: true })],
  thinking: ["ollama", (text) => ({ reasoning: text })],
  truncated: ["ollama", (text) => ({ text, usage: { input: 32768 } })],
  rambling: ["vllm", () => "I approve of bananas. vote: approve?"],
};

Deno.test("a provider that fails, hangs or talks nonsense never yields a vote", async (t) => {
  await using provider = startFakeProvider((request) =>
    request.step === "ballot" ? FAILURES[request.model][1](agreeable(request)) : undefined
  );
  await using moot = await inProcessMoot();
  await connect(moot, "drafter", { kind: "compatible", baseUrl: provider.baseUrl("compatible") });
  const meetings = Object.entries(FAILURES).map(async ([name, [kind]]) => {
    await connect(moot, name, { kind, baseUrl: provider.baseUrl(kind) });
    return [name, await ask(moot, ["drafter", name], "--turn-limit", "10")];
  });
  for (const [name, meeting] of await Promise.all(meetings)) {
    await t.step(name, () => {
      assert.deepEqual([meeting.verdict.code, meeting.exit], ["incomplete", 4]);
      assert.deepEqual(meeting.verdict.votes, { approve: 0, object: 0, abstain: 0 });
      assert.deepEqual(meeting.failedTurns.map(({ member }) => member), [name]);
    });
  }
  const ballots = (model) =>
    provider.requests.filter((r) => r.model === model && r.step === "ballot");
  assert.equal(ballots("refused").length, 1);
  assert.deepEqual(ballots("rambling").map(({ schema }) => !!schema), [false, true]);
  const [first, second] = ballots("exhausted").map(({ body }) => body.max_output_tokens);
  assert.ok(second > first);
});

clockTest(
  "a passing fault is retried after the wait that the provider asked for",
  async (clock) => {
    clock.skipWaitsOf(47_000);
    const times = [];
    await using provider = startFakeProvider(({ step }) => {
      if (step !== "ballot" || times.push(Date.now()) > 1) return undefined;
      return { status: 429, headers: { "retry-after": "47" } };
    });
    await using moot = await inProcessMoot();
    for (const name of ["a", "b"]) {
      await connect(moot, name, { kind: "openai", baseUrl: provider.baseUrl("openai") });
    }
    assert.equal((await ask(moot, ["a", "b"])).verdict.code, "approved");
    assert.ok(times[1] - times[0] >= 47_000);
  },
);
