import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { join } from "node:path";
import { agentOf } from "../mcp/support.ts";
import { listAll, unpack } from "../releases/support.ts";
import { reply } from "../support/fake_provider/mod.ts";
import { hold } from "../support/history.ts";
import { scratchMoot } from "../support/moot.ts";
import { FINDINGS, reviewing } from "../workspace/reviewing.ts";
import { expertAda, writeQuestions } from "./eval/support.ts";
import { openCourt } from "./jury/support.ts";

Deno.test("a track record counts the same jury's other outcomes and evals, once each", async () => {
  await using court = await openCourt();
  const { moot, api } = court;
  const recordOf = async ({ id }) => (await api(`/meetings/${id}`)).trackRecord;
  court.answer(["JWT", "JWT", "Sessions"]);
  const [first, second] = [await court.hold("Login?"), await court.hold("Tokens?")];
  const pair = await court.hold("Login?", { seats: 2 });
  for (const _ of [1, 2]) await api(`/juries/${first.id}/outcome`, { position: "JWT" });
  assert.deepEqual([await recordOf(first), await recordOf(pair)], [undefined, undefined]);
  const { summary, warning } = await recordOf(second);
  assert.deepEqual([summary, warning], ["2-1 verdicts of this jury were right 1 time in 1.", null]);

  court.script = expertAda;
  const file = writeQuestions(court, 8);
  for (const _ of [1, 2]) await moot.json(["eval", file, "--yes", "--no-debate"]);
  const shown = await court.run("show", second.id);
  assert.equal(shown.digest, second.digest);
  const { like, all, bestMember } = shown.trackRecord;
  assert.deepEqual([like, all, bestMember], [
    { split: "2-1", right: 1, of: 5 },
    { right: 5, of: 9 },
    { model: "model-a", right: 9, of: 9 },
  ]);
  const words = /right 1 time in 5\..*worse than its best member.*model-a alone.*may be chance/s;
  assert.match((await moot.run(["show", second.id])).stdout, words);
  await using agent = await agentOf(moot);
  assert.match((await agent.call("result", { id: second.id })).track_record.join(), words);
  for (const format of ["json", "markdown"]) {
    const { stdout } = await moot.run(["export", second.id, "--format", format]);
    assert.doesNotMatch(stdout, /best member/);
  }

  court.answer(["JWT", "JWT", ["Sessions", "JWT"]]);
  assert.equal((await recordOf(await court.hold("Talked into it?"))).like, null);
  court.answer(["JWT", "JWT", "Sessions"]);
  assert.equal(
    (await recordOf(await court.hold("By weight?", { weights: ["Cy | 3"] }))).like,
    null,
  );
  await moot.json(["outcome", first.id, "--clear"]);
  assert.deepEqual((await recordOf(second)).like, { split: "2-1", right: 0, of: 4 });
  const { total } = await api("/stats");
  assert.equal(total.calls, court.provider.requests.length);
});

Deno.test("stats follow meetings, their sessions, their outcomes and their deletion", async () => {
  await using court = await openCourt({ count: 2 });
  const { moot, api } = court;
  const demo = await moot.json(["demo"]);
  assert.match((await moot.run(["stats"])).stdout, /^No meeting/);
  assert.match((await moot.run(["outcome", demo.id, "right"])).stderr, /demo never counts/);
  const { id, digest } = await hold(moot, { brief: "Which database?" });
  assert.match((await moot.run(["stats"])).stdout, /^1 meeting, \d+ calls: cost unknown\n/);
  assert.equal((await moot.json(["list"]))[0].cost, null);

  assert.match((await moot.run(["outcome", id, "yes"])).stderr, /"right" or "wrong"/);
  await moot.json(["outcome", id, "wrong"]);
  const marked = await moot.json(["outcome", id, "Right"]);
  assert.deepEqual([marked.outcome, marked.digest], [{ right: true }, digest]);
  const { stdout: record } = await moot.run(["export", id, "--format", "record"]);
  assert.equal((await moot.run(["verify", "-", "--digest", digest], { stdin: record })).code, 0);
  assert.equal((await moot.json(["reconvene", id, "And backups?"])).outcome, null);
  await moot.json(["outcome", id, "wrong"]);
  assert.match((await moot.run(["show", id])).stdout, /turned out right.*turned out wrong/s);
  const stats = await api("/stats");
  assert.deepEqual(stats.outcomes, [{ verdict: "approved", right: 1, of: 2 }]);
  assert.equal(stats.total.calls, court.provider.requests.length);
  await moot.json(["outcome", id, "--clear", "--session", "1"]);
  assert.deepEqual((await api("/stats")).outcomes, [{ verdict: "approved", right: 0, of: 1 }]);

  await moot.json(["delete", id, "--yes"]);
  assert.deepEqual((await api("/stats")).months, []);
});

Deno.test("a member's findings are counted alone or shared, under their repository", async () => {
  const [small, large] = FINDINGS;
  await using council = await reviewing(({ step, seat }) =>
    step === "opening"
      ? reply("Found.", { findings: seat === "A" ? [small, large] : [] })
      : undefined
  );
  const { moot, repo } = council;
  const { id, findings } = await council.review();
  const { members, repositories } = await moot.json(["stats"]);
  assert.deepEqual(members.map((each) => [each.findings, each.foundAlone, each.dismissed]), [
    [2, 2, 0],
    [0, 0, 0],
  ]);
  assert.deepEqual(repositories.map(({ repository }) => repository), [repo.path]);

  const later = await council.run("review", "--cycles", "1");
  assert.equal(later.memory.review, id);
  await moot.json(["dismiss", later.id, findings[0].id, "--reason", "Meant."]);
  const [finder] = (await moot.json(["stats"])).members;
  assert.deepEqual([finder.findings, finder.foundAlone, finder.dismissed], [2, 1, 1]);
});

Deno.test("meetings of release 0.1.0 count, and their logs are read only once", async () => {
  await using moot = await scratchMoot();
  await unpack("0.1.0", moot);
  const stats = await moot.json(["stats"]);
  const real = (await listAll(moot)).filter(({ simulated }) => !simulated);
  assert.deepEqual([stats.meetings, stats.unreadable], [real.length, 0]);
  assert.ok(stats.total.calls > real.length && real.every(({ cost }) => cost !== undefined));

  await moot.json(["server", "stop", "--yes"]);
  const folder = join(moot.dataDir, "meetings", real[0].id);
  for (const log of globSync(`${folder}/*.kv*`)) Deno.writeTextFileSync(log, "damaged");
  assert.deepEqual(await moot.json(["stats"]), stats);
  await moot.json(["server", "stop", "--yes"]);
  Deno.writeTextFileSync(join(folder, "figures.json"), "{");
  assert.match((await moot.run(["stats"])).stdout, /log cannot be read: 1 meeting/);
});
