import assert from "node:assert/strict";
import { reply } from "../support/fake_provider/mod.ts";
import { ballot, COMMIT, fault, objectTo, scripted, Table, turn } from "../support/table.ts";

const play = (answers, options) => new Table(options).play(scripted(answers));
const UNTESTED = [{ claim: "The backup is untested.", condition: "Test a restore." }];
const WRITING = { level: "workspace-write", checks: ["npm test"], seat: () => ({ tools: "moot" }) };

Deno.test("an objecting ballot brings a revision, which its author's approval settles", () => {
  const table = play({ "ballot B 1": ballot("object", UNTESTED) });
  assert.equal(table.verdict.code, "approved");
  assert.equal(table.state.objections[0].status, "withdrawn");
  assert.match(
    table.asked.findLast(({ step }) => step === "draft").text,
    /The backup is untested.*Test a restore/,
  );
  assert.doesNotMatch(
    table.asked.find(({ step, seat }) => step === "ballot" && seat === "C").text,
    /untested/,
  );
});

Deno.test("the verdict table, row by row", () => {
  const finding = { title: "Injection", severity: "HIGH", file: "a.ts", line: 1, quote: "x" };
  const review = { "draft A": reply("A report.", { findings: [finding] }) };
  const dissenter = { "floor C 1": turn("disagree"), "floor C": fault() };
  const rows = [
    ["objections", { "ballot B": ballot("object") }],
    ["objections", { "ballot B": ballot("approve", UNTESTED) }],
    ["objections", { "ballot B": [ballot("approve", UNTESTED), "Nonsense"] }],
    ["approved", { "ballot B": [ballot("approve", UNTESTED), ballot("approve")] }],
    ["findings", review, { first: { review: true }, failOn: "medium" }],
    ["approved", review, { first: { review: true }, failOn: "critical" }],
    ["unsettled", { "floor A": turn("agree", { objections: [objectTo("e2", "B")] }) }],
    ["unsettled", { "ballot B 1": ballot("object", UNTESTED), "ballot B 2": fault() }],
    ["incomplete", { "ballot B": ballot("abstain") }],
    ["incomplete", { "ballot B": "I approve!" }],
    ["incomplete", { "ballot B": fault("cut-off") }],
    ["incomplete", { ...dissenter, "ballot C": fault() }, { cycles: 3 }],
    ["approved", dissenter, { cycles: 3 }],
    ["incomplete", { "opening C": fault(), "opening D": fault() }, { seats: 4 }],
    ["incomplete", {}, { seat: (at) => at === 2 ? { contextTokens: 1000 } : {} }],
    ["incomplete", { "opening C": fault() }],
  ];
  for (const [index, [code, answers, options]] of rows.entries()) {
    const table = play(answers, options);
    assert.deepEqual([index, table.state.status, table.verdict.code], [index, "complete", code]);
  }
});

Deno.test("approval says what it rests on", () => {
  const { verification, labels } = play({}, { seat: () => ({ family: "gpt" }) }).verdict;
  assert.match(verification, /Agreement among models only/);
  assert.match(labels.join(), /no deliberation occurred.*one model family/);
});

Deno.test("a drafter who still disagrees is named as dissent under an approval", () => {
  const { code, dissent } =
    play({ "floor A": turn("disagree", { settle: "A load test." }) }).verdict;
  assert.deepEqual([code, dissent[0].seat, dissent[0].condition], [
    "approved",
    "A",
    "A load test.",
  ]);
});

Deno.test("a failed check outranks a unanimous approval, and brings a revision", () => {
  const failing = Object.assign(new Table(WRITING), { check: () => 1 }).play();
  assert.deepEqual([failing.verdict.code, failing.verdict.votes.approve], ["checks-failed", 2]);
  const mended = Object.assign(new Table(WRITING), { check: (version) => 2 - version }).play();
  assert.deepEqual([mended.verdict.code, mended.state.candidate.version], ["approved", 2]);
});

Deno.test("an approval names the files whose change nobody was shown", () => {
  const table = new Table(WRITING).play(undefined, (state) => state.candidate?.commitDue);
  const diff = { ...COMMIT.diff, withheld: ["logo.png"] };
  table.append({ type: "committed", commit: { ...COMMIT, diff } }).play();
  assert.deepEqual(table.verdict.unread, ["logo.png changed, and its content was not shown"]);
});

Deno.test("unfinished checks block the vote, and are retried alone", () => {
  const table = Object.assign(new Table(WRITING), { check: () => null }).play();
  assert.deepEqual([table.verdict.code, table.speakers("ballot")], ["incomplete", ""]);
  table.check = () => 0;
  table.resume().play();
  assert.deepEqual([table.verdict.code, table.speakers("draft")], ["approved", "A"]);
});

Deno.test("the owner's message voids the ballots and what they withdrew", () => {
  const table = new Table({ revisions: 0 }).play(
    scripted({ "floor B": turn("disagree", { objections: [objectTo("e1", "A")] }) }),
    (state) => state.batch?.step === "ballot",
  );
  table.append({ type: "owner-spoke", text: "It must run offline." });
  table.play(scripted({ "ballot B 2": ballot("abstain") }));
  assert.match(
    table.asked.findLast(({ step }) => step === "draft").prompt.tail,
    /owner has spoken in e\d+/,
  );
  assert.deepEqual([table.verdict.code, table.state.candidate.version], ["unsettled", 2]);
});

Deno.test("resuming asks again for missing and abstaining ballots, blind, and never objecting ones", () => {
  const table = play({
    "ballot B": ballot("object", UNTESTED),
    "ballot C": ballot("abstain"),
    "ballot D": fault(),
    "opening E": fault(),
  }, { seats: 5, revisions: 0 });
  table.asked = [];
  table.resume().play();
  assert.deepEqual([table.speakers("opening"), table.speakers("ballot")], ["E", "CDE"]);
  assert.doesNotMatch(table.asked[0].text, /<entry id/);
  assert.doesNotMatch(table.asked[1].text, /kind="ballot"/);
  assert.deepEqual(table.verdict.votes, { approve: 3, object: 1, abstain: 0 });
});

Deno.test("more cycles reopen the floor without new openings", () => {
  const table = play({ "floor A": turn("need-info", { objections: [objectTo("e2", "B")] }) });
  assert.equal(table.verdict.code, "unsettled");
  table.resume({ cycles: 3 }).play(scripted({ "floor A": turn("agree", { resolves: ["o1"] }) }));
  assert.deepEqual([table.verdict.code, table.verdict.stopReason, table.speakers("opening")], [
    "approved",
    "consensus",
    "ABC",
  ]);
  assert.match(table.state.entries.find(({ kind }) => kind === "notice").text, /cycles 2 → 3/);
});

Deno.test("reconvening starts a session of its own, and keeps the last one's result and dissent", () => {
  const table = play({ "ballot B": ballot("object", UNTESTED) }, { revisions: 0 });
  const { digest } = table.state;
  table.append({ type: "reconvened", instruction: "And for ten users?", changes: {} });
  assert.deepEqual([table.state.spent.calls, table.verdict.code], [0, "incomplete"]);
  table.play(scripted({ "ballot B": fault() }));
  assert.deepEqual([table.state.earlier[0].verdict.code, table.state.earlier[0].digest], [
    "objections",
    digest,
  ]);
  assert.equal(table.verdict.code, "unsettled");
});
