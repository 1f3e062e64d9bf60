import assert from "node:assert/strict";
import * as fc from "fast-check";
import { complained } from "../../../src/members/api/faults.ts";
import { scrub, scrubDeltas, scrubError } from "../../../src/members/api/scrub.ts";
import { KEY } from "./support.ts";

const faultOf = (status, error, headers) =>
  complained({ type: "openai", key: KEY }, {
    status,
    body: JSON.stringify({ error }),
    headers: new Headers(headers),
  }).fault;

const KEY_ADVICE = ["final", /key was refused.*platform\.openai\.com/];
const CREDIT = ["final", /out of credit or at its spending cap/];
const MODEL = ["final", /unknown or retired/];
const UNFIT = ["unfit", /--context/];
const PASSING = ["passing", /again shortly/];

Deno.test("each vendor's way of saying no gets the right kind and advice", () => {
  for (
    const [status, error, [kind, advice]] of [
      [401, { type: "authentication_error", message: "invalid x-api-key" }, KEY_ADVICE],
      [400, { message: "API key not valid. Please pass a valid API key." }, KEY_ADVICE],
      [400, "Incorrect API key provided: xa***yz.", KEY_ADVICE],
      [429, { code: "insufficient_quota", message: "You exceeded your current quota" }, CREDIT],
      [429, { message: "This request would exceed your account's monthly spend limit." }, CREDIT],
      [400, { message: "You have reached your specified API usage limits." }, CREDIT],
      [400, { message: "Your credit balance is too low to access the Anthropic API." }, CREDIT],
      [429, { message: "Rate limit exceeded: free-models-per-day" }, ["final", /tomorrow/]],
      [429, { message: "You exceeded your current quota", quotaId: "PerMinute" }, PASSING],
      [404, { type: "not_found_error", message: "model: claude-2" }, MODEL],
      [404, { code: "model_not_found", message: "The model `gpt-3` does not exist" }, MODEL],
      [400, { message: "a/b is not a valid model ID" }, MODEL],
      [404, { message: "No endpoints found for a/b." }, MODEL],
      [400, { message: "prompt is too long: 210000 tokens > 200000 maximum" }, UNFIT],
      [400, { code: "context_length_exceeded", message: "Your input is too long." }, UNFIT],
      [400, { message: "The input token count (9) exceeds the maximum number of tokens" }, UNFIT],
      [400, { message: "request (9000 tokens) exceeds the available context size" }, UNFIT],
      [400, "registry.ollama.ai/library/gemma3 does not support tools", ["final", /tool calls/]],
      [500, "model requires more system memory (9 GiB) than is available", ["final", /Lower/]],
      [529, { type: "overloaded_error", message: "Overloaded" }, PASSING],
      [503, { message: "The model is overloaded. Please try again later." }, PASSING],
      [503, { message: "Loading model" }, PASSING],
    ]
  ) {
    const fault = faultOf(status, error);
    assert.equal(fault.kind, kind, fault.message);
    assert.match(fault.message, advice);
    assert.ok(fault.message.includes((error.message ?? error).replace(/\.$/, "")), fault.message);
  }
});

Deno.test("the wait is read from seconds, a date or Gemini's details", () => {
  const wait = (headers, error = "Busy") => faultOf(429, error, headers).retryAfterMs;
  assert.equal(wait({ "retry-after": "2" }), 2000);
  assert.ok(wait({ "retry-after": new Date(Date.now() + 60_000).toUTCString() }) > 30_000);
  assert.equal(wait({}, { details: [{ retryDelay: "34s" }] }), 34_000);
  assert.equal(wait({ "retry-after": "soon" }), undefined);
});

Deno.test("a message is one short line, whatever the server sent", () => {
  const { message } = faultOf(500, `Trace:\n\u001b[31m${"at frame\n".repeat(999)}`);
  assert.ok(message.length < 500);
  assert.doesNotMatch(message, /\p{Cc}/u);
});

Deno.test("an error loses a key that is shortened or starred out", () => {
  assert.equal(scrubError(`Bad key ${KEY.slice(0, 16)}...`, KEY), "Bad key [key]...");
  assert.equal(scrubError(`Bad key sk-tag******${KEY.slice(-4)}.`, KEY), "Bad key [key].");
});

Deno.test("a placeholder key leaves replies alone", () => {
  assert.equal(scrub("Run ollama serve.", "ollama"), "Run ollama serve.");
});

Deno.test("deltas are scrubbed like the whole text, wherever they split", async () => {
  const pieces = fc.array(fc.constantFrom(KEY, KEY.slice(0, 9), KEY.slice(9), "s", "sk", " and "));
  const property = fc.property(pieces, fc.integer({ min: 1, max: 40 }), (parts, size) => {
    const text = parts.join("");
    let shown = "";
    const deltas = scrubDeltas(KEY, (delta) => shown += delta);
    for (let at = 0; at < text.length; at += size) deltas.push(text.slice(at, at + size));
    deltas.flush();
    assert.equal(shown, scrub(text, KEY));
  });
  await fc.assert(property, { seed: 1 });
});
