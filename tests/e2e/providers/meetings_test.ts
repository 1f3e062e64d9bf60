import assert from "node:assert/strict";
import { LLMock } from "@copilotkit/aimock";
import { argument, startFakeProvider } from "../../support/fake_provider/mod.ts";
import { readPrompt } from "../../support/fake_provider/prompt.ts";
import { textOf } from "../../support/fake_provider/wire.ts";
import { scratchMoot } from "../../support/moot.ts";
import { ask, connect, KINDS } from "./support.ts";

async function argueThroughEveryKind(t, settingsOf) {
  await using moot = await scratchMoot();
  await moot.start();
  for (const kind of KINDS) {
    await t.step(kind, async () => {
      const members = [`${kind}-a`, `${kind}-b`];
      const settings = { kind, ...settingsOf(kind) };
      await Promise.all(members.map((name) => connect(moot, name, settings)));
      const meeting = await ask(moot, members);
      assert.deepEqual(meeting.failedTurns, []);
      assert.deepEqual([meeting.verdict.code, meeting.exit, meeting.calls], ["approved", 0, 10]);
      assert.deepEqual([meeting.metrics.citedConcessions, meeting.candidateVersion], [1, 2]);
      assert.deepEqual(meeting.objections.map(({ status }) => status), ["resolved", "withdrawn"]);
      assert.match(meeting.final, /Test a restore once a month/);
    });
  }
}

Deno.test("an objection, a concession and a revision, through every API type", async (t) => {
  await using provider = startFakeProvider(argument);
  await argueThroughEveryKind(t, (kind) => ({ baseUrl: provider.baseUrl(kind) }));
  const protocols = new Set(provider.requests.map(({ protocol }) => protocol));
  assert.deepEqual([...protocols], ["responses", "anthropic", "gemini", "chat", "ollama"]);
});

Deno.test("the same against aimock, whose protocols were written by others", async (t) => {
  const mock = new LLMock({ host: "127.0.0.1", port: 0, chunkSize: 200 });
  mock.on({ predicate: () => true }, ({ messages }) => (
    { content: argument(readPrompt(textOf(messages.map(({ content }) => content)))) }
  ));
  const url = await mock.start();
  try {
    // For any other name aimock adds reasoning in OpenAI's form, which xAI's adapter cannot read.
    const settingsOf = (kind) => ({ baseUrl: url, ...kind === "grok" && { model: "gpt-4o" } });
    await argueThroughEveryKind(t, settingsOf);
    const calls = mock.getRequests().filter(({ body }) => body?.model === "gpt-4o");
    assert.deepEqual(new Set(calls.map(({ path }) => path)), new Set(["/v1/responses"]));
  } finally {
    await mock.stop();
  }
});
