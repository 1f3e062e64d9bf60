import assert from "node:assert/strict";
import { replayRecord } from "../../../src/reports/verify.ts";
import { canReopen } from "../../../src/rules/jury/procedure.ts";
import { firstTally, juryVerdict, unconfirmedSeats } from "../../../src/rules/jury/tally.ts";
import { recordOf } from "../../../src/rules/jury/weights.ts";
import { shiftsOf } from "../../../src/rules/jury/words.ts";
import { foresee, nextSteps } from "../../../src/rules/procedures.ts";
import { keptRecords } from "../../releases/records.ts";
import { grouping, jurors, lumping, says } from "../../support/jurors.ts";
import { fault } from "../../support/table.ts";
import { hold, sidesOf } from "./box.ts";

const WORDINGS = ["Postgres", "Use PostgreSQL", "Go with Postgres"];
const confirms = (first, second = first) => [first, says(second, { same: true })];
const denies = (first, second = first) => [first, says(second, { same: false })];
const unconfirmed = (box) => unconfirmedSeats(box.verdict.tally).join("");

function scored(box, position) {
  box.append({ type: "outcome-recorded", position });
  return recordOf(box.state).jurors.map(({ right }) => right);
}

Deno.test("jurors who confirm their group are one side, in whatever words", () => {
  for (const seconds of [WORDINGS, ["Postgres", "Postgres", "PG it is"], ["PG", "psql", "It"]]) {
    const box = hold(WORDINGS.map((first, at) => confirms(first, seconds[at])), lumping);
    const { unanimous, labels } = box.verdict;
    assert.deepEqual([box.sides, unanimous, labels], ["Postgres: ABC", true, []]);
    assert.deepEqual([shiftsOf(box.state), box.speakers("group")], [[], "A"]);
    assert.equal(firstTally(box.state).split, "3-0");
    assert.ok(!canReopen(box.state));
    for (const words of [...WORDINGS, ...seconds]) {
      assert.deepEqual(scored(box, words), [true, true, true]);
    }
  }
});

Deno.test("only jurors whom the judge grouped are asked whether it is their position", () => {
  const box = hold(["Postgres", "PG", "Mongo"], grouping(["Postgres", "PG"]));
  const asked = box.asked.filter(({ text }) => /to be "Postgres".*"same"/.test(text));
  assert.deepEqual(asked.map(({ step, seat }) => step + seat), ["rebuttalA", "rebuttalB"]);
});

Deno.test("one that gives no answer stays, unconfirmed, until a resumed round two settles it", () => {
  const [a, b, c] = WORDINGS;
  for (const silent of [c, fault(), says(c, { same: "true or false" }), "PG, I suppose"]) {
    const judge = (request) => /I suppose/.test(request.text) ? fault() : lumping(request);
    const box = hold([confirms(a), confirms(b), [c, silent]], judge);
    const { unanimous, labels, exit } = box.verdict;
    assert.deepEqual([box.sides, unanimous, exit], ["Postgres: ABC", false, 0]);
    assert.match(labels.join(), /unconfirmed: Name2 did not/);
    assert.deepEqual(shiftsOf(box.state), []);
    assert.ok(canReopen(box.state));
    box.resume().play(jurors(WORDINGS.map((words) => confirms(words))));
    assert.deepEqual([box.verdict.unanimous, box.speakers("juror")], [true, "ABC"]);
  }
});

Deno.test("the judge's word alone makes no jury unanimous", () => {
  const undebated = hold(WORDINGS, lumping, { debate: false });
  assert.deepEqual([unconfirmed(undebated), undebated.verdict.unanimous], ["ABC", false]);
  const regrouped = hold(["Postgres", "Postgres", ["Mongo", "PG"]], grouping(["Postgres", "PG"]));
  assert.deepEqual([regrouped.sides, unconfirmed(regrouped)], ["Postgres: ABC", "C"]);
});

Deno.test("one who denies its group was never in it, and has not changed its mind", () => {
  const box = hold([confirms("Merge"), confirms("Ship it"), denies("Don't merge")], lumping);
  assert.equal(box.sides, "Merge: AB | Don't merge: C");
  assert.equal(sidesOf(firstTally(box.state)), box.sides);
  assert.deepEqual([shiftsOf(box.state), unconfirmed(box)], [[], ""]);
  assert.deepEqual(scored(box, "Ship it"), [true, true, false]);
  assert.deepEqual(scored(box, "Don't merge"), [false, false, true]);

  const reworded = hold([confirms("Merge"), denies("Don't merge", "Hold off")], lumping);
  assert.equal(reworded.sides, "Merge: A | Hold off: B");
});

