import assert from "node:assert/strict";
import { reply } from "../support/fake_provider/mod.ts";
import { objectTo, scripted, Table, turn } from "../support/table.ts";

const NEED = "The load test's results";
const ASKS = turn("need-info", { needs: NEED });
const DRAFTS = ['{"divided": "The load"}', reply("Use one file.", {})];

const asked = ({ verdict }) => verdict.questions.map(({ seat, text }) => [seat, text]);

Deno.test("a floor that only a need keeps open closes, and the verdict asks the owner", () => {
  for (const floor of ["auto", "turns", "rounds"]) {
    const table = new Table({ floor, cycles: 4 }).play((question) =>
      question.step === "draft"
        ? DRAFTS[Number(question.cycle > 1)]
        : scripted({ "floor B": ASKS })(question)
    );
    assert.deepEqual([table.verdict.stopReason, table.state.floor.cycles], ["questions", 1]);
    assert.deepEqual(asked(table), [["B", NEED]]);
    assert.ok(table.verdict.labels.includes("Name1 approved without an answer to its question."));
  }
});

Deno.test("a dispute keeps the floor open, and the need still reaches the verdict", () => {
  const objects = turn("disagree", { objections: [objectTo("e1", "A")] });
  const table = new Table().play(scripted({ "floor B": turn("need-info"), "floor C": objects }));
  assert.equal(table.verdict.stopReason, "budget");
  assert.deepEqual(asked(table), [["B", "My stance is need-info, on reflection."]]);
});

Deno.test("a question stands until the owner has spoken and its asker then approves", () => {
  const table = new Table().play(scripted({ "floor B": ASKS }));
  const abstains = reply("", { vote: "abstain", reason: "That is not it." });
  table.resume({}, { note: "Hurry." }).play(scripted({ "ballot B": abstains }));
  assert.deepEqual([table.verdict.code, asked(table)], ["incomplete", [["B", NEED]]]);
  table.resume({}, { note: "It took 900 writes a second." }).play();
  assert.deepEqual([table.verdict.code, asked(table)], ["approved", []]);
});

Deno.test("a voter can ask without a debate, and cannot approve and ask at once", () => {
  for (const [vote, questions] of [["abstain", [["C", NEED]]], ["approve", []]]) {
    const table = new Table({ floor: "auto" })
      .play(scripted({ "ballot C": reply("", { vote, needs: NEED }) }));
    assert.deepEqual([table.verdict.code, asked(table)], ["incomplete", questions]);
  }
});

Deno.test("under rules 1 a need kept the floor open", () => {
  const table = new Table({ first: { rules: 1 } }).play(scripted({ "floor B": ASKS }));
  assert.deepEqual([table.verdict.stopReason, table.state.floor.cycles], ["budget", 2]);
});

Deno.test("a question outlasts the ballot that asked it", () => {
  const asks = scripted({ "ballot C": reply("", { vote: "abstain", needs: NEED }) });
  const table = new Table({ floor: "auto" }).play(asks).resume().play();
  assert.deepEqual([table.verdict.code, asked(table)], ["approved", [["C", NEED]]]);
  assert.ok(table.verdict.labels.includes("Name2 approved without an answer to its question."));
  assert.deepEqual(asked(table.resume({}, { note: "900 writes a second." }).play()), []);
});

Deno.test("the drafter's question is answered once it has drafted after the owner spoke", () => {
  const table = new Table().play(scripted({ "floor A": ASKS }));
  assert.deepEqual(asked(table), [["A", NEED]]);
  assert.deepEqual(asked(table.resume({}, { note: "900 writes a second." })), [["A", NEED]]);
  assert.deepEqual(asked(table.play()), []);
});
