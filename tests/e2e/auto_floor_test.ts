// The default floor, from the command line and MCP.
import assert from "node:assert/strict";
import { agentOf } from "../mcp/support.ts";
import { reply, startFakeProvider } from "../support/fake_provider/mod.ts";
import { IMPLEMENTING, implementing, writesPrices } from "../support/implementing.ts";
import { inProcessMoot, mootInvocation, testWith } from "../support/moot.ts";
import { RIGHT } from "../support/project.ts";
import { seatMembers } from "../support/seats.ts";
import { openTerminal, TERMINAL } from "../support/terminal.ts";

const POINT = "How many will write at once";
const NEED = "The load test's results";

const undebated = ({ step, entries }) =>
  step === "draft" && !entries.some(({ kind }) => kind === "floor");

Deno.test("a split and a question reach every result, and a note answers it", async () => {
  await using provider = startFakeProvider((request) => {
    if (undebated(request)) return JSON.stringify({ divided: POINT });
    if (request.step !== "floor" || request.seat !== "B") return undefined;
    return reply("I cannot tell.", { stance: "need-info", needs: NEED });
  });
  await using moot = await inProcessMoot({ floor: null });
  await seatMembers(moot, provider);
  const { id, stopReason, questions, verdict } = await moot.json(["ask", "Which database?"]);
  assert.deepEqual([stopReason, verdict.divided], ["questions", POINT]);
  assert.deepEqual(questions, [{ member: "Bo", entry: "e6", question: NEED }]);
  assert.deepEqual(verdict.questions, questions);
  for (const args of [["show", id], ["export", id], ["export", id, "--format", "html"]]) {
    assert.match(
      (await moot.run(args)).stdout,
      /How many will.*Questions for you.*Bo asks: .The load/s,
    );
  }
  assert.match(
    (await moot.run(["watch", id])).stdout,
    /To answer the questions: moot resume \w+ --note/,
  );
  await using agent = await agentOf(moot);
  assert.deepEqual((await agent.call("result", { id })).questions, [`Bo asks: “${NEED}”`]);

  assert.deepEqual((await moot.json(["resume", id, "--note", "900 a second."])).questions, []);
  const { stdout } = await moot.run(["export", id, "--format", "record"]);
  await Deno.writeTextFile(`${moot.cwd}/record.jsonl`, stdout);
  assert.equal((await moot.run(["verify", "record.jsonl"])).code, 0);
});

testWith(TERMINAL, "a terminal shows the whole answer while the vote is still out", async () => {
  const released = Promise.withResolvers();
  await using provider = startFakeProvider(({ step }) =>
    step === "ballot" ? released.promise : undefined
  );
  await using moot = await inProcessMoot();
  await seatMembers(moot, provider, { count: 2 });
  await using terminal = openTerminal(mootInvocation(["ask", "Why?"]), moot);
  try {
    await terminal.shows(/not yet approved\n│ Use SQLite.*^│ Copy the file every night/ms);
  } finally {
    released.resolve();
  }
  assert.equal(await terminal.exit, 0);
  assert.match(terminal.screen(), /There was no debate/);
});

testWith(
  IMPLEMENTING,
  "what a drafter wrote before it found a split is in no candidate",
  async () => {
    await using council = await implementing(
      (request) => undebated(request) ? "echo half >half.js" : writesPrices(RIGHT),
      { script: (request) => undebated(request) ? JSON.stringify({ divided: POINT }) : undefined },
    );
    const { id, verdict, exit } = await council.ask("--floor", "auto", "--check", "shop-test");
    assert.deepEqual([exit, verdict.divided], [0, POINT]);
    const { stdout } = await council.moot.run(["diff", id]);
    assert.match(stdout, /price \* count/);
    assert.doesNotMatch(stdout, /half/);
    assert.match(council.provider.requests[0].text, /The drafter will implement/);
  },
);