Deno.test("a grouped juror can still move, whatever it says of its group", () => {
  const judge = grouping(["Postgres", "PG"]);
  for (const moving of [confirms("PG", "Mongo"), denies("PG", "Mongo"), ["PG", "Mongo"]]) {
    const box = hold([confirms("Postgres"), moving, "Mongo"], judge);
    assert.equal(box.sides, "Mongo: BC | Postgres: A");
    assert.equal(sidesOf(firstTally(box.state)), "Postgres: AB | Mongo: C");
    assert.equal(shiftsOf(box.state).length, 1);
  }
  const anew = hold([confirms("Postgres"), ["PG", "SQLite"]], judge);
  assert.equal(anew.sides, "Postgres: A | SQLite: B");
});

Deno.test("quotation marks, bullets and typography make no other position", () => {
  const forms = ['"SQLite"', "“SQLite”.", "'SQLite'", "« SQLite »", '**"SQLite"**', "- SQLite"];
  const box = hold([...forms, "SQLite"]);
  assert.deepEqual([box.sides, box.speakers("group")], ["SQLite: ABCDEFG", ""]);
  assert.equal(hold(["Don’t merge", "'Don't merge'"]).sides, "Don't merge: AB");
  for (
    const pair of [['"1"', "1"], ["- 5", "5"], ["1. Mai", "2. Mai"], ['"A" or "B"', 'A" or "B']]
  ) {
    assert.equal(hold(pair).verdict.code, "tie", pair.join());
  }
});

Deno.test("an option is known however it was pasted or copied, and is never guessed", () => {
  for (
    const [options, said, chosen] of [
      [["Don’t merge", "Merge"], "Don't merge", 0],
      [["Don't merge", "Merge"], "“Don’t merge”", 0],
      [["1. Merge", "2. Wait"], "wait", 1],
      [["a) Merge", "b) Wait"], '"Wait"', 1],
      [["- 3 retries", "- 5 retries"], "5 retries", 1],
      [["• Merge", "• Wait"], "- Wait", 1],
      [["Merge", "Wait"], "2. Wait", 1],
      [["1–2 days", "30"], "1-2 days", 0],
      [["1–2 days", "30"], '"30"', 1],
      [["'x'", '"x"'], '"x"', 1],
      [["1. Mai", "2. Mai"], "2. Mai", 1],
      [["1. Mai", "2. Mai"], "Mai", null],
      [["1. Mai", "2. Juni"], "3. Mai", null],
      [["-5", "10"], "5", null],
      [["1. Merge", "2. Wait"], "Don't merge", null],
    ]
  ) {
    const { tally } = hold([said, said], undefined, { options }).verdict;
    assert.equal(tally?.winner.position, options[chosen], `${said} of ${options}`);
  }
});

Deno.test("with an expected position, only its sure win exits 0", () => {
  const exit = (answers, terms, judge) =>
    hold(answers, judge, { expect: "Yes", ...terms }).verdict.exit;
  const options = ["Yes", "No"];
  assert.equal(exit(["Yes", "Yes", "No"], { options }), 0);
  assert.equal(exit(["No", "No", "Yes"], { options }), 2);
  assert.equal(exit(["Yes", "No"], { options }), 5);
  assert.equal(exit(["Yes", fault()], { options }), 4);
  assert.equal(exit(["Yes", "Yes", fault()], { options }), 0);
  assert.equal(exit(["Yes", "Yes", "No", fault()], { options }), 4);
  assert.equal(exit(["Yes", "Yes", "No", "No!\nNever.", "No!\nNever."], { options }), 4);
  assert.equal(exit(["yes.", "YES"]), 0);
  assert.equal(exit(["Yes, if it is tested", "Yes, if it is tested"]), 2);
  assert.equal(exit([confirms("Of course"), confirms("Yes")], {}, lumping), 0);
  assert.equal(exit(["Yes", "No", "Never"], {}, lumping), 5);
  assert.equal(exit(["No", "Yes", "Never"], {}, lumping), 2);
});

Deno.test("the words of a juror that could not be read show in the verdict", () => {
  const words = "No!\nIt drops the table.";
  for (const answers of [["Yes", "Yes", words], ["Yes", "No", ["Yes", words]]]) {
    const { labels } = hold(answers, grouping(), { options: ["Yes", "No"] }).verdict;
    assert.match(labels.join(), /json block\. Not counted: “No! It drops the table\.”/);
  }
});

Deno.test("a false tie of rules 1 stands until it is resumed, and its jurors are then asked", () => {
  const { record, result } = keptRecords("0.1.0")["a lumped jury"];
  const closed = replayRecord(record, result.digest);
  assert.equal(juryVerdict(closed).tally.split, "1-1-1");
  const resumed = foresee(closed, { type: "resumed", changes: {}, rules: 2 });
  assert.deepEqual(nextSteps(foresee(resumed, { type: "started" })), [
    { do: "call", step: "rebuttal", seats: ["A", "B", "C"] },
  ]);
});
