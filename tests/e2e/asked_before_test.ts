import assert from "node:assert/strict";
import { agentOf } from "../mcp/support.ts";
import { mootInvocation, testWith } from "../support/moot.ts";
import { openTerminal, TERMINAL } from "../support/terminal.ts";
import { openCourt } from "./jury/support.ts";

const BILLING = "Postgres or Mongo for a new billing service?";
const AGAIN = "Mongo or Postgres for billing?";

Deno.test("a script and an agent are told of a like verdict, and still get their own", async () => {
  await using court = await openCourt();
  const { moot, provider } = court;
  const { id } = await court.hold(BILLING);
  await court.api(`/juries/${id}/outcome`, { position: null });
  await using agent = await agentOf(moot);
  const spent = provider.requests.length;
  for (const [tool, input] of [["jury", { question: AGAIN }], ["ask", { brief: AGAIN }]]) {
    const { asked_before, estimate } = await agent.call(tool, { ...input, preview: true });
    assert.deepEqual(asked_before.map((each) => each.id), [id]);
    assert.match(estimate, /calls/);
  }
  assert.equal(provider.requests.length, spent);
  const started = await agent.call("jury", { question: AGAIN });
  assert.deepEqual([started.exit, started.asked_before[0].id], [0, id]);

  for (const command of ["jury", "ask"]) {
    const { code, stdout, stderr } = await moot.run([command, AGAIN, "--json"]);
    assert.deepEqual([code, JSON.parse(stdout).status], [0, "complete"]);
    assert.match(stderr, new RegExp(`asked before.*Turned out wrong.*moot show ${id}`, "s"));
  }
  assert.doesNotMatch(
    (await moot.run(["jury", AGAIN], { stdin: "A schema" })).stderr,
    /asked before/,
  );
});

testWith(TERMINAL, "a person at a terminal may leave it unasked", async () => {
  await using court = await openCourt();
  await court.hold(BILLING);
  const spent = court.provider.requests.length;
  await using terminal = openTerminal(mootInvocation(["jury", AGAIN]), court.moot);
  await terminal.shows(/new billing service.*Ask it again\? \[y\/N\]/s);
  terminal.type("n\n");
  assert.deepEqual([await terminal.exit, court.provider.requests.length], [1, spent]);
  await using scripted = openTerminal(mootInvocation(["jury", AGAIN, "--json"]), court.moot);
  assert.equal(await scripted.exit, 0);
});
