import assert from "node:assert/strict";
import { join } from "node:path";
import { agreeable, reply } from "../../support/fake_provider/mod.ts";
import { says } from "../../support/jurors.ts";
import { scratchMoot } from "../../support/moot.ts";
import { openCourt } from "../jury/support.ts";
import { expertAda, numberOf, writeQuestions } from "./support.ts";

const accuracies = ({ members, vote, weighted, debate }) =>
  [...members, vote, weighted, debate].map((score) => score?.accuracy);

Deno.test("an eval scores members and votes, is one verifiable item, and teaches reflect once", async () => {
  await using court = await openCourt();
  const { moot, provider } = court;
  court.script = expertAda;
  const file = writeQuestions(court, 20);
  assert.match((await moot.run(["eval", file])).stderr, /20 questions.*About 60 calls.*--yes/);
  assert.equal(provider.requests.length, 0);

  const result = await court.run("eval", file, "--yes");
  assert.deepEqual(accuracies(result), [1, 0.5, 0.5, 0.5, 1, 1]);
  assert.deepEqual([result.exit, result.calls, result.cheaper.members], [0, 90, ["Ada"]]);
  assert.match(result.summary, /did not beat its best member, Ada/);
  assert.deepEqual((await moot.json(["list"])).map(({ id }) => id), [result.id]);
  assert.deepEqual(await moot.json(["recall", "trees"]), []);
  const record = join(moot.cwd, "record.jsonl");
  await moot.run(["export", result.id, "--format", "record", "--output", record]);
  assert.equal((await moot.json(["verify", record])).digest, result.digest);

  const again = await court.run("eval", file, "--yes", "--no-debate");
  assert.deepEqual([again.debate, again.calls], [null, 60]);
  const { proposal } = await court.api("/reflection");
  assert.deepEqual([proposal.gain, proposal.reason.slice(0, 21)], [0.5, "Fitted to 20 outcomes"]);
  await court.api("/reflection/approval", { rules: proposal.rules });
  assert.equal((await court.hold("Tree number 1?", { debate: false })).verdict, "Elm");
  await moot.json(["delete", result.id, "--yes"]);
  assert.equal((await moot.fetch(`/api/meetings/${result.id}`)).status, 404);
});

Deno.test("a missing answer is wrong, a tie is its share, and no prompt holds the right answer", async () => {
  await using court = await openCourt();
  const file = join(court.moot.cwd, "open.csv");
  Deno.writeTextFileSync(file, "question,answer\nHow many?,4711\n");
  court.script = (request) => {
    if (request.step === "draft") return reply("We counted.\n\n**Answer:** 12", {});
    if (request.step !== "juror") return agreeable(request);
    return { A: says("4,711"), B: says("12"), C: "I cannot say." }[request.seat];
  };
  const result = await court.run("eval", file, "--yes", "--no-debate", "--meeting");
  assert.deepEqual(accuracies(result), [1, 0, 0, 0.5, 0.5, undefined]);
  assert.deepEqual([result.meeting.accuracy, result.members[2].unanswered], [0, 1]);
  assert.ok(court.provider.requests.every(({ text }) => !text.includes("4711")));
  Deno.writeTextFileSync(file, "question,answer\nHow many?,12\n");
  assert.equal((await court.run("eval", file, "--yes", "--meeting")).meeting.accuracy, 1);
});

Deno.test("a cost limit holds over all questions at once, and resuming asks nothing twice", async () => {
  await using court = await openCourt();
  for (const name of ["Ada", "Bo", "Cy"]) {
    await court.moot.json(["connections", "edit", name, "--price", "0,100"]);
  }
  court.script = (request) => ({ text: expertAda(request), usage: { output: 200 } });
  const limits = ["--cost-limit", "0.5", "--max-output", "256", "--no-debate"];
  const halted = await court.run("eval", writeQuestions(court, 12), "--yes", ...limits);
  assert.deepEqual([halted.exit, halted.status, halted.usage.cost], [4, "limited", 0.48]);
  const { status, members } = await court.run("resume", halted.id, "--cost-limit", "1");
  assert.deepEqual([status, members[0].cost, court.provider.requests.length], [
    "complete",
    0.24,
    36,
  ]);
});

Deno.test("an outage halts it, and its questions are asked again", async () => {
  await using court = await openCourt();
  court.script = () => ({ status: 400 });
  const halted = await court.run("eval", writeQuestions(court, 30), "--yes", "--no-debate");
  assert.deepEqual([halted.exit, halted.status], [4, "failed"]);
  court.script = expertAda;
  assert.equal((await court.run("resume", halted.id)).members[0].accuracy, 1);
});

Deno.test("after a crash, only the call that was lost is made again", async () => {
  await using court = await openCourt({ makeMoot: scratchMoot });
  const reached = Promise.withResolvers();
  court.script = (request) => {
    if (numberOf(request) < 3) return expertAda(request);
    if (request.seat === "C") reached.resolve();
    return { hang: true };
  };
  const flags = ["--yes", "--no-debate", "--no-wait", "--parallel", "1"];
  const { id } = await court.run("eval", writeQuestions(court, 6), ...flags);
  await reached.promise;
  Deno.kill((await court.moot.server()).pid, "SIGKILL");
  court.script = expertAda;
  const result = await court.run("resume", id);
  assert.deepEqual([result.graded, result.vote.accuracy], [6, 0.5]);
  assert.equal(court.provider.requests.filter((request) => numberOf(request) < 3).length, 9);
});

Deno.test("a vote's cost includes the judge who grouped its answers", async () => {
  await using court = await openCourt();
  for (const name of ["Ada", "Bo", "Cy"]) {
    await court.moot.json(["connections", "edit", name, "--price", "0,100"]);
  }
  const file = join(court.moot.cwd, "open.csv");
  Deno.writeTextFileSync(file, "question,answer\nWhich tree?,Elm\n");
  court.script = ({ step, seat }) => ({
    text: step === "juror" ? says(seat === "A" ? "Elm" : "Oak") : "They differ.",
    usage: { output: 100 },
  });
  const { members, vote, usage } = await court.run("eval", file, "--yes", "--no-debate");
  assert.deepEqual([members[0].cost, vote.cost], [0.01, usage.cost]);
  assert.ok(vote.cost > 0.03);
});
