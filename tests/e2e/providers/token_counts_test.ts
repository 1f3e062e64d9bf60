import assert from "node:assert/strict";
import { join } from "node:path";
import { argument, startFakeProvider } from "../../support/fake_provider/mod.ts";
import { TOKENIZERS } from "../../support/fake_provider/tokenizers.ts";
import { answer } from "../../support/history.ts";
import { inProcessMoot } from "../../support/moot.ts";
import { sampleText } from "../../support/text_samples.ts";
import { ask } from "./support.ts";

const PRICE = { input: 2, cachedInput: 2, cacheWrite: 2, output: 10 };

/** Two members of a vendor that counts with `count`. `counts` has each request's input tokens. */
async function council(type, contextTokens, count = TOKENIZERS[type]) {
  const stack = new AsyncDisposableStack();
  const counts = [];
  const provider = stack.use(startFakeProvider((request) => {
    counts.push(count(request.text));
    return { text: argument(request), usage: { input: counts.at(-1), output: 0 } };
  }));
  const moot = stack.use(await inProcessMoot());
  for (const name of ["a", "b"]) {
    const address = { type, baseUrl: provider.baseUrl(type), key: "sk-test-key" };
    const body = { ...address, name, model: name, price: PRICE, contextTokens };
    await answer(moot.fetch("/api/connections", { body }));
  }
  return Object.assign(stack, {
    moot,
    counts,
    billed: () => counts.reduce((sum, tokens) => sum + tokens * PRICE.input / 1e6, 0),
    async askAbout(text, ...flags) {
      await Deno.writeTextFile(join(moot.cwd, "data.txt"), text);
      counts.length = 0;
      return await ask(moot, ["a", "b"], "--attach", "data.txt", "--max-output", "500", ...flags);
    },
  });
}

for (const [type, kind] of [["openai", "base64"], ["anthropic", "prose"], ["gemini", "csv"]]) {
  Deno.test(`with ${kind} for ${type}, the cost limit holds and a fitted prompt fits`, async () => {
    await using it = await council(type, 30_000);
    const text = sampleText(kind, 200_000);
    const halted = await it.askAbout(text, "--cost-limit", "0.17");
    assert.equal(halted.status, "limited");
    assert.ok(it.counts.length >= 2 && it.billed() <= 0.17, `${it.billed()}`);

    assert.equal(
      (await it.moot.json(["resume", halted.id, "--cost-limit", "9"])).status,
      "complete",
    );
    const longest = Math.max(...it.counts);
    assert.ok(longest > 15_000 && longest <= 29_500, `${longest}`);
  });
}

Deno.test("a 540 KB table of numbers does not pass a limit of two dollars", async () => {
  await using it = await council("openai", 400_000);
  const { status } = await it.askAbout(sampleText("csv", 540_000), "--cost-limit", "2");
  assert.equal(status, "limited");
  assert.ok(it.billed() > 1 && it.billed() <= 2, `${it.billed()}`);
});

Deno.test("the estimate counts a document as the meeting will", async () => {
  await using it = await council("gemini", 400_000);
  const text = sampleText("csv", 50_000);
  const { id } = await answer(it.moot.fetch("/api/documents?name=a.csv", { body: text }));
  const body = { brief: "Why?", members: [{ connection: "a" }, { connection: "b" }] };
  const estimate = async (attachments) =>
    (await answer(it.moot.fetch("/api/estimate", { body: { ...body, attachments } })))
      .estimate;
  const [bare, laden] = [await estimate([]), await estimate([id])];
  const tokensPerCall = (laden.high - bare.high) / (laden.allowance / 2) / PRICE.input * 1e6;
  const ratio = tokensPerCall / TOKENIZERS.gemini(text);
  assert.ok(ratio >= 1 && ratio < 1.1, `${ratio}`);
});

const double = (text) => 2 * TOKENIZERS.openai(text);

Deno.test("the cost limit follows a provider that counts higher than Moot", async () => {
  await using it = await council("openai", 400_000, double);
  // A call costs five cents, and by Moot's first count a third would fit.
  const { status } = await it.askAbout(sampleText("csv", 20_000), "--cost-limit", "0.14");
  assert.deepEqual([status, it.counts.length], ["limited", 2]);
  assert.ok(it.billed() > 0.095 && it.billed() <= 0.11, `${it.billed()}`);
});

Deno.test("documents are fitted again for a provider that counts higher than Moot", async () => {
  await using it = await council("openai", 30_000, double);
  const finished = await it.askAbout(sampleText("csv", 100_000));
  assert.equal(finished.verdict.code, "approved");
  const longest = Math.max(...it.counts.slice(2));
  assert.ok(longest > 15_000 && longest <= 29_500, `${longest}`);
});
