// Chat completions as servers really send them.
import assert from "node:assert/strict";
import { startFakeProvider } from "../../support/fake_provider/mod.ts";
import { data } from "../../support/fake_provider/wire.ts";
import { clockTest } from "../../support/clock.ts";
import { endpointAt, readFile, speak, speakTo } from "./support.ts";

const USAGE = { prompt_tokens: 100, completion_tokens: 50 };
const DONE = "data: [DONE]\n\n";
const chunk = (delta, finish_reason = null, more = {}) => (
  { choices: [{ index: 0, delta, finish_reason, ...more }] }
);
const wire = (parts) => parts.map((part) => typeof part === "string" ? part : data(part)).join("");
const stream = (...parts) => (
  { body: wire(parts), headers: { "content-type": "text/event-stream" } }
);
const YES = chunk({ content: "Yes." });
const STOP = chunk({}, "stop");

Deno.test("a whole reply counts, however its chunks are bent", async () => {
  for (
    const parts of [
      [YES, STOP, { choices: null, usage: USAGE }, DONE],
      [YES, STOP, { usage: USAGE }],
      [{ choices: [], prompt_filter_results: [] }, YES, STOP],
      ...["STOP", "Stop", "END_TURN", "eos", "COMPLETE"].map((reason) => [YES, chunk({}, reason)]),
      [chunk({ content: "Ye" }, ""), chunk({ content: "s." }, "null"), STOP, chunk({}, "")],
      [chunk({ content: "Ye" }, "stop"), chunk({ content: "s." }, "stop")],
      [{ ...chunk({ role: "model", content: "Yes." }), id: 7, created: "1", error: null }, STOP],
      [chunk({ content: "Yes.", reasoning: { effort: 1 }, tool_calls: null }), STOP],
      [YES, STOP, { usage: { prompt_tokens: "many", prompt_tokens_details: [] } }],
      [YES, "data: \n\n", "event: ping\ndata: 12:00\n\n", "data: keep-alive\n\n", STOP],
      [YES, data(STOP).trimEnd()],
      [YES, STOP, 'data: {"usa'],
      [YES, STOP, DONE, "data: trailing\n\n"],
      [YES, chunk(undefined, "stop", { message: { content: "Yes." } })],
      [chunk(undefined, "stop", { message: { content: "Yes." } })],
    ]
  ) {
    const { text, fault } = await speak("vllm", stream(...parts));
    assert.deepEqual([text, fault], ["Yes.", undefined], wire(parts));
  }
  const { usage } = await speak("vllm", stream(YES, STOP, { choices: null, usage: USAGE }));
  assert.deepEqual([usage.input, usage.output], [100, 50]);
});

Deno.test("a cut reply never counts, however it is dressed", async () => {
  for (
    const [kind, ...parts] of [
      ...["MAX_TOKENS", "LENGTH", "model_length"].map((why) => ["cut-off", YES, chunk({}, why)]),
      ["cut-off", YES, chunk({}, "length"), STOP, DONE],
      ["cut-off", YES, chunk({}, "stop", { native_finish_reason: "MAX_TOKENS" })],
      ...["SAFETY", "RECITATION", "Content_Filter"].map((why) => ["final", YES, chunk({}, why)]),
      ...["SAFETY", "refusal"].map((
        why,
      ) => ["final", YES, chunk({}, "stop", { native_finish_reason: why })]),
      ...["abort", "ERROR", "OTHER", ""].map((why) => ["passing", YES, chunk({}, why), DONE]),
      ["passing", YES, { choices: null, usage: USAGE }, DONE],
      ["passing", chunk({ content: "Ye" }, "stop"), chunk({ content: "s" })],
      ["passing", YES, "data: {lost words\n\n", STOP],
      ["passing", YES, { choices: "lost words" }, STOP],
      ["passing", YES, { error: "It fell over" }, STOP],
      ["passing", YES, { object: "error", message: "It fell over" }, STOP],
      ["passing", YES, 'event: error\ndata: {"message":"It fell over"}\n\n', STOP],
      ["passing", YES, chunk({}, "stop", { error: { message: "It fell over" } })],
    ]
  ) assert.equal((await speak("vllm", stream(...parts))).fault?.kind, kind, wire(parts));
});

