import assert from "node:assert/strict";
import { canReopen } from "../../../src/rules/jury/procedure.ts";
import { firstTally } from "../../../src/rules/jury/tally.ts";
import { sameWording } from "../../../src/rules/jury/wording.ts";
import { dissentsOf, shiftsOf } from "../../../src/rules/jury/words.ts";
import { outlineOf } from "../../../src/rules/procedures.ts";
import { reply } from "../../support/fake_provider/mod.ts";
import { grouping, jurors, lumping, says } from "../../support/jurors.ts";
import { fault } from "../../support/table.ts";
import { hold, sidesOf } from "./box.ts";

const leaves = (position) => says(position, { same: false });
const listed = (box) => outlineOf(box.state).verdict.label;
const labels = (box) => box.verdict.labels.join("\n");

Deno.test("wordings are equal apart from case, spacing and emphasis, and nothing else", () => {
  for (
    const same of [
      "use  postgres",
      "**Use Postgres**",
      "Use `Postgres`.",
      "_USE_ Postgres",
      "***Use*** __Postgres__",
    ]
  ) {
    assert.ok(sameWording("Use Postgres", same), same);
  }
  const pairs = [
    "C|C++",
    "C|C#",
    "Java|JavaScript",
    "1.5|15",
    "5|-5",
    "A|A*",
    "2*3*4|234",
    "a_b_c|abc",
    "Merge|~~Merge~~",
    "Yes|Yes?",
  ];
  for (const pair of pairs) assert.ok(!sameWording(...pair.split("|")), pair);
});

Deno.test("equal positions need no judge and no second round", () => {
  const box = hold(["Postgres", "**postgres**", "Postgres."]);
  assert.deepEqual(box.asked.map(({ step }) => step), ["juror", "juror", "juror", "foreman"]);
  assert.deepEqual([box.verdict.unanimous, box.verdict.tally.split, labels(box)], [
    true,
    "3-0",
    "",
  ]);
});

Deno.test("jurors are blind at first, and anonymous throughout", () => {
  const box = hold(["Oak", "Elm", "Fir"]);
  for (const { step, text } of box.asked) {
    assert.equal(/Oak/.test(text) && /Elm/.test(text), step !== "juror");
    assert.doesNotMatch(text, /Name\d|model\d|family\d/);
  }
});

Deno.test("an answer of the judge that is no partition leaves the wordings apart", () => {
  for (
    const groups of [
      [[0, 1]],
      [[0, 1], [1, 2]],
      [[1, 2, 3]],
      [[0, 0, 1]],
      [[0, 1.5, 2]],
      [0, 1, 2],
      "all",
    ]
  ) {
    const box = hold(["Merge", "Don't merge", "Wait"], () => reply("So.", { groups }));
    assert.equal(box.sides, "Merge: A | Don't merge: B | Wait: C");
    assert.match(labels(box), /could not group/);
  }
});

Deno.test("a lumping that the jurors deny shows in neither tally", () => {
  const undone = hold(["Merge", ["Don't merge", leaves("Don't merge")], [
    "Wait",
    leaves("Not yet"),
  ]], lumping);
  assert.equal(firstTally(undone.state).split, "1-1-1");
  assert.equal(undone.verdict.code, "tie");
  assert.match(labels(undone), /round two did not confirm/);

  const confirmed = hold(["Yes", ["Of course", "Yes"], ["Do it", "yes"]], lumping);
  assert.deepEqual([confirmed.sides, shiftsOf(confirmed.state)], ["Yes: ABC", []]);

  const moved = hold([
    ["Merge", leaves("Don't merge")],
    ["Don't merge", leaves("Don't merge")],
    "Wait",
  ], lumping);
  assert.deepEqual(shiftsOf(moved.state), ["Name0 moved from “Merge” to “Don't merge”."]);
});

Deno.test("without round two, a verdict that rests on the judge says so, in the history too", () => {
  const box = hold(["Yes", "Of course"], lumping, { debate: false });
  assert.match(labels(box), /agree only as grouped by Name0/);
  assert.equal(listed(box), "Decided 2-0, as grouped by the judge");
});

Deno.test("one who leaves a wrong group takes along all who used its words", () => {
  const judge = grouping(["Merge", "Don't merge"]);
  assert.equal(
    hold(["Merge", ["Don't merge", leaves("Don't merge")], "Don't merge", "Wait"], judge).sides,
    "Don't merge: BC | Merge: A | Wait: D",
  );
  assert.equal(
    hold([["Merge", leaves("Merge")], "Don't merge", "Wait"], judge).verdict.tally.split,
    "1-1-1",
  );
});

