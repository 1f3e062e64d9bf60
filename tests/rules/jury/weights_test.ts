import assert from "node:assert/strict";
import { guessTopic } from "../../../src/rules/jury/topics.ts";
import { parseRule, propose, recordOf } from "../../../src/rules/jury/weights.ts";
import { grouping } from "../../support/jurors.ts";
import { hold } from "./box.ts";

function record(answers, position, judge) {
  const box = hold(answers, judge);
  if (position !== undefined) box.append({ type: "outcome-recorded", position });
  return recordOf(box.state);
}

Deno.test("a rule is read as people type it, or refused with an example", () => {
  for (const text of ["bo | security | 1.5", "bo|Security|x1.5", " bo | security | 1,5× "]) {
    assert.deepEqual(parseRule(text), { juror: "bo", topic: "security", multiplier: 1.5 });
  }
  for (
    const text of [
      "",
      "bo 2",
      "bo | 2",
      "bo | | 2",
      "bo | a | 0.2",
      "bo | a | 3.1",
      "bo | a | -1",
      "bo | a | NaN",
      "bo | a | 2 | 2",
    ]
  ) {
    assert.throws(() => parseRule(text), /For example/, text);
  }
});

Deno.test("a topic is guessed from whole words, the owner's own first", () => {
  assert.equal(guessTopic("JWT or sessions for auth?", []), "security");
  assert.equal(guessTopic("Which author should we format?", []), "general");
  assert.equal(guessTopic("Postgres for billing?", ["bill"]), "database");
  assert.equal(guessTopic("Postgres for billing?", ["billing"]), "billing");
});

Deno.test("an outcome is credited to the whole side, in any of its words", () => {
  const { jurors } = record(["PG", "Postgres", "Mongo"], "Postgres", grouping(["PG", "Postgres"]));
  assert.deepEqual(jurors.map(({ right }) => right), [true, true, false]);
});

Deno.test("reflection needs a telling outcome or two dissents, and outcomes come first", () => {
  const rule = (...records) => propose(records, [], [])?.rule;
  const dissent = record(["X", "X", "Y"]);
  assert.equal(
    rule(dissent, record(["X", "X", "X"], "X"), record(["X", "X", "X"], null)),
    undefined,
  );
  assert.equal(rule(dissent, dissent), "model2 | general | 1.25");
  assert.equal(rule(dissent, dissent, record(["X", "Y", "X"], "X")), "model1 | general | 0.75");
});

Deno.test("evidence is heard once, and no proposal leaves the range", () => {
  const records = [record(["X", "X", "Y"]), record(["X", "X", "Y"])];
  const about = { model: "model2", topic: "general" };
  assert.equal(propose(records, [], [{ ...about, at: Infinity }]), null);
  assert.equal(propose(records, [{ ...about, multiplier: 3, at: 0 }], []), null);
  assert.equal(propose(records, [{ ...about, multiplier: 2.9, at: 0 }], []).multiplier, 3);
});