clockTest("a finished reply counts though its connection stays open or breaks", async (clock) => {
  clock.skipWaitsOf(5000);
  for (
    const [parts, breaks, kind] of [
      [[YES, STOP, DONE], false, undefined],
      [[YES, STOP], false, undefined],
      [[YES, STOP], true, undefined],
      [[YES], true, "passing"],
    ]
  ) {
    using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    const baseUrl = `http://127.0.0.1:${listener.addr.port}/v1`;
    const heard = Promise.withResolvers();
    const reply = speakTo({ type: "compatible", baseUrl }, { onText: heard.resolve });
    using connection = await listener.accept();
    await connection.read(new Uint8Array(65_536));
    const head = "HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\ncontent-length: 99999";
    await connection.write(new TextEncoder().encode(`${head}\r\n\r\n${wire(parts)}`));
    await heard.promise;
    if (breaks) await connection.closeWrite();
    assert.equal((await reply).fault?.kind, kind, wire(parts));
  }
});

Deno.test("a reply ends at its protocol's last event, though the connection stays open", async () => {
  await using provider = startFakeProvider(() => "Yes.");
  await using proxy = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    async (request) => {
      const url = provider.url + new URL(request.url).pathname;
      const answer = await fetch(url, { method: "POST", body: await request.text() });
      const bytes = await answer.bytes();
      const body = new ReadableStream({ start: (controller) => controller.enqueue(bytes) });
      return new Response(body, answer);
    },
  );
  for (const kind of ["openai", "anthropic", "grok", "ollama"]) {
    const baseUrl = `http://127.0.0.1:${proxy.addr.port}/${kind}/v1`;
    const { text, fault } = await speakTo({ ...endpointAt(provider, kind), baseUrl });
    assert.deepEqual([text, fault], ["Yes.", undefined], kind);
  }
});

Deno.test("tool calls are run, however they are split, numbered or encoded", async () => {
  const call = (fields, input, name = "read_file") =>
    chunk({ tool_calls: [{ ...fields, function: { name, arguments: input } }] });
  const more = (fields, input) => call(fields, input, null);
  const A = '{"path":"a"}';
  const B = '{"path":"b"}';
  for (
    const parts of [
      [call({ index: 0, id: "1" }, { path: "a" }), call({ index: 1, id: "2" }, { path: "b" })],
      [call({ index: 0, id: "1" }, A), call({ index: 0, id: "2" }, B)],
      [call({}, A), call({}, B)],
      [call({ id: "1" }, '{"path"'), more({}, ':"a"}'), call({ id: "2" }, B)],
      [call({ index: 0 }, ""), call({ index: 1 }, B), more({ index: 0, id: "new" }, A)],
      [call({ index: 0 }, '{"path"'), call({ index: 0 }, ':"a"}'), call({ index: 1 }, B)],
      [more({ index: 3 }, A), call({ index: 3, id: "1" }, null), call({ index: 4 }, B)],
    ]
  ) {
    const script = [stream(...parts, chunk({}, "TOOL_CALLS")), "Done."];
    const { requests } = await speak("vllm", script, { tools: [readFile()] });
    assert.deepEqual(requests[1]?.toolResults, ["The text of a", "The text of b"], wire(parts));
  }

  const extra_content = { google: { thought_signature: "SIGNED" } };
  const signed = stream(call({ id: "1" }, A), chunk({ tool_calls: [{ extra_content }] }), STOP);
  const { requests } = await speak("vllm", [signed, "Done."], { tools: [readFile()] });
  assert.deepEqual(requests[1].body.messages.at(-2).tool_calls[0].extra_content, extra_content);

  const cut = await speak("vllm", stream(call({ id: "1" }, A)), { tools: [readFile()] });
  assert.deepEqual([cut.fault.kind, cut.activities], ["passing", []]);
});

Deno.test("OpenRouter gets Claude's signed reasoning back whole, and no unsigned text", async () => {
  const block = { type: "reasoning.text", format: "anthropic-claude-v1", index: 0 };
  const thought = (fields) => chunk({ reasoning_details: [{ ...block, ...fields }] });
  const tool_calls = [{ id: "1", function: { name: "read_file", arguments: '{"path":"a"}' } }];
  const first = stream(
    thought({ text: "Let me ", signature: "" }),
    thought({ text: "look." }),
    thought({ signature: "SIGNED" }),
    thought({ text: "Unsigned.", index: 1 }),
    chunk({ tool_calls }, "tool_calls"),
  );
  const { requests } = await speak("openrouter", [first, "Done."], { tools: [readFile()] });
  assert.deepEqual(requests[1].body.messages.at(-2).reasoning_details, [
    { ...block, text: "Let me look.", signature: "SIGNED" },
  ]);
});
