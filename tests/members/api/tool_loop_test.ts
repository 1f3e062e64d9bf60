import assert from "node:assert/strict";
import { estimateTokens } from "../../../src/prompts/prompt.ts";
import { ADAPTERS, readFile, speak } from "./support.ts";

const read = (...paths) => ({
  toolCalls: paths.map((path) => ({ name: "read_file", input: { path } })),
});
const tools = [readFile()];

for (const kind of ADAPTERS) {
  Deno.test(`${kind}: runs tools, and answers with the last message alone`, async () => {
    const usage = { input: 1000, output: 100 };
    const reply = await speak(kind, [
      { text: "Let me look.", reasoning: "I should read.", ...read("a", "b"), usage },
      { text: "Done.", usage },
    ], { tools });
    assert.deepEqual([reply.text, reply.fault], ["Done.", undefined]);
    assert.deepEqual(reply.requests[1].toolResults, ["The text of a", "The text of b"]);
    assert.deepEqual(reply.activities.map(({ detail }) => detail), ["a", "b"]);
    assert.deepEqual(reply.usage, { input: 2000, cachedInput: 0, output: 200, cost: 0.006 });
  });

  Deno.test(`${kind}: a tool's failure goes to the model`, async () => {
    const toolCalls = [
      { name: "read_file", input: { path: "secret" } },
      { name: "read_file", input: { file: 7 } },
      { name: "delete_everything" },
    ];
    const refusing = readFile(() => Promise.reject(new Error("That file is excluded.")));
    const reply = await speak(kind, [{ toolCalls }, "Done."], { tools: [refusing] });
    assert.equal(reply.text, "Done.");
    assert.deepEqual(reply.activities.map(({ failed }) => failed), [true, true, true]);
    assert.match(
      JSON.stringify(reply.requests[1].body),
      /is excluded.*expected string.*no tool named/,
    );
  });

  Deno.test(`${kind}: no tool is run from a reply that was cut off`, async () => {
    const reply = await speak(kind, { ...read("a"), finishReason: "length" }, { tools });
    assert.deepEqual([reply.fault.kind, reply.activities], ["cut-off", []]);
  });
}

Deno.test("signed reasoning goes back to the provider", async () => {
  for (const kind of ["anthropic", "gemini", "openrouter"]) {
    const reply = await speak(kind, [{ reasoning: "Hm.", ...read("a") }, "Done."], { tools });
    assert.match(JSON.stringify(reply.requests[1].body), /(ignature|data)":"signed"/);
  }
});

Deno.test("a server that refuses its own reasoning back is sent none", async () => {
  const message = "property 'reasoning_content' is unsupported";
  const script = ({ body, toolResults }) => {
    if (body.messages.some((each) => each.reasoning_content)) {
      return { status: 400, body: { message } };
    }
    return toolResults.length ? "Done." : { reasoning: "Hm.", ...read("a") };
  };
  assert.equal((await speak("huggingface", script, { tools })).text, "Done.");
});

Deno.test("an endless reader is told to answer, with the tool list unchanged", async () => {
  const script = ({ body }) => body.tool_choice?.type === "none" ? "Done." : read("a");
  const { text, requests } = await speak("anthropic", script, { tools });
  assert.deepEqual([text, requests.length], ["Done.", 31]);
  assert.match(requests.at(-1).toolResults.at(-1), /Give your full answer now/);
  assert.deepEqual(requests.at(-1).tools, ["read_file"]);
});

Deno.test("one that still calls tools has not answered", async () => {
  const reply = await speak("ollama", { text: "I approve.", ...read("a") }, { tools });
  assert.equal(reply.fault.kind, "unreadable");
  assert.deepEqual(reply.requests.at(-1).tools, []);
});

Deno.test("results stay within the context: long ones are shortened, old ones cleared", async () => {
  const big = readFile(({ path }) => path === "short" ? "Short." : `${path} 語 `.repeat(20_000));
  const answers = [read("first", "short"), read("second"), read("third"), "Done."];
  const reply = await speak("vllm", answers, { tools: [big], target: { contextTokens: 6000 } });
  assert.equal(reply.text, "Done.");
  for (const { text, toolResults, body } of reply.requests) {
    assert.ok(estimateTokens(text + toolResults.join("")) + body.max_tokens <= 6000);
  }
  assert.match(reply.requests[1].toolResults.join("|"), /^first.*Shortened.*\|Short\.$/s);
  assert.match(reply.requests[3].toolResults.join("|"), /^(\[Cleared[^|]*\|){3}third 語/);
});

Deno.test("the loop stops before a request that could pass the dollar cap", async () => {
  const costly = { ...read("a"), usage: { input: 1000, output: 1000 } };
  const reply = await speak("openai", costly, { tools, spendCap: 0.04 });
  assert.deepEqual([reply.fault.kind, reply.requests.length], ["stopped", 3]);
  assert.ok(reply.usage.cost <= 0.04);
  const uncounted = await speak("vllm", { ...read("a"), usage: null }, { tools, spendCap: 0.04 });
  assert.deepEqual([uncounted.fault.kind, uncounted.requests.length], ["stopped", 3]);
});

Deno.test("a passing fault within the loop does not lose the work so far", async () => {
  const busy = { status: 529, headers: { "retry-after-ms": "5" } };
  const reply = await speak("anthropic", [read("a"), busy, "Done."], { tools });
  assert.deepEqual([reply.text, reply.activities.length], ["Done.", 1]);
  const down = await speak("anthropic", [read("a"), { ...busy, status: 500 }], { tools });
  assert.deepEqual([down.fault.kind, down.requests.length], ["final", 7]);
  const longWait = { status: 429, headers: { "retry-after": "3600" } };
  const handedOver = await speak("anthropic", [read("a"), longWait], { tools });
  assert.match(handedOver.fault.message, /a wait of 3600 s, longer than the turn time/);
});

Deno.test("Anthropic's pause in a long search is not the end of the reply", async () => {
  const sources = [{ url: "https://example.com/", title: "Example", date: "May 1, 2026" }];
  const paused = { text: "Still looking.", sources, finishReason: "pause_turn" };
  const reply = await speak("anthropic", [paused, "Done."], { research: true });
  assert.deepEqual([reply.text, reply.sources], ["Done.", sources]);
  assert.match(JSON.stringify(reply.requests[1].body.messages[1]), /"encrypted_content":"sealed"/);
});

Deno.test("Gemini keeps Moot's tools when it cannot also search", async () => {
  const offered = async (model) =>
    (await speak("gemini", "Done.", { tools, research: true, target: { model } })).requests[0]
      .tools;
  assert.deepEqual(await offered("gemini-2.5-pro"), ["read_file"]);
  assert.deepEqual(await offered("gemini-3.5-flash"), ["googleSearch", "read_file"]);
});
