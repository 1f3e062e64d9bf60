import assert from "node:assert/strict";
import { argument, startFakeProvider } from "../../support/fake_provider/mod.ts";
import { answer, watchLog } from "../../support/history.ts";
import { inProcessMoot, testWith } from "../../support/moot.ts";
import { hasTool, toolPath } from "../../support/tools.ts";
import { ask } from "./support.ts";

/** How Anthropic says that the allowance has run out, and that extra usage is being billed. */
const ON_OVERAGE = {
  "anthropic-ratelimit-unified-status": "rejected",
  "anthropic-ratelimit-unified-representative-claim": "five_hour",
  "anthropic-ratelimit-unified-overage-status": "allowed",
};

const needs = { claude: hasTool("claude") };

testWith(needs, "a subscription's overage is counted, and stops at the cost limit", async () => {
  await using provider = startFakeProvider((request) => ({
    text: argument(request),
    usage: { input: 1000, output: 100_000 },
    headers: request.step === "opening" ? {} : ON_OVERAGE,
  }));
  await using moot = await inProcessMoot();
  const launcher = `#!/bin/sh
    export ANTHROPIC_BASE_URL=${provider.baseUrl("claude")} CLAUDE_CODE_OAUTH_TOKEN=dummy-token
    exec '${toolPath("claude")}' "$@"`;
  await Deno.mkdir(`${moot.home}/.local/bin`, { recursive: true });
  await Deno.writeTextFile(`${moot.home}/.local/bin/claude`, launcher, { mode: 0o755 });
  for (const name of ["a", "b"]) {
    await answer(moot.fetch("/api/connections", { body: { type: "claude", name } }));
  }

  const { id, status, calls, usage } = await ask(moot, ["a", "b"], "--cost-limit", "0.5");
  assert.deepEqual([status, calls, usage.subscriptionCalls], ["limited", 3, 2]);
  const costs = (await watchLog(moot, id)).flatMap(({ event }) => event.usage?.cost ?? []);
  assert.deepEqual(costs.map(Boolean), [false, false, true]);
  assert.equal(usage.cost.toFixed(4), costs[2].toFixed(4));
});
