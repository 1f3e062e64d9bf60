import assert from "node:assert/strict";
import { testWith } from "../../support/moot.ts";
import { hasTool } from "../../support/tools.ts";
import { bench } from "./support.ts";

const test = (program, fn) =>
  testWith({ [program]: hasTool(program) }, `${program} sends the effort that it is given`, fn);

test("codex", async () => {
  await using it = await bench();
  await it.inside("speak", { type: "codex" }, { effort: "xhigh" });
  assert.equal(it.provider.requests.at(-1).body.reasoning.effort, "xhigh");
});

test("claude", async () => {
  await using it = await bench();
  await it.inside("speak", { type: "claude" }, { effort: "low" });
  assert.equal(it.provider.requests.at(-1).body.output_config.effort, "low");
  const { fault } = await it.inside("speak", { type: "claude", model: "claude-haiku-4-5" }, {
    effort: "max",
  });
  assert.equal(fault, undefined);
  assert.equal(it.provider.requests.at(-1).body.output_config?.effort, undefined);
});

test("hermes", async () => {
  await using it = await bench();
  for (const type of ["openai", "compatible"]) {
    const baseUrl = it.provider.baseUrl(type);
    const target = { type, baseUrl, model: "m", key: "sk-0123456789", contextTokens: 8000 };
    await it.inside("hermes", target, null, { effort: "low" });
    const { body } = it.provider.requests.at(-1);
    assert.equal(type === "openai" ? body.reasoning.effort : body.reasoning_effort, "low");
  }
});
