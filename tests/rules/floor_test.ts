import assert from "node:assert/strict";
import { entryLabels } from "../../src/rules/meeting/entries.ts";
import { metricsOf } from "../../src/rules/meeting/metrics.ts";
import { reply } from "../support/fake_provider/mod.ts";
import { ballot, cited, fault, objectTo, scripted, Table, turn } from "../support/table.ts";

const play = (answers, options) => new Table(options).play(scripted(answers));
const turnsOf = (table, seat) =>
  table.state.entries.filter((entry) => entry.kind === "floor" && entry.by === seat);

Deno.test("openings are blind, and enter in seat order however they arrive", () => {
  const table = new Table();
  while (table.step(() => {}, (steps) => steps.at(-1)));
  assert.equal(table.speakers("opening"), "CBA");
  assert.deepEqual(table.state.entries.slice(0, 3).map(({ by }) => by), ["A", "B", "C"]);
  for (const { text } of table.asked.slice(0, 3)) assert.doesNotMatch(text, /<entry id/);
});

Deno.test("whoever owes an answer speaks first, then the nominee, then the longest silent", () => {
  const table = play({
    "floor A 1": turn("disagree", { objections: [objectTo("e5", "E")], nominates: "C" }),
    "floor E 1": turn("agree", { nominates: "Member D" }),
  }, { seats: 5, cycles: 1 });
  assert.equal(table.speakers("floor"), "AEDBC");
});

Deno.test("in rounds, a member reads up to the cycle's start and cannot quote past it", () => {
  const answers = { entry: "e4", quote: "My stance is agree, on reflection." };
  const table = play({ "floor C 1": turn("agree", { answers }) }, { floor: "rounds" });
  for (const { text } of table.asked.filter(({ step }) => step === "floor")) {
    assert.doesNotMatch(text, /id="e4"/);
  }
  assert.equal(turnsOf(table, "C")[0].citations[0].status, "no-such-entry");
  assert.deepEqual(entryLabels(turnsOf(table, "C")[0]), ["no verified quote"]);
});

Deno.test("only its author resolves an objection; a faulty one stays open, labelled", () => {
  const table = play({
    "floor B 1": turn("agree", {
      objections: [{ entry: "e1", claim: "Words that nobody ever said" }],
    }),
    "floor A 2": turn("agree", { resolves: ["o1"] }),
    "draft A": reply("The answer.", { resolves: ["o1"] }),
    "ballot B": ballot("abstain"),
  });
  const [{ status, target, labels }] = table.state.objections;
  assert.deepEqual([status, target, labels], ["open", "A", ["quote not verified", "no condition"]]);
  assert.deepEqual([table.verdict.code, table.verdict.stopReason], ["unsettled", "budget"]);
});

Deno.test("an uncited change of mind is asked again, then recorded as disagree", () => {
  const invented = turn("agree", {
    concedes: [{ entry: "e1", quote: "Something that was never written" }],
  });
  const table = play({
    "floor B 1": turn("disagree"),
    "floor B 2": turn("need-info"),
    "floor B 3": [invented, turn("agree", { concedes: [cited("e2", "B")] })],
  }, { cycles: 3 });
  const last = turnsOf(table, "B").at(-1);
  assert.deepEqual([last.stance, last.uncited, last.citations[0].status], [
    "disagree",
    true,
    "own-entry",
  ]);
  assert.equal(last.setAside[0].citations[0].status, "not-found");
  assert.equal(metricsOf(table.state).rejectedCitations, 2);
  assert.equal(table.verdict.stopReason, "budget");
});

Deno.test("a cited change of mind stands, and brings consensus", () => {
  const table = play({
    "floor B 1": turn("disagree", { objections: [objectTo("e1", "A")] }),
    "floor B 2": turn("agree", { concedes: [cited("e3", "C")], resolves: ["O1"] }),
  }, { cycles: 5 });
  assert.deepEqual([table.verdict.stopReason, table.state.floor.cycles], ["consensus", 2]);
  assert.deepEqual(table.verdict.labels, []);
});

Deno.test("two cycles of repetition stall the floor", () => {
  const table = play({ "floor B": turn("disagree", { objections: [objectTo("e1", "A")] }) }, {
    cycles: 8,
  });
  assert.deepEqual([table.verdict.stopReason, table.state.floor.cycles], ["stalled", 3]);
  assert.equal(table.state.objections.length, 1);
});

Deno.test("a failed turn is no agreement, and its prose stays on the record unseen", () => {
  const table = play({
    "floor A 1": turn("disagree"),
    "floor A 2": turn("agree", { concedes: [cited("e2", "B")] }),
    "floor C 2": "Mere prose, twice.",
  });
  assert.equal(table.verdict.stopReason, "budget");
  assert.equal(
    table.state.entries.find(({ kind }) => kind === "failure").text,
    "Mere prose, twice.",
  );
  assert.doesNotMatch(table.asked.at(-1).text, /Mere prose/);
});

Deno.test("a passing fault is tried four times, a final one once", () => {
  const table = play({ "opening B": fault("passing"), "opening C": fault("final") }, { seats: 5 });
  assert.equal(table.speakers("opening"), "ABBBBCDE");
  assert.equal(table.speakers("ballot"), "DE");
  assert.deepEqual([table.verdict.code, table.verdict.missingBallots], ["incomplete", 2]);
});

Deno.test("nobody stands in: too few members, or no drafter, fails the meeting", () => {
  assert.match(
    play({ "opening B": fault() }, { seats: 2 }).state.haltReason,
    /Fewer than two.*Name1: A final/,
  );
  assert.match(play({ "opening A": fault() }).state.haltReason, /The drafter has left/);
  const table = play({ "draft A": fault() });
  assert.deepEqual([table.state.status, table.verdict.code], ["failed", "incomplete"]);
  assert.equal(table.resume().play().verdict.code, "approved");
});

Deno.test("a neutral drafter neither debates nor votes", () => {
  const table = play({}, { neutralDrafter: true, drafter: "B" });
  assert.deepEqual(["opening", "floor", "draft", "ballot"].map((step) => table.speakers(step)), [
    "AC",
    "AC",
    "B",
    "AC",
  ]);
});

Deno.test("hundreds of objections to a long entry each open once", () => {
  const objections = Array.from(
    { length: 400 },
    (_, at) => ({ entry: "e1", claim: `Claim ${at}` }),
  );
  const { state } = new Table({ seat: () => ({ contextTokens: 1e6 }) }).play(scripted({
    "opening A": reply("A point **worth** making. ".repeat(10_000), { risk: "Length" }),
    "floor B": turn("disagree", { objections: [...objections, objections[0]] }),
  }));
  assert.equal(state.objections.length, 400);
});
