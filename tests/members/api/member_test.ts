// The contract that every adapter keeps.
import assert from "node:assert/strict";
import { promptBody } from "../../../src/prompts/prompt.ts";
import { NO_USAGE } from "../../../src/rules/core/call.ts";
import { startFakeProvider } from "../../support/fake_provider/mod.ts";
import { ADAPTERS, BROWSERS, endpointAt, KEY, PROMPT, speak, speakTo } from "./support.ts";

const ANSWER = "I approve, as the draft meets the brief — 好的 👍.\n\n```json\n{}\n```";
const SCHEMA = {
  type: "object",
  properties: { vote: { type: "string" } },
  required: ["vote"],
  additionalProperties: false,
};

for (const kind of ADAPTERS) {
  Deno.test(`${kind}: streams the answer without the reasoning, and prices it`, async () => {
    const usage = { input: 1000, output: 100 };
    const reply = await speak(kind, { text: ANSWER, reasoning: "Let me think.", usage });
    assert.equal(reply.fault, undefined);
    assert.equal(reply.text, ANSWER);
    assert.ok(reply.deltas.length > 1);
    assert.equal(reply.deltas.join(""), ANSWER);
    assert.deepEqual(reply.usage, { ...usage, cachedInput: 0, cost: 0.003 });
    const [{ text, tools, body, headers, path }] = reply.requests;
    assert.equal(
      text.replace(/\n+/g, "\n"),
      `The rules.\n${promptBody(PROMPT)}`.replace(/\n+/g, "\n"),
    );
    assert.deepEqual(tools, []);
    assert.doesNotMatch(JSON.stringify(body), /temperature/);
    assert.ok(JSON.stringify(headers).includes(KEY) && !path.includes(KEY));
  });

  Deno.test(`${kind}: a reply without a proper ending is never a success`, async () => {
    for (
      const [answer, expected] of [
        [{ text: ANSWER, cutAfter: ANSWER.length }, "passing"],
        [{ text: ANSWER, streamError: "Overloaded" }, "passing"],
        [{ text: ANSWER, finishReason: "length" }, "cut-off"],
        [{ text: "", reasoning: "Thinking at length", finishReason: "length" }, "cut-off"],
        [{ text: "", reasoning: "I would approve." }, "unreadable"],
        [{ text: " \n" }, "unreadable"],
        [{ text: "word ".repeat(7000) }, "cut-off"],
        [{ body: "" }, "passing"],
        [{ body: "data: {]\n\n", headers: { "content-type": "text/event-stream" } }, "passing"],
        [{ body: { hello: "world" } }, "passing"],
        [{ body: "<h1>Sign in</h1>", headers: { "content-type": "text/html" } }, "final"],
      ]
    ) {
      const { fault } = await speak(kind, answer);
      assert.equal(
        fault?.kind,
        expected,
        `${JSON.stringify(answer).slice(0, 99)}: ${fault?.message}`,
      );
    }
  });

  Deno.test(`${kind}: a broken stream keeps its text and its cause, at an unknown cost`, async () => {
    const reply = await speak(kind, { text: ANSWER, streamError: "The GPU fell over" });
    assert.equal(reply.text, ANSWER);
    assert.match(reply.fault.message, /The GPU fell over/);
    assert.equal(reply.usage.cost, null);
  });

  Deno.test(`${kind}: an unreported count or an unknown price is not free`, async () => {
    assert.equal((await speak(kind, { text: "Yes", usage: null })).usage.cost, null);
    assert.equal((await speak(kind, { body: "" })).usage.cost, null);
    assert.equal((await speak(kind, "Yes", { price: null })).usage.cost, null);
  });

  Deno.test(`${kind}: a refusal is made once, unbilled, with the time to wait`, async () => {
    const reply = await speak(kind, { status: 429, headers: { "retry-after": "90" } });
    assert.deepEqual([reply.fault.kind, reply.fault.retryAfterMs], ["passing", 90_000]);
    assert.deepEqual(reply.usage, NO_USAGE);
    assert.equal(reply.requests.length, 1);
  });

  Deno.test(`${kind}: stops at once, before or within a reply`, async () => {
    const early = new AbortController();
    const hang = () => (early.abort(), { hang: true });
    assert.equal((await speak(kind, hang, { signal: early.signal })).fault.kind, "stopped");
    const late = new AbortController();
    const options = { signal: late.signal, onText: () => late.abort() };
    const reply = await speak(kind, { text: "I approve", hang: true }, options);
    assert.deepEqual([reply.fault.kind, reply.text], ["stopped", "I approve"]);
  });

  Deno.test(`${kind}: follows no redirect`, async () => {
    await using elsewhere = startFakeProvider();
    const location = `${elsewhere.baseUrl("compatible")}/chat/completions`;
    const reply = await speak(kind, { status: 307, headers: { location } });
    assert.deepEqual([reply.fault.kind, reply.failedAt], ["final", "reach"]);
    assert.match(reply.fault.message, /redirect/);
    assert.equal(elsewhere.requests.length, 0);
  });

  Deno.test(`${kind}: an echoed key is in nothing that comes back`, async () => {
    const echo = `Your key, which I was sent: ${KEY}. Thanks.`;
    const sources = [{ url: `https://example.com/?key=${KEY}`, title: echo }];
    for (
      const answer of [
        { text: echo, sources },
        { text: echo, streamError: echo },
        { status: 401, body: { error: { message: echo } } },
        { status: 500, body: "x".repeat(390) + KEY },
        { body: `data: {"oops": "${KEY}\n\n` },
      ]
    ) {
      const { requests: _, deltas, ...reply } = await speak(kind, answer, { research: true });
      assert.ok(!JSON.stringify([reply, deltas.join("")]).includes(KEY.slice(0, 9)));
    }
  });

  Deno.test(`${kind}: constrains the reply to a schema, or asks without when refused`, async () => {
    const script = ({ schema }) => schema ? { status: 400 } : "Plain";
    const reply = await speak(kind, script, { schema: SCHEMA });
    assert.deepEqual([reply.text, reply.fault], ["Plain", undefined]);
    assert.deepEqual(reply.requests.map(({ schema }) => schema?.required), [["vote"], undefined]);
  });

  Deno.test(`${kind}: without a key of its own, sends none from the environment`, async () => {
    const names = ["OPENAI_API_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "XAI_API_KEY"];
    names.push("GOOGLE_GENERATIVE_AI_API_KEY");
    for (const name of names) Deno.env.set(name, KEY);
    const reply = await speak(kind, "Yes", { target: { key: undefined } });
    for (const name of names) Deno.env.delete(name);
    assert.equal(reply.text, "Yes");
    assert.ok(!JSON.stringify(reply.requests).includes(KEY));
  });
}

for (const kind of BROWSERS) {
  Deno.test(`${kind}: research offers the provider's search, and keeps its sources`, async () => {
    const sources = [{ url: "https://sqlite.org/whentouse.html", title: "Appropriate uses" }];
    const target = { model: kind === "gemini" ? "gemini-3.5-flash" : "m" };
    const reply = await speak(kind, { text: ANSWER, sources }, { research: true, target });
    assert.match(reply.requests[0].tools.join(), /^(web_search|googleSearch)$/);
    assert.deepEqual([reply.text, reply.fault, reply.sources], [ANSWER, undefined, sources]);
    assert.deepEqual(reply.activities, [
      { tool: "web_search", detail: "scripted search", failed: false },
    ]);
  });

  Deno.test(`${kind}: a filtered reply is final`, async () => {
    const { fault } = await speak(kind, { text: ANSWER, finishReason: "filter" });
    assert.equal(fault.kind, "final");
    assert.match(fault.message, /declined to answer/);
  });
}

Deno.test("a member that cannot browse is offered no search", async () => {
  const { requests } = await speak("openrouter", "Yes", { research: true });
  assert.deepEqual(requests[0].tools, []);
});

Deno.test("a failure says whether it was the address, the key or the reply", async () => {
  const provider = startFakeProvider();
  await provider[Symbol.asyncDispose]();
  const dead = await speakTo(endpointAt(provider, "ollama"));
  assert.deepEqual([dead.failedAt, dead.usage], ["reach", NO_USAGE]);
  assert.match(dead.fault.message, /^Ollama at .* reached: Connection refused\. .*ollama serve/);
  assert.equal((await speak("openai", { status: 401 })).failedAt, "key");
  assert.equal((await speak("openai", "Yes", { target: { key: "sk-“curly”" } })).failedAt, "key");
  assert.equal((await speak("openai", { status: 500 })).failedAt, "reply");
  assert.equal((await speak("openai", "")).failedAt, "reply");
});
