import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { grouping, lumping, says } from "../../support/jurors.ts";
import { SHARED, until } from "../../support/moot.ts";
import { openCourt } from "./support.ts";

const CASES = join(SHARED, "jury-cases.json");
const BROKEN = { status: 401 };

Deno.test("jurors undo a judge that merges opposed positions, and a right one groups them all", {
  ignore: !existsSync(CASES),
}, async () => {
  await using court = await openCourt({ count: 4 });
  for (const { question, positions, groups } of JSON.parse(readFileSync(CASES, "utf8"))) {
    const sides = async (answers, judge) => {
      court.answer(answers, judge);
      const { tally, jurors } = await court.hold(question, { seats: positions.length });
      assert.deepEqual(jurors.map((juror) => juror.original_position), positions);
      const names = jurors.map(({ name }) => name);
      return tally.map((side) => side.jurors.map((name) => names.indexOf(name))).sort();
    };
    const apart = positions.map((_, at) => [at]);
    const right = grouping(...groups.map((group) => group.map((at) => positions[at])));
    const meaning = (at) => groups.find((group) => group.includes(at));
    const answering = (same, words = (at) => positions[at]) =>
      positions.map((own, at) => [own, says(words(at), { same: same(at) })]);
    // A lumping judge takes everyone to mean the first position. The others say that they do not.
    const ofFirst = (at) => meaning(at).includes(0);
    const candid = answering(ofFirst, (at) => positions[ofFirst(at) ? at : meaning(at)[0]]);
    assert.deepEqual(await sides(positions, () => "Purple, seven."), apart, question);
    assert.deepEqual(await sides(answering(() => false), lumping), apart, question);
    assert.deepEqual(await sides(candid, lumping), groups, question);
    assert.deepEqual(await sides(answering(() => true), right), groups, question);
  }
});

Deno.test("a split jury gives its JSON, and its record exports and verifies", async () => {
  await using court = await openCourt({ count: 4 });
  const { moot, provider } = court;
  court.answer(["Postgres", ["Mongo", "Postgres"], "Mongo <script>"]);
  writeFileSync(join(moot.cwd, "notes.txt"), "The ledger has nine million rows.");
  const result = await court.run(
    "jury",
    "Postgres or Mongo?",
    "--attach",
    "notes.txt",
    "--judge",
    "Di",
  );
  assert.partialDeepStrictEqual(result, {
    exit: 0,
    topic: "database",
    verdict: "Postgres",
    confidence: 0.67,
    split: "2-1",
    unanimous: false,
    debated: true,
    weighted: false,
    shifts: ["Bo moved from “Mongo” to “Postgres”."],
    dissents: ["Cy, for “Mongo <script>”: “Because Mongo <script> fits.”"],
    foreman: "Ada sums up. That is why they differ.",
  });
  assert.deepEqual(result.jurors[1], {
    name: "Bo",
    model: "model-b",
    position: "Postgres",
    reasons: ["Because Postgres fits."],
    weight: 1,
    mocked: false,
    via: "compatible",
    original_position: "Mongo",
    changed_mind: true,
    rebuttal: "B has weighed Ada's case.",
    error: null,
  });
  for (const { step, model, text } of provider.requests) {
    assert.equal(model === "model-d", step === "group" || step === "foreman");
    assert.equal(text.includes("nine million rows"), model !== "model-d");
  }

  const exported = async (format) =>
    (await moot.run(["export", result.id, "--format", format])).stdout;
  assert.match(
    await exported("markdown"),
    /Grouped by Di.*Before round two.*Dissent.*Blind: “Mongo”/s,
  );
  assert.doesNotMatch(await exported("html"), /<script/);
  const record = await exported("record");
  async function verify(text) {
    writeFileSync(join(moot.cwd, "record"), text);
    return await moot.run(["verify", "record", "--digest", result.digest]);
  }
  assert.match((await verify(record)).stdout, /Postgres/);
  assert.equal((await verify(record.replaceAll("Mongo <script>", "Postgres"))).code, 1);
  await moot.json(["outcome", result.id, "postgres"]);
  assert.equal((await verify(await exported("record"))).code, 0);

  await moot.json(["councils", "save", "Bench", "--from", result.id]);
  await court.run("jury", "Again?", "--council", "Bench");
  assert.equal(provider.requests.at(-1).model, "model-d");

  court.script = undefined;
  const meeting = await court.run("ask", "--from", result.id, "--cycles", "1");
  assert.deepEqual([meeting.exit, meeting.members.length], [0, 3]);
  const { text } = provider.requests.find(({ step }) => step === "opening");
  assert.match(text, /Postgres or Mongo\?.*"Postgres" wins.*nine million rows/s);
});

