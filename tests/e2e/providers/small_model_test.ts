import assert from "node:assert/strict";
import { agreeable, startFakeProvider } from "../../support/fake_provider/mod.ts";
import { scratchMoot } from "../../support/moot.ts";
import { ask, connect } from "./support.ts";

/** As a small model does: it needs a schema, and even then copies a template that it is shown. */
function parrot(request) {
  const template = /```json\n[^`]*```(?=\n<\/turn>)/.exec(request.text)?.[0];
  return request.schema ? template ?? agreeable(request) : "I would rather not say.";
}

Deno.test("a model that needs a schema is heard, and on this machine is soon asked only once", async () => {
  await using provider = startFakeProvider((request) => {
    if (request.model !== "slips") return parrot(request);
    return request.step === "floor" && !request.schema ? "No block." : undefined;
  });
  await using moot = await scratchMoot();
  await moot.start();
  const kinds = { slips: "vllm", local: "ollama", vendor: "anthropic" };
  for (const [name, kind] of Object.entries(kinds)) {
    await connect(moot, name, { kind, baseUrl: provider.baseUrl(kind) });
  }
  const meeting = await ask(moot, Object.keys(kinds), "--floor", "rounds", "--cycles", "1");
  assert.equal(meeting.verdict.code, "approved");

  const askings = (name) =>
    provider.requests.filter(({ model }) => model === name)
      .map(({ step, schema }) => schema ? `${step}+schema` : step).join(" ");
  assert.equal(askings("local"), "opening opening+schema floor+schema ballot+schema");
  assert.equal(askings("vendor"), "opening opening+schema floor floor+schema ballot ballot+schema");
  assert.equal(askings("slips"), "opening floor floor+schema draft");
});
