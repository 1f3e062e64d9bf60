import assert from "node:assert/strict";
import { propose } from "../../../src/rules/jury/proposals.ts";
import { guessTopic } from "../../../src/rules/jury/topics.ts";
import { parseRule, recordOf, weightFor } from "../../../src/rules/jury/weights.ts";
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

const proposed = (records, rules = [], dismissedAt = 0) =>
  propose(records, [], rules, dismissedAt)?.rules.map((rule) => `${rule.model} ${rule.multiplier}`);

Deno.test("reflection needs a telling outcome or two dissents, and outcomes come first", () => {
  const dissent = record(["X", "X", "Y"]);
  assert.equal(
    proposed([dissent, record(["X", "X", "X"], "X"), record(["X", "X", "X"], null)]),
    undefined,
  );
  assert.deepEqual(proposed([dissent, dissent]), ["model2 1.25"]);
  const { rules } = propose([dissent, dissent, record(["X", "Y", "X"], "X")], [], [], 0);
  assert.deepEqual(rules.filter(({ multiplier }) => multiplier < 1).map(({ model }) => model), [
    "model1",
  ]);
});

Deno.test("evidence is heard once, and no proposal leaves the range", () => {
  const records = [record(["X", "X", "Y"]), record(["X", "X", "Y"])];
  const about = { model: "model2", topic: "general" };
  assert.equal(proposed(records, [], Infinity), undefined);
  assert.equal(proposed(records, [{ ...about, multiplier: 3, at: 0 }]), undefined);
  assert.deepEqual(proposed(records, [{ ...about, multiplier: 2.9, at: 0 }]), ["model2 3"]);
});

Deno.test("a topic gets weights of its own only with enough outcomes, and approving ends it", () => {
  const only = (expert, topic, length) =>
    Array(length).fill({
      topic,
      votes: ["a", "b", "c"].map((voter) => ({ voter, side: Number(voter !== expert) })),
    });
  const trials = [...only("a", "law", 300), ...only("b", "math", 120), ...only("c", "art", 5)];
  const evals = [{ id: "e", kind: "eval", at: 1, trials }];
  const { rules, gain } = propose([], evals, [], 0);
  const heaviest = (topic) =>
    ["a", "b", "c"].sort((x, y) => weightFor(rules, y, topic) - weightFor(rules, x, topic))[0];
  assert.deepEqual(["law", "math", "art", "other"].map(heaviest), ["a", "b", "a", "a"]);
  assert.equal(gain, Number((420 / 425).toFixed(4)));
  assert.equal(propose([], evals, rules, 0), null);
});

Deno.test("outcomes that release 0.1.0 stored, without sides, are fitted alike", () => {
  const today = record(["X", "X", "Y"], "Y");
  const old = { ...today, jurors: today.jurors.map(({ side: _, ...juror }) => juror) };
  assert.equal(proposed([old]).length, 3);
  assert.deepEqual(proposed([old]), proposed([today]));
});
