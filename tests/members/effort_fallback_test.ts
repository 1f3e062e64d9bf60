import assert from "node:assert/strict";
import { complained } from "../../src/members/api/faults.ts";
import { withEffortFallback } from "../../src/members/effort.ts";
import { NO_USAGE } from "../../src/rules/core/call.ts";

async function effortsSent(error) {
  const { fault } = complained({ type: "openai" }, {
    status: 400,
    body: JSON.stringify({ error }),
  });
  const sent = [];
  function speak({ effort }) {
    sent.push(effort);
    return Promise.resolve({ text: "", usage: NO_USAGE, sources: [], fault });
  }
  await withEffortFallback({ speak }, "model").speak({ effort: "max" });
  return sent;
}

Deno.test("a refused effort is lowered, but a policy refusal that names reasoning is asked once", async () => {
  const unsupported = { message: "Unsupported parameter: 'reasoning.effort'" };
  assert.deepEqual(await effortsSent(unsupported), ["max", "xhigh", "high", undefined]);
  const message = "Invalid prompt: your prompt was flagged as potentially violating our usage " +
    "policy. See https://platform.openai.com/docs/guides/reasoning#advice-on-prompting";
  assert.deepEqual(await effortsSent({ message, code: "invalid_prompt" }), ["max"]);
});