Deno.test("one who leaves for another group does not break that group up", () => {
  const box = hold(["Postgres", "PG", ["Mongo", leaves("Postgres")]], grouping(["Postgres", "PG"]));
  assert.equal(box.sides, "Postgres: ABC");
  assert.equal(shiftsOf(box.state).length, 1);
});

Deno.test("a verdict is in the words of a juror who stands by it", () => {
  const box = hold(
    [["Merge", "Wait"], "Don't merge", "Don't merge", "Don't merge", "Wait"],
    grouping(["Merge", "Don't merge"]),
  );
  assert.equal(box.sides, "Don't merge: BCD | Wait: AE");
});

Deno.test("new words in round two are grouped, and cannot join what was apart", () => {
  const answers = ["Postgres", "Mongo", ["SQLite", "PostgreSQL"]];
  const box = hold(answers, grouping(["Postgres", "PostgreSQL"]));
  assert.equal(sidesOf(firstTally(box.state)), "Postgres: A | Mongo: B | SQLite: C");
  assert.equal(box.sides, "Postgres: AC | Mongo: B");

  const late = hold(
    answers,
    (request) => (/PostgreSQL/.test(request.text) ? lumping : grouping())(request),
  );
  assert.equal(late.verdict.tally.split, "1-1-1");
  assert.match(labels(late), /could not group the new wordings/);
});

Deno.test("a choice outside the options is asked for again, and then absent", () => {
  const box = hold(["java", "JavaScript", "Java"], undefined, { options: ["Java", "Go"] });
  assert.deepEqual([box.speakers("juror"), box.speakers("group")], ["ABBC", ""]);
  assert.deepEqual([box.sides, box.verdict.unanimous], ["Java: AC", false]);
  assert.equal(listed(box), "Decided 2-0, 1 absent");
});

Deno.test("what the weights decide is said, and a tie is a tie", () => {
  const weighed = (weights, answers = ["X", "Y", "Y"]) => hold(answers, undefined, { weights });
  const minority = weighed([3]);
  assert.deepEqual([minority.verdict.label, minority.verdict.tally.confidence], ["X", 0.6]);
  assert.equal(listed(minority), "Decided 2-1 against, won by weight");
  assert.equal(dissentsOf(minority.state).length, 2);
  assert.equal(listed(weighed([1.5], ["X", "Y"])), "Decided 1-1, won by weight");
  const tie = weighed([0.9, 0.3, 0.6]);
  assert.deepEqual([tie.verdict.exit, tie.verdict.label], [5, "Tie: X / Y"]);
  assert.equal(dissentsOf(tie.state).length, 3);
  assert.equal(listed(tie), "Tie 2-1, tied by weight");
});

Deno.test("a verdict takes two jurors, and more than half", () => {
  const exit = (...answers) => hold(answers).verdict.exit;
  assert.equal(exit("X", fault()), 4);
  assert.equal(exit("X", "X", fault(), fault("cut-off")), 4);
  assert.equal(exit("X", "X", "X", "\n", "No block.\n"), 0);
});

Deno.test("resuming asks only the absent, blind, and keeps the rest unless one of them answers", () => {
  const box = hold(["Oak", ["Elm", "Oak"], fault()]);
  box.asked = [];
  box.resume().play(jurors(["?", "?", fault()]));
  assert.deepEqual([box.asked.length, box.sides], [1, "Oak: AB"]);
  box.resume().play(jurors(["Oak", "Elm", "Elm"]));
  assert.doesNotMatch(box.asked[1].text, /Oak/);
  assert.deepEqual([box.speakers("juror"), box.sides], ["CC", "Elm: BC | Oak: A"]);
  assert.ok(!canReopen(box.state));
});

Deno.test("resuming a tie asks a failed judge again", () => {
  const answers = ["Postgres", "PG", "Mongo"];
  const box = hold(answers, () => fault());
  assert.equal(box.verdict.code, "tie");
  box.resume().play(jurors(answers, grouping(["Postgres", "PG"])));
  assert.deepEqual([box.speakers("juror"), box.sides], ["ABC", "Postgres: AB | Mongo: C"]);
});
