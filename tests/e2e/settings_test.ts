import assert from "node:assert/strict";
import { agentOf } from "../mcp/support.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";

Deno.test("turning research off stops a deep council's searches, on every front", async () => {
  await using provider = startFakeProvider();
  await using moot = await inProcessMoot();
  await moot.start();
  await seatMembers(moot, provider, { count: 2, type: "anthropic" });
  const json = (line) => moot.json(line.split(" "));
  const post = async (route, body) => await (await moot.fetch(`/api/${route}`, { body })).json();
  function searched() {
    const requests = provider.requests.splice(0);
    assert.ok(requests.length);
    return requests.some(({ tools }) => tools.length);
  }
  await json("councils save Deep --members ada,bo --deep-research --cycles 1");

  const { id } = await json("ask Which? --council Deep --no-research");
  assert.equal(searched(), false);
  await json(`reconvene ${id} Again --deep-research`);
  assert.equal(searched(), true);
  const record = await moot.run(["export", id, "--format", "markdown"]);
  assert.match(record.stdout, /Adjusted: research false → true; deep research false → true/);
  const { research, deepResearch } = await json(`reconvene ${id} Again --no-research`);
  assert.deepEqual([searched(), research, deepResearch], [false, false, false]);

  const { settings } = await post("estimate", { council: "Deep", settings: { research: false } });
  assert.deepEqual([settings.research, settings.deepResearch, settings.turnLimit], [
    false,
    false,
    1200,
  ]);

  await json("councils default Deep");
  await using agent = await agentOf(moot);
  for (const research of [false, undefined]) {
    let result = await agent.call("ask", { brief: `Which, with ${research}?`, research });
    while (["queued", "running"].includes(result.status)) {
      result = await agent.call("result", { id: result.id });
    }
    assert.equal(searched(), research === undefined);
  }

  assert.match((await json("ask Which? --no-research --deep-research")).error, /with research off/);
  const resave = (settings) => post("councils", { name: "Deep", replace: true, settings });
  assert.deepEqual((await resave({ research: false })).settings, { cycles: 1, research: false });
  assert.deepEqual((await resave({ deepResearch: true })).summary, ["1 cycle", "deep research"]);
});
