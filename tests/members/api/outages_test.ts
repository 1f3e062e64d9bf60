import assert from "node:assert/strict";
import { waitNamedIn } from "../../../src/members/outages.ts";
import { Retries } from "../../../src/members/retries.ts";
import { NO_USAGE } from "../../../src/rules/core/call.ts";
import { clockTest } from "../../support/clock.ts";
import { bindingThinking, responseFailed } from "../../support/fake_provider/trouble.ts";
import { readFile, speak, speakTo } from "./support.ts";

Deno.test("a wait is read from each way of naming it", () => {
  for (
    const [words, ms] of [
      ["Limit 30000, Used 29000. Please try again in 11.054s. Visit our site.", 11_054],
      ["Please try again in 28ms.", 28],
      ["Please try again in 1m30.5s.", 90_500],
      ["Please try again in 2h3m.", 7_380_000],
      ["Please retry after 20 seconds.", 20_000],
      ["Please retry in 1 minute 5 seconds", 65_000],
      ['{"retryDelay": "7s"}', 7000],
      ["Try again in 5 months.", undefined],
      ["It took 30s. Try again later.", undefined],
    ]
  ) assert.equal(waitNamedIn(words), ms, words);
});

Deno.test("OpenAI's rate limit within a stream is unbilled, and names its wait", async () => {
  const message = "Rate limit reached on tokens per min (TPM). Please try again in 11.054s.";
  for (const kind of ["openai", "grok"]) {
    for (const code of ["rate_limit_exceeded", "slow_down"]) {
      const { fault, usage } = await speak(kind, responseFailed(code, message));
      assert.deepEqual(
        [fault.kind, fault.outage, fault.retryAfterMs, usage],
        ["passing", "overload", 11_054, NO_USAGE],
        `${kind} ${code}`,
      );
    }
  }
  const late = await speak("openai", responseFailed("slow_down", message, { inProgress: true }));
  assert.deepEqual([late.fault.retryAfterMs, late.usage.cost], [11_054, null]);
});

Deno.test("a refusal by policy, or for want of credit, is asked once", async () => {
  const policies = [
    "cyber_policy",
    "bio_policy",
    "misalignment_policy_violation",
    "invalid_prompt",
  ];
  const credit = ["insufficient_quota", "credit_balance_exhausted", "project_spend_limit_exceeded"];
  for (const code of [...policies, ...credit, "usage_not_included"]) {
    for (const inProgress of [false, true]) {
      const answer = responseFailed(code, "No.", { inProgress });
      const { fault, requests } = await speak("openai", answer, { schema: { type: "object" } });
      assert.deepEqual([fault.kind, requests.length], ["final", 1], code);
      assert.match(fault.message, policies.includes(code) ? /Reword/ : /credit/, code);
    }
  }
  const blocked = { text: "", streamError: "Output blocked by content filtering policy" };
  assert.equal((await speak("anthropic", blocked)).fault.kind, "final");
});

clockTest("each sort of fault gets its own patience", async (clock) => {
  function run(fault, { paid = false, seconds = 1200 } = {}) {
    const retries = new Retries(seconds * 1000);
    for (let tries = 1, waited = 0;; tries++) {
      const { waitMs, kind } = retries.after(fault, paid);
      if (kind === "final") return { tries, seconds: waited / 1000 };
      clock.advance(waitMs);
      waited += waitMs;
    }
  }
  const faultOf = async (answer) => (await speak("anthropic", answer)).fault;
  const overload = await faultOf({ status: 529 });
  assert.equal(Math.round(run(overload).seconds / 10), 30);
  assert.equal(Math.round(run(overload, { seconds: 60 }).seconds / 10), 6);
  assert.equal(run(overload, { paid: true }).tries, 6);
  assert.deepEqual(run({ ...overload, retryAfterMs: 500_000 }), { tries: 3, seconds: 1000 });
  assert.equal(run({ ...overload, retryAfterMs: 1_300_000 }).tries, 1);
  const eager = run({ ...overload, retryAfterMs: 1 }, { seconds: 60 });
  assert.ok(eager.tries < 10 && eager.seconds > 50);
  const error = run(await faultOf({ status: 500 }));
  assert.ok(error.tries === 6 && error.seconds > 20);
  assert.equal(run(await faultOf({ text: "Half", cutAfter: 4 }), { paid: true }).tries, 4);

  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  listener.close();
  const baseUrl = `http://127.0.0.1:${listener.addr.port}/v1`;
  const absent = run((await speakTo({ type: "compatible", baseUrl })).fault);
  assert.ok(absent.tries === 4 && absent.seconds < 7.1);
});

clockTest("a tool loop waits out an overload, says so, and keeps its work", async (clock) => {
  clock.skipWaitsOf(47_000);
  const waits = [];
  const busy = responseFailed("rate_limit_exceeded", "Please try again in 47s.");
  const read = { toolCalls: [{ name: "read_file", input: { path: "a" } }] };
  const reply = await speak("openai", [read, busy, busy, busy, busy, busy, "Done."], {
    tools: [readFile()],
    patienceMs: 300_000,
    onWait: ({ waitMs }) => waits.push(waitMs),
  });
  assert.deepEqual([reply.text, reply.activities.length], ["Done.", 1]);
  assert.deepEqual(waits, Array(5).fill(47_000));
});

Deno.test("Claude's kept thinking does not fail a loop that clears old results", async () => {
  for (const kind of ["anthropic", "openrouter"]) {
    let rounds = 0;
    const script = bindingThinking(() =>
      ++rounds > 4 ? "Done." : {
        reasoning: "I should look.",
        toolCalls: [{ name: "read_file", input: { path: `${rounds}` } }],
      }
    );
    const { text, fault, requests } = await speak(kind, script, {
      tools: [readFile(() => "word ".repeat(2500))],
      target: { contextTokens: 8000 },
    });
    assert.deepEqual([text, fault], ["Done.", undefined], kind);
    assert.ok(requests.length > 5, "the stand-in refused a request");
    assert.match(requests.at(-1).toolResults[0], /Cleared/);
  }
});