Deno.test("a tie, a minority's win and absent jurors have their words and exit status, and resume", async () => {
  await using court = await openCourt();
  const { moot } = court;
  async function jury(answers, flags, exit, words) {
    court.answer(answers);
    const { code, stdout } = await moot.run(["jury", "Which?", ...flags]);
    assert.match(stdout, words);
    assert.equal(code, exit);
    return stdout.match(/juries\/(\w+)/)[1];
  }
  const tie = await jury(
    ["X", "Y"],
    ["--members", "Ada,Bo", "--no-debate"],
    5,
    /^Tie: “X” \/ “Y”\nSplit 1-1; 50%/,
  );
  await jury(
    ["X", "Y", "Y"],
    ["--weight", "ada | 3"],
    0,
    /^Decided: “X”\n.*won by weight; 60%.*A minority won/s,
  );
  const lone = await jury(
    ["X", BROKEN, "\n"],
    [],
    4,
    /^No verdict: 1 of 3.*Bo was absent.*Cy was absent.*Ada, for “X”/s,
  );
  await jury(["X", "X", "\n"], [], 0, /^Decided: “X”\nSplit 2-0, 1 absent/);

  const absent = await court.run("show", lone);
  assert.partialDeepStrictEqual(absent, {
    exit: 4,
    verdict: null,
    confidence: null,
    unanimous: false,
  });
  assert.partialDeepStrictEqual(absent.jurors[1], { position: null, mocked: false });
  court.answer([BROKEN, "X", "X"]);
  assert.partialDeepStrictEqual(await court.run("resume", lone), {
    exit: 0,
    split: "3-0",
    unanimous: true,
  });
  court.answer(["X", "X"]);
  assert.partialDeepStrictEqual(await court.run("resume", tie), {
    exit: 0,
    verdict: "X",
    debated: true,
  });
  assert.match((await moot.run(["resume", tie])).stderr, /Nothing is left to do/);
});

Deno.test("--expect decides the exit status, wherever the result is read", async () => {
  await using court = await openCourt();
  const gate = ["jury", "Safe?", "--option", "1. Yes", "--option", "2. No", "--expect", "yes"];
  const status = async (...args) => (await court.moot.run(args)).code;
  court.answer(["Yes", "Yes", "No"]);
  assert.equal(await status(...gate), 0);
  court.answer(["Yes", "No", BROKEN]);
  const { id, ...tie } = await court.run(...gate);
  assert.partialDeepStrictEqual(tie, { exit: 5, expect: "1. Yes" });
  court.answer(["Yes", "No", "No"]);
  assert.deepEqual([await status("resume", id), await status("show", id)], [2, 2]);
  assert.match((await court.api(`/meetings/${id}`)).labels[0], /Yes” was expected/);
});

Deno.test("a jury halts at its limit, is stopped and outlives its server, and loses nothing", async () => {
  await using court = await openCourt();
  const { moot, provider } = court;
  court.answer(["X", "Y", ["Y", { hang: true }]]);
  const { id, ...limited } = await court.run("jury", "Which?", "--call-limit", "4");
  assert.partialDeepStrictEqual(limited, { exit: 4, status: "limited", verdict: null, calls: 4 });
  await court.run("resume", id, "--call-limit", "20", "--no-wait");
  await until(async () => (await court.api(`/meetings/${id}`)).calls === 6);
  await moot.run(["stop", id]);
  await moot.run(["server", "stop", "--yes"]);
  court.answer([BROKEN, BROKEN, "X"]);
  const before = provider.requests.length;
  assert.partialDeepStrictEqual(await court.run("resume", id), {
    exit: 0,
    verdict: "X",
    split: "2-1",
  });
  assert.deepEqual(provider.requests.slice(before).map(({ step }) => step), [
    "rebuttal",
    "foreman",
  ]);
});

Deno.test("a bad request is refused in a line, before any call", async () => {
  await using court = await openCourt();
  for (
    const [args, words] of [
      [["jury", " "], /question is empty/],
      [["jury", "Q?", "--option", "Yes", "--option", "yes."], /two or more different options/],
      [["jury", "Q?", "--option", "A", "--option", "B", "--expect", "C"], /not one of the options/],
      [["jury", "Q?", "--expect", ""], /expected position is empty/],
      [["jury", "Q?", "--members", "Ada"], /2 to 8 jurors/],
      [["jury", "Q?", "--judge", "Zed"], /Zed/],
      [["jury", "Q?", "--weight", "Zed | 2"], /not one of the members/],
      [["jury", "Q?", "--weight", "Ada | security | 2"], /--topic/],
      [["jury", "Q?", "--via", "hermes"], /Hermes/],
      [["jury", "Q?", "--demo", "--members", "Ada,Bo"], /scripted jurors/],
      [["learn", "Ada twice"], /For example: "claude \| security \| 1.5"/],
      [["learn", "Zed | security | 2"], /Zed/],
    ]
  ) {
    const { code, stderr } = await court.moot.run(args);
    assert.match(stderr, words);
    assert.deepEqual([code, stderr.trim().split("\n").length], [1, 1]);
  }
  assert.deepEqual([court.provider.requests, await court.moot.json(["list"])], [[], []]);
});
