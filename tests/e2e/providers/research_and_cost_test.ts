import assert from "node:assert/strict";
import { argument, startFakeProvider } from "../../support/fake_provider/mod.ts";
import { inProcessMoot } from "../../support/moot.ts";
import { ask, connect } from "./support.ts";

Deno.test("search is offered only with research on, and only to those who browse", async () => {
  const source = { url: "https://sqlite.org/whentouse.html", title: "Appropriate uses" };
  await using provider = startFakeProvider(({ tools }) => ({
    sources: tools.length ? [source] : [],
  }));
  await using moot = await inProcessMoot();
  await moot.start();
  const members = ["openai", "anthropic", "gemini", "grok", "openrouter"];
  for (const kind of members) {
    const model = kind === "gemini" ? "gemini-3.5-flash" : kind;
    await connect(moot, kind, { kind, model, baseUrl: provider.baseUrl(kind) });
  }
  const searchers = () =>
    new Set(
      provider.requests.splice(0).filter(({ tools }) => tools.length).map(({ type }) => type),
    );

  await ask(moot, members);
  assert.deepEqual(searchers(), new Set());
  for (const flag of ["--research", "--deep-research"]) {
    const { id, verdict } = await ask(moot, members, flag);
    assert.equal(verdict.code, "approved");
    assert.deepEqual(searchers(), new Set(members.slice(0, 4)));
    assert.ok((await moot.run(["export", id, "--format", "markdown"])).stdout.includes(source.url));
  }
});

Deno.test("a dollar limit halts a meeting before it could be passed, and loses nothing", async () => {
  // At $3 and $15 a million, each call costs $0.018.
  const usage = { input: 1000, output: 1000 };
  await using provider = startFakeProvider((request) => ({ text: argument(request), usage }));
  await using moot = await inProcessMoot();
  await moot.start();
  const settings = {
    kind: "anthropic",
    baseUrl: provider.baseUrl("anthropic"),
    model: "claude-sonnet-4-5",
  };
  for (const name of ["a", "b"]) await connect(moot, name, settings);

  const halted = await ask(moot, ["a", "b"], "--max-output", "1000", "--cost-limit", "0.10");
  assert.deepEqual([halted.status, halted.verdict.code, halted.exit], ["limited", "incomplete", 4]);
  assert.ok(halted.calls >= 2 && halted.usage.cost <= 0.1);
  assert.equal(halted.calls, provider.requests.length);

  const finished = await moot.json(["resume", halted.id, "--cost-limit", "1"]);
  assert.deepEqual([finished.verdict.code, finished.usage.cost], ["approved", 0.18]);
  assert.equal(provider.requests.length, 10);
});
