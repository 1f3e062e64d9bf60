// The pass of `test:live`, held against stand-ins.
import assert from "node:assert/strict";
import { join } from "node:path";
import { runProcess } from "../../src/host/process.ts";
import { apiMember } from "../../src/members/api/member.ts";
import { agreeable, startFakeProvider } from "../support/fake_provider/mod.ts";
import { ROOT } from "../support/moot.ts";
import { conformance } from "./conformance.ts";

/** Says every code that it has been shown. */
function sound({ step, text, tools, toolResults }) {
  if (tools.length && !toolResults.length) {
    return { toolCalls: [{ name: tools[0], input: { locker: "north" } }] };
  }
  const cachedInput = step === "caching" ? Math.floor(text.length / 5) : 0;
  return { text: [text, ...toolResults].join().match(/\d{6}/g)?.join(), usage: { cachedInput } };
}

const unless = (step, answer) => (request) =>
  request.step === step ? answer(request) : sound(request);

/** The checks that did not pass. */
async function shortfalls(type, script) {
  await using provider = startFakeProvider(script);
  const seat = { type, model: "model-a", contextTokens: 32_768, tools: "moot" };
  const member = apiMember({ ...seat, baseUrl: provider.baseUrl(type), key: "sk-test-key" }, null);
  const outcomes = await Array.fromAsync(conformance(member, seat, () => {}));
  assert.equal(outcomes.length, 5);
  return outcomes.filter(({ status }) => status !== "passed")
    .map(({ name, status }) => `${name} ${status}`);
}

Deno.test("a provider that behaves passes every check, on each protocol", async () => {
  for (const type of ["openai", "anthropic", "gemini", "compatible"]) {
    assert.deepEqual(await shortfalls(type, sound), [], type);
  }
});

const UNTRIED = ["tools", "long prompt", "caching", "usage"].map((name) => `${name} skipped`);
const uncached = unless("caching", () => "Done.");
const FAULTS = {
  "refuses the key": [() => ({ status: 401 }), ["turn failed", ...UNTRIED]],
  "ignores the question": [unless("turn", () => "Hello."), ["turn failed"]],
  "breaks off": [unless("turn", (r) => ({ ...sound(r), cutAfter: 6 })), [
    "turn failed",
    ...UNTRIED,
  ]],
  "ignores tools": [unless("tools", () => "123456"), ["tools failed"]],
  "drops a tool's result": [(r) => r.toolResults.length ? "No idea." : sound(r), ["tools failed"]],
  "drops the start of a prompt": [
    unless("long", (r) => sound({ ...r, text: r.text.slice(-8000) })),
    ["long prompt failed"],
  ],
  "refuses a long prompt": [
    unless("long", () => ({ status: 413 })),
    ["long prompt failed", "caching skipped"],
  ],
  "has no cache": [uncached, ["caching skipped"]],
  "lacks a promised cache": [uncached, ["caching failed"], "anthropic"],
  "reports no usage": [unless("long", (r) => ({ ...sound(r), usage: null })), ["usage failed"]],
  "reports too few tokens": [
    unless("long", (r) => ({ ...sound(r), usage: { input: 2048 } })),
    ["usage failed"],
  ],
};

for (const [fault, [script, expected, type = "compatible"]] of Object.entries(FAULTS)) {
  Deno.test(`a provider that ${fault}: ${expected[0]}`, async () => {
    assert.deepEqual(await shortfalls(type, script), expected);
  });
}

Deno.test("the command prints a line for each check, and exits 1 if one fails", async () => {
  const key = "sk-Zq81hTw0Lm5Xc7Vb3Nd9";
  const refusal = { status: 400, body: { error: { message: `No tools\x1b[2J for ${key}` } } };
  await using provider = startFakeProvider((request) =>
    request.model === "bad" && request.step === "tools"
      ? refusal
      : request.seat
      ? agreeable(request)
      : sound(request)
  );
  const live = (model) =>
    runProcess({
      command: Deno.execPath(),
      args: [
        ...["run", "-q", "-A", join(ROOT, "tests/live/main.ts"), "--type", "compatible"],
        ...["--base-url", provider.baseUrl("compatible"), "--model", model, "--key-stdin"],
        ...["--", "--cycles", "1"],
      ],
      env: Deno.env.toObject(),
      stdin: key,
    });
  const [good, bad] = await Promise.all([live("model-a"), live("bad")]);
  assert.match(good.stdout, /^(pass .*\n){5}\n5 passed, 0 failed, 0 skipped\n/, good.stderr);
  assert.match(good.stdout, /verdict: "approved"/, good.stderr);
  assert.match(bad.stdout, /^FAIL {2}tools .*400.*No tools.*\[key]/m, bad.stderr);
  assert.ok(!bad.stdout.includes("\x1b"));
  assert.deepEqual([good.code, bad.code], [0, 1]);
  await Deno.remove(bad.stdout.match(/MOOT_DATA_DIR=(\S+)/)[1], { recursive: true });
});
