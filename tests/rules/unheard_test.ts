import assert from "node:assert/strict";
import { reply } from "../support/fake_provider/mod.ts";
import { ballot, fault, objectTo, scripted, Table, turn } from "../support/table.ts";

const play = (answers, options) => new Table(options).play(scripted(answers));
const DISAGREES = "I strongly disagree, this loses data.";
const successor = (table, seat) => ({
  seat,
  by: { ...table.state.seats[0], id: "D", name: "Name3", model: "model3" },
});
const reseat = (table, seating) =>
  table.resume({}, { seating: { excused: [], replaced: [], ...seating } });

Deno.test("a member that is never heard is a missing ballot, with its cause and its words", () => {
  for (const [answer, cause] of [[fault(), /A final fault/], [DISAGREES, /json block/]]) {
    for (const steps of [["opening"], ["floor", "ballot"], ["ballot"]]) {
      const table = play(Object.fromEntries(steps.map((step) => [`${step} C`, answer])));
      const { code, voters, missingBallots, gaps, labels, stopReason, uncounted } = table.verdict;
      assert.deepEqual([code, voters, missingBallots], ["incomplete", 2, 1]);
      assert.match(gaps.join(), /Name2's ballot is missing/);
      assert.match(gaps.join(), cause);
      assert.doesNotMatch(labels.join(), /Nobody disagreed/);
      assert.equal(stopReason, steps[0] === "ballot" ? "consensus" : "unheard");
      assert.deepEqual(uncounted.map(({ text }) => text), answer === DISAGREES ? [DISAGREES] : []);

      const mended = table.resume().play().verdict;
      assert.deepEqual([mended.code, mended.votes.approve], ["approved", 2]);
    }
  }
});

Deno.test("a member whose floor turns failed still drafts or votes, and its words are shown", () => {
  for (const [seats, seat] of [[3, "C"], [3, "A"], [2, "B"]]) {
    const { verdict } = play({ [`floor ${seat}`]: DISAGREES }, { seats, cycles: 3 });
    assert.deepEqual([verdict.code, verdict.votes.approve], ["approved", seats - 1]);
    assert.equal(verdict.stopReason, "unheard");
    assert.deepEqual(verdict.uncounted.map((each) => [each.seat, each.text]), [[seat, DISAGREES]]);
  }
});

Deno.test("an approval at the second try does not hide what the first said", () => {
  const { verdict } = play({ "ballot B": [DISAGREES, ballot("approve")] });
  assert.deepEqual([verdict.code, verdict.uncounted[0].text], ["approved", DISAGREES]);
});

Deno.test("no second try hides the first one's dissent, objections or findings", () => {
  const alike = (answers, options) => {
    const openings = ["A", "B", "C"].map((seat) => [`opening ${seat}`, opens("SQLite")]);
    return play({ ...Object.fromEntries(openings), ...answers }, options).verdict;
  };
  const objection = [{ claim: DISAGREES, condition: "Back it up." }];
  for (
    const { uncounted, labels } of [
      alike({ "ballot B": [ballot("approve", objection), ballot("approve")] }),
      alike({ "ballot B": [DISAGREES, ballot("abstain")] }),
      alike({ "floor B": [DISAGREES, turn("need-info")] }),
      ...["opening B", "draft A"].map((step) =>
        play({ [step]: [DISAGREES, reply("Sound.", { findings: [] })] }, {
          first: { review: true },
        }).verdict
      ),
    ]
  ) {
    assert.deepEqual(uncounted.map(({ text }) => text), [DISAGREES]);
    assert.doesNotMatch(labels.join(), /Nobody disagreed/);
  }
  assert.deepEqual(alike({ "ballot B": [DISAGREES, ballot("object")] }).uncounted, []);
});

Deno.test("an objector that is made the drafter can resolve its ballot's objection", () => {
  for (const [resolves, code] of [[["o1"], "approved"], [[], "unsettled"]]) {
    const table = play({ "ballot B": ballot("object") }, { revisions: 0 });
    const drafts = scripted({ "draft B": reply("Back it up too.", { resolves }) });
    const { verdict } = reseat(table, { drafter: "B" }).play(drafts);
    assert.deepEqual([verdict.code, verdict.votes.approve], [code, 2]);
  }
});

Deno.test("an excused member is not waited for, and the verdict says so", () => {
  const table = play({ "opening C": fault() });
  const asked = table.asked.length;
  const { verdict } = reseat(table, { excused: ["C"] }).play();
  assert.deepEqual([verdict.code, verdict.voters, table.asked.length], ["approved", 1, asked]);
  assert.ok(verdict.labels.includes("Name2 was excused."));
  table.append({ type: "reconvened", instruction: "And then?", changes: {} }).play();
  assert.ok(table.asked.slice(asked).every(({ seat }) => seat !== "C"));
});

Deno.test("excusing or replacing an objector does not undo its ballot", () => {
  const objects = { "ballot C": ballot("object", [{ claim: "Wrong", condition: "Mend it" }]) };
  for (const how of ["excuse", "replace"]) {
    const table = play(objects, { revisions: 0 });
    reseat(table, how === "excuse" ? { excused: ["C"] } : { replaced: [successor(table, "C")] });
    const { code, dissent } = table.play().verdict;
    assert.deepEqual([code, dissent.map(({ seat }) => seat)], ["objections", ["C"]]);

    const revised = table.resume({ revisions: 1 }).play().verdict;
    assert.equal(revised.code, how === "excuse" ? "unsettled" : "approved");
    if (how === "replace") assert.match(revised.labels.join(), /o1 was closed by its successor/);
  }
});

Deno.test("a successor opens blind, and a new drafter writes anew for all the others to vote on", () => {
  const table = play({ "draft A": fault() });
  const { verdict, state } = reseat(table, { replaced: [successor(table, "A")] }).play();
  assert.deepEqual([verdict.code, state.settings.drafter, table.speakers("draft")], [
    "approved",
    "D",
    "AD",
  ]);
  assert.doesNotMatch(table.asked.findLast(({ step }) => step === "opening").text, /<entry/);

  reseat(table, { drafter: "B" }).play();
  assert.deepEqual([table.speakers("draft"), table.speakers("ballot")], ["ADB", "BCCD"]);
});

Deno.test("a neutral drafter that hands over the draft opens and votes like the rest", () => {
  const table = play({ "draft A": fault() }, { neutralDrafter: true });
  const { verdict } = reseat(table, { drafter: "B" }).play();
  assert.deepEqual([verdict.code, table.speakers("opening"), table.speakers("ballot")], [
    "approved",
    "BCA",
    "AC",
  ]);
});

Deno.test("a vote that was waiting only for an excused member is whole", () => {
  const table = new Table().play(
    undefined,
    ({ batch }) => batch?.step === "ballot" && batch.slots[0].done,
  );
  table.append({ type: "halted", status: "cancelled", reason: "Stopped." });
  assert.equal(reseat(table, { excused: ["C"] }).play().verdict.code, "approved");
  assert.equal(table.speakers("ballot"), "B");
});

Deno.test("a log of rules 1 keeps its approval, until it is resumed", () => {
  const table = play({ "opening C": fault(), "floor B 1": turn("agree") }, { first: { rules: 1 } });
  assert.deepEqual([table.verdict.code, table.verdict.voters], ["approved", 1]);
  table.resume({}, { rules: 2 }).play(scripted({ "opening C": fault() }));
  assert.deepEqual([table.state.rules, table.verdict.code], [2, "incomplete"]);
  const { code, stopReason } = table.resume().play().verdict;
  assert.deepEqual([code, stopReason], ["approved", "unheard"]);
});

const opens = (position) => reply(`${position} is what this project needs.`, { position });
const SPLIT = {
  "opening A": opens("SQLite"),
  "opening B": opens("SQLite"),
  "opening C": opens("Postgres"),
};
const MOVED = [{ entry: "e1", quote: "SQLite is what this project needs." }];

Deno.test("going along with the others needs a concession, and is never no disagreement", () => {
  const unexplained = play({ ...SPLIT, "floor C": turn("agree", { holds: false }) });
  assert.equal(unexplained.state.entries[5].stance, "disagree");
  assert.match(unexplained.asked.find(({ again }) => again).text, /Leaving the position/);

  const explained = play({ ...SPLIT, "floor C": turn("agree", { holds: false, concedes: MOVED }) });
  assert.equal(explained.speakers("floor"), "ABC");
  const silent = play(SPLIT);
  const insists = play({ ...SPLIT, "floor C": turn("agree", { holds: true }) });
  const standing = ({ verdict }) =>
    verdict.positions.map(({ text, holds }) => [text, holds]).at(-1);
  assert.deepEqual([unexplained, explained, silent, insists].map(standing), [
    ["Postgres", null],
    ["Postgres", false],
    ["Postgres", null],
    ["Postgres", true],
  ]);
  for (const { verdict } of [unexplained, explained, silent, insists]) {
    assert.doesNotMatch(verdict.labels.join(), /Nobody disagreed/);
  }
  const alike = play({ ...SPLIT, "opening C": opens("sqlite.") });
  assert.match(alike.verdict.labels.join(), /Nobody disagreed/);
});

Deno.test("a member that had no floor turn answers for its position in its ballot", () => {
  const votes = (fields) =>
    play({
      ...SPLIT,
      "floor C": fault(),
      "ballot C": reply("Yes.", { vote: "approve", ...fields }),
    });
  assert.equal(votes({ holds: false }).verdict.code, "incomplete");
  const { verdict, asked } = votes({ holds: false, concedes: MOVED });
  assert.deepEqual([verdict.code, verdict.positions[2].holds], ["approved", false]);
  const ballots = asked.filter(({ step }) => step === "ballot");
  assert.deepEqual(ballots.map(({ prompt }) => prompt.tail.includes("`holds`")), [false, true]);
});

Deno.test("resolving an objection that was met is no change of mind", () => {
  const objects = turn("disagree", { objections: [objectTo("e1", "A"), objectTo("e3", "C")] });
  const then = (resolves) =>
    play({ "floor B 1": objects, "floor B 2": turn("agree", { resolves }) });
  const met = then(["o1", "o2"]);
  assert.deepEqual([met.verdict.stopReason, met.verdict.dissent], ["consensus", []]);
  assert.ok(met.asked.every(({ again }) => !again));
  assert.equal(then(["o1"]).verdict.stopReason, "budget");
});
