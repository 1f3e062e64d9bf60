import assert from "node:assert/strict";
import { candidateMessage, mergeMessage } from "../../src/engine/meeting/commit_messages.ts";
import { summaryOf } from "../../src/mcp/summary.ts";
import { outlineOf } from "../../src/rules/procedures.ts";
import { agentOf } from "../mcp/support.ts";
import { unpack } from "../releases/support.ts";
import { reply, startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot, scratchMoot } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";
import { ballot, scripted, Table } from "../support/table.ts";
import { assertInOrder, exported } from "./support.ts";

const FIRST = ["Which database?", "Approved", "Use one file."];
const SECOND = ["When do we back up?", "Objections remain", "Every night."];
const OBJECTION = ballot("object", [{ claim: "Every night.", condition: "Hourly." }]);

const reconvened = (settings) =>
  new Table({ revisions: 0, ...settings })
    .play(scripted({ "draft A": reply(FIRST[2], {}) }))
    .append({ type: "reconvened", instruction: SECOND[0], changes: {} });

const followUp = scripted({ "draft A": reply(SECOND[2], {}), "ballot B": OBJECTION });

Deno.test("every export gives each question its own verdict, answer and digest", () => {
  const table = reconvened().play(followUp);
  const digests = [table.state.earlier[0].digest, table.state.digest];
  for (const format of ["markdown", "html"]) {
    const [front] = exported(table, format).split("The record");
    assertInOrder(front, [...FIRST, digests[0], ...SECOND, digests[1]]);
  }
  const { question, final, verdict, sessions } = JSON.parse(exported(table, "json"));
  assert.deepEqual([question, verdict.label, final], SECOND);
  assert.deepEqual(
    sessions.map((each) => [each.question, each.verdict.label, each.final, each.digest]),
    [[...FIRST, digests[0]], [...SECOND, digests[1]]],
  );
});

Deno.test("an agent is told which question the verdict is on", () => {
  const { question, heading, answer, earlier } = summaryOf(reconvened().play(followUp).state, "");
  assert.deepEqual([question, heading, answer], SECOND);
  assert.deepEqual(earlier, [{ question: FIRST[0], verdict: "approved", answer: FIRST[2] }]);
});

Deno.test("an unfinished follow-up has no verdict, and leaves the first one standing", () => {
  const table = reconvened().play(followUp, ({ candidate }) => candidate);
  const verdicts = outlineOf(table.state).sessions.map(({ verdict }) => verdict?.code);
  assert.deepEqual(verdicts, ["approved", undefined]);
  const { sessions } = JSON.parse(exported(table, "json"));
  assert.deepEqual(sessions.map(({ final }) => final), [FIRST[2], null]);
});

Deno.test("a commit is named for the question that it answers", () => {
  const table = reconvened({ level: "workspace-write" });
  const merge = () => mergeMessage(table.state, "moot/x");
  assert.match(merge(), /^Merge moot\/x: Which database\?\n.*^Moot-Verdict: Approved$/ms);
  table.play(followUp);
  assert.match(candidateMessage(table.state, 2), /^Candidate 2: When do we back up\?$/m);
  assert.match(merge(), /^Merge moot\/x: When do we back up\?\n.*^Moot-Verdict: Objections/ms);
  assert.match(merge(), /^Question 1 \(Approved\): “Which database\?”$/m);
});

Deno.test("show, list, search and recall keep each question with its own result", async () => {
  await using provider = startFakeProvider(({ step, entries }) => {
    const later = entries.some(({ kind }) => kind === "owner");
    if (step === "draft") return reply((later ? SECOND : FIRST)[2], {});
    return step === "ballot" && later ? OBJECTION : undefined;
  });
  await using moot = await inProcessMoot();
  await seatMembers(moot, provider, { count: 2 });
  const { id } = await moot.json(["ask", FIRST[0], "--revisions", "0"]);
  const printed = async (...args) => (await moot.run(args)).stdout;
  const latest = await printed("reconvene", id, SECOND[0]);
  assertInOrder(latest, SECOND);
  assert.ok(!latest.includes(FIRST[2]));

  const shown = await moot.run(["show", id]);
  assert.equal(shown.code, 2);
  assertInOrder(shown.stdout, [...FIRST, ...SECOND]);
  assertInOrder(await printed("recall", "database"), [...FIRST, ...SECOND]);
  const rows = (await printed("list", "--search", '"use one file" "every night."')).split("\n");
  assert.match(rows[0], /Approved +Which database\?$/);
  assert.match(rows[1], /answer e\d+: Use one file/);
  assert.match(rows[2], /Objections remain +When do we back up\?$/);
  assert.match(rows[3], /answer e\d+: Every night/);

  await using agent = await agentOf(moot);
  const { found } = await agent.call("recall", { words: "database" });
  assert.deepEqual(found.map((each) => [each.title, each.standing, each.excerpt.trim()]), [
    FIRST,
    SECOND,
  ]);
});

Deno.test("so do they for a meeting that release 0.1.0 reconvened", async () => {
  await using moot = await scratchMoot();
  await unpack("0.1.0", moot);
  const [listed] = await moot.json(["list"]);
  const questions = ["SQLite or Postgres?", "And with ten writers?"];
  assert.deepEqual(listed.sessions.map(({ question }) => question), questions);
  const [{ decisions }] = await moot.json(["recall", "Bookings", "ten writers"]);
  assert.deepEqual(decisions.map(({ question }) => question), questions);
  assert.ok(decisions.every(({ decided }) => decided.startsWith("Use SQLite")));
  const card = await Deno.readTextFile(`${moot.dataDir}/meetings/${listed.id}/card.json`);
  assert.deepEqual(JSON.parse(card)[0].summary.sessions, listed.sessions);
});
