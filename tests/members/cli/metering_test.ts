import assert from "node:assert/strict";
import { testWith } from "../../support/moot.ts";
import { hasTool } from "../../support/tools.ts";
import { bench } from "./support.ts";

testWith(
  { claude: hasTool("claude") },
  "Claude Code's requests are billed as they end",
  async () => {
    const usage = { input: 1000, output: 100 };
    const toolCalls = [{ name: "Missing", input: {} }];
    await using it = await bench(({ toolResults }) =>
      toolResults.length < 2 ? { toolCalls, usage } : { text: "Done.", usage }
    );
    const costs = [];
    const meter = { end: ({ cost }) => costs.push(cost) };
    const price = { input: 2, cachedInput: 1, cacheWrite: 2, output: 10 };
    const seat = { type: "claude", model: "sonnet", price, subscription: false };
    const reply = await it.inside("speak", seat, { meter });
    assert.deepEqual(costs, [0.003, 0.003]);
    assert.equal(reply.usage.input, 3000);
  },
);
