import assert from "node:assert/strict";
import { estimateTokens } from "../../src/prompts/prompt.ts";
import { remedyOf } from "../../src/rules/meeting/remedy.ts";
import { ballot, fault, scripted, Table } from "../support/table.ts";

const FILES = Array.from({ length: 40 }, (_, n) => `f${n}.js`);
const diffOf = (files, line = "a changed line") =>
  files.map((path) =>
    `diff --git a/${path} b/${path}\n@@ -0,0 +1,100 @@\n${`+${line}\n`.repeat(100)}`
  ).join("");
const seat = () => ({ contextTokens: 16_000, tools: "moot" });

function review({ files = FILES, withheld = [], text = diffOf(files), ...options } = {}) {
  const diff = { name: "1.diff", sha256: "abc", characters: text.length, files, withheld };
  const workspace = { path: "/p", withheld: [], log: [], change: { base: null, diff } };
  const first = { workspace, review: true };
  const table = new Table({ level: "read-only", seat, first, ...options });
  table.materials.diffs.get("1.diff").text = text;
  return table;
}

Deno.test("a change is approved once two members have read each file, and resuming asks them to", () => {
  const table = review();
  table.opensDiff = ({ seat }) => seat === "A";
  const { code, gaps, unread } = table.play().verdict;
  assert.equal(code, "incomplete");
  assert.match(
    gaps.join(),
    /^Fewer than two members read \d+ of 40 changed files whole: f1\d.js.*Resume/,
  );
  assert.deepEqual(unread.map((line) => line.match(/^\w+|f39.js$/g)), [["Name1", "f39.js"], [
    "Name2",
    "f39.js",
  ]]);

  const tailOf = (seat) => table.asked.findLast((asked) => asked.seat === seat).prompt.tail;
  assert.match(tailOf("A"), /You have read all of it/);
  assert.match(tailOf("B"), /Left for you to read: \d+ files \("f1\d.js".* lines 1\d{3}-4080\./);
  table.asked.length = 0;
  table.opensDiff = ({ seat }) => seat === "C";
  assert.equal(table.resume().play().verdict.code, "approved");
  assert.deepEqual(table.asked.map(({ step, seat }) => `${step} ${seat}`), [
    "ballot B",
    "ballot C",
  ]);
});

Deno.test("the start of a diff that does not fit takes half the room, measured in tokens", () => {
  for (const line of ["a changed line", "変更された行です"]) {
    const [{ prompt }] = review({ text: diffOf(FILES, line) }).play().asked;
    const tokens = estimateTokens(prompt.blocks.find((block) => block.startsWith("<diff")));
    assert.ok(tokens > 5800 && tokens < 6300, `${tokens}`);
  }
});

Deno.test("what was read for a failed reply, or of an earlier diff, does not count", () => {
  const table = review({ seats: 2 });
  table.opensDiff = ({ seat, step }) => seat === "A" || step === "floor";
  assert.match(table.play(scripted({ "floor B": fault() })).verdict.gaps.join(), /Fewer than two/);

  const again = review();
  again.opensDiff = () => true;
  assert.equal(again.play().verdict.code, "approved");
  const workspace = structuredClone(again.state.workspace);
  workspace.change.diff.sha256 = "def";
  again.opensDiff = () => false;
  again.append({ type: "reconvened", instruction: "And now?", changes: {}, workspace });
  assert.equal(again.play().verdict.code, "incomplete");
});

Deno.test("a change of which nothing is shown is incomplete, and a mixed one names the rest", () => {
  for (
    const [files, withheld, code] of [
      [["logo.png"], ["logo.png"], "incomplete"],
      [["lib"], ["lib/"], "incomplete"],
      [[".gitmodules", "lib"], ["lib/"], "incomplete"],
      [[".gitmodules"], [], "approved"],
      [["a.js", "lib", ".env"], ["lib/", ".env"], "approved"],
    ]
  ) {
    const { verdict } = review({ files, withheld }).play();
    assert.equal(verdict.code, code, `${files}`);
    const told = (code === "approved" ? verdict.unread : verdict.gaps).join();
    assert.ok(withheld.every((path) => told.includes(path)), told);
  }
});

Deno.test("voters must read a candidate's diff that did not fit, and its author is not one", () => {
  for (
    const [seats, gap] of [[2, /^The voter did not read 1 of 1/], [3, /^Fewer than two voters/]]
  ) {
    const table = new Table({ level: "workspace-write", seats, seat });
    table.materials.diffs.get("1.diff").text = diffOf(["a.ts"], "a long line ".repeat(60));
    const last = seats === 2 ? "B" : "C";
    table.opensDiff = ({ seat }) => seat !== last;
    assert.match(table.play().verdict.gaps.join(), gap);
    table.asked.length = 0;
    table.opensDiff = () => true;
    assert.equal(table.resume().play().verdict.code, "approved");
    assert.deepEqual(table.asked.map(({ step, seat }) => [step, seat]), [["ballot", last]]);
  }
});

Deno.test("a plain resume is the remedy only where it could mend something", () => {
  const remedy = (options, script) => remedyOf(review(options).play(script).state);
  const binary = { files: ["logo.png"], withheld: ["logo.png"] };
  assert.equal(remedy({}), "resume");
  assert.equal(remedy(binary), "none");
  assert.equal(remedy(binary, scripted({ "ballot B": fault() })), "resume");
  const first = { workspace: { path: "/p", withheld: [], log: [], change: null }, review: true };
  assert.equal(remedy({ first, level: "talk" }), "adjust");

  const withoutTools = review({ first, seat: () => ({ tools: "none" }) }).play();
  assert.equal(remedyOf(withoutTools.state), "adjust");
  assert.match(withoutTools.verdict.gaps.join(), /Resume with --replace/);
});

Deno.test("an excused member's objection is closed by filling its seat, as the verdict says", () => {
  const table = new Table({ revisions: 0 }).play(scripted({ "ballot C": ballot("object") }));
  table.resume({ revisions: 1 }, { seating: { excused: ["C"], replaced: [] } }).play();
  assert.deepEqual([table.verdict.code, remedyOf(table.state)], ["unsettled", "adjust"]);
  assert.match(table.verdict.labels.join(), /o1 stays open while Name2 is excused.*--replace/);
  const by = { ...table.state.seats[0], id: "D", name: "Name3" };
  table.resume({}, { seating: { excused: [], replaced: [{ seat: "C", by }] } }).play();
  assert.equal(table.verdict.code, "approved");
});
