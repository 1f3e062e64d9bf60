import assert from "node:assert/strict";
import { reserveStart } from "../../../src/members/api/pace.ts";
import { startFakeProvider } from "../../support/fake_provider/mod.ts";
import { endpointAt, speak, speakTo } from "./support.ts";

const refusal = (message, status = 400) => ({ status, body: { error: { message } } });
const stream = (...chunks) => ({
  headers: { "content-type": "text/event-stream" },
  body: chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join(""),
});

for (
  const [name, objects, message] of [
    [
      "max_tokens",
      ({ body }) => !body.max_completion_tokens,
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    ],
    ["stream_options", ({ body }) => body.stream_options, "Unknown field: stream_options"],
    [
      "a system message",
      ({ body, text }) => body.messages[0].role === "system" || !text.startsWith("The rules."),
      "System role not supported",
    ],
    [
      "the output limit",
      ({ body }) => body.max_tokens !== 512,
      "max_tokens is too large: 1000. This model supports at most 512 completion tokens.",
    ],
    [
      "the output limit, in Anthropic's words",
      ({ body }) => body.max_tokens !== 512,
      "max_tokens: 1000 > 512, which is the maximum allowed number of output tokens",
    ],
  ]
) {
  Deno.test(`a server that refuses ${name} is asked otherwise, and remembered`, async () => {
    await using provider = startFakeProvider((request) =>
      objects(request) ? refusal(message) : "Yes"
    );
    assert.equal((await speakTo(endpointAt(provider, "vllm"))).text, "Yes");
    assert.equal((await speakTo(endpointAt(provider, "vllm"))).text, "Yes");
    assert.equal(provider.requests.length, 3);
  });

  Deno.test(`a server that goes on refusing ${name} is not asked for ever`, async () => {
    const { fault, requests } = await speak("vllm", refusal(message));
    assert.deepEqual([fault.kind, requests.length], ["final", 2]);
  });
}

Deno.test("the output limit is lowered to what the balance or the context has room for", async () => {
  for (
    const refused of [
      refusal("You requested up to 1000 tokens, but can only afford 600.", 402),
      refusal(
        "'max_tokens' is too large: 1000. This model's maximum context length is 4096 tokens and your request has 3496 input tokens (1000 > 4096 - 3496).",
      ),
    ]
  ) {
    const { text, requests } = await speak("openrouter", [refused, "Yes"]);
    assert.deepEqual([text, requests[1].body.max_tokens], ["Yes", 600]);
  }
  const { fault } = await speak("openrouter", refusal("You can only afford 12.", 402));
  assert.match(fault.message, /out of credit/);
});

Deno.test("an OpenAI gateway without Responses is asked by chat, unless search is wanted", async () => {
  const script = ({ protocol }) => protocol === "chat" ? "Yes" : { status: 404 };
  assert.equal((await speak("openai", script)).text, "Yes");
  assert.equal((await speak("grok", script)).text, "Yes");
  assert.equal((await speak("openai", script, { research: true })).fault.kind, "final");
});

Deno.test("so is one whose Responses are malformed, as llama.cpp's are, from then on", async () => {
  const loose = stream({ type: "response.created", response: { id: "resp_1" } });
  await using provider = startFakeProvider(({ protocol }) => protocol === "chat" ? "Yes" : loose);
  assert.equal((await speakTo(endpointAt(provider, "openai"))).text, "Yes");
  assert.equal((await speakTo(endpointAt(provider, "openai"))).text, "Yes");
  assert.deepEqual(provider.requests.map(({ protocol }) => protocol), [
    "responses",
    "chat",
    "chat",
  ]);
});

Deno.test("chat servers: content in parts, a whole reply, another word for stop", async () => {
  const parts = [{ type: "text", text: "I " }, { type: "text", text: "approve." }];
  for (
    const answer of [
      stream({ choices: [{ delta: { content: parts }, finish_reason: "stop" }] }),
      stream({ choices: [{ delta: { content: "I approve." }, finish_reason: "eos" }] }),
      { body: { choices: [{ message: { content: "I approve." }, finish_reason: "stop" }] } },
    ]
  ) {
    const { text, fault } = await speak("huggingface", answer);
    assert.deepEqual([text, fault], ["I approve.", undefined]);
  }
});

Deno.test("an error under status 200 is an error", async () => {
  const error = { code: 402, message: "Insufficient credits" };
  const midway = { error, choices: [{ delta: { content: "" }, finish_reason: "error" }] };
  for (
    const answer of [
      { body: { error } },
      stream({ choices: [{ delta: { content: "Yes" } }] }, midway),
    ]
  ) {
    const { fault } = await speak("openrouter", answer);
    assert.equal(fault.kind, "final");
    assert.match(fault.message, /402: “Insufficient credits”/);
  }
});

Deno.test("OpenRouter may neither shorten a prompt nor route a schema past its support", async () => {
  const { body } = (await speak("openrouter", "{}", { schema: { type: "object" } })).requests[0];
  assert.deepEqual(body.provider, { require_parameters: true });
  assert.deepEqual(body.plugins, [{ id: "context-compression", enabled: false }]);
});

Deno.test("a key's 21st request for a free model waits out the minute", () => {
  const starts = Array.from({ length: 22 }, (_, n) => reserveStart("one key", n * 1000));
  assert.deepEqual(starts.slice(19), [19_000, 61_000, 62_000]);
  assert.equal(reserveStart("another key", 22_000), 22_000);
});

Deno.test("Ollama is given the context size, and may not truncate", async () => {
  const [{ path, body }] = (await speak("ollama", "Yes")).requests;
  assert.equal(path, "/ollama/api/chat");
  assert.deepEqual(body.options, { num_ctx: 32768, num_predict: 1000 });
  assert.deepEqual([body.truncate, body.shift], [false, false]);
  const ignored = await speak("ollama", { text: "I approve.", usage: { input: 32768 } });
  assert.equal(ignored.fault.kind, "unfit");
});
