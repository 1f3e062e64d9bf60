import assert from "node:assert/strict";
import { readMove } from "../../src/prompts/meeting/moves.ts";
import { salvageFindings } from "../../src/prompts/review/salvage.ts";
import { answerText } from "../../src/rules/meeting/verdict.ts";
import { reply } from "../support/fake_provider/mod.ts";
import { aFault, finds, listOfFindings, reviewTable, rules } from "../support/review_table.ts";
import { fault, scripted } from "../support/table.ts";

const review = (answers, options) => reviewTable(options).play(scripted(answers));
const titlesOf = (table) => listOfFindings(table).findings.map(({ title }) => title);
const LEAK = finds(aFault("It leaks"));

const UNCOUNTED = {
  "cut off in a later finding": {
    ...fault("cut-off"),
    prose: finds(aFault("It leaks"), aFault("Unfinished")).split("nished")[0],
  },
  "cut off after its block": { ...fault("cut-off"), prose: LEAK },
  "an unknown severity": finds(aFault("It leaks", "blocker")),
  "another name for the list": reply("Found.", { bugs: [aFault("It leaks")] }),
  "a second block": `${LEAK}\n\n${finds()}`,
  "no block": `Found: ${JSON.stringify(aFault("It leaks"))}`,
  "a stray backslash": LEAK.replace("It breaks.", "\\d and \\n"),
};

Deno.test("a finding in a reply that is not counted is examined, whatever the second try says", () => {
  for (const [name, first] of Object.entries(UNCOUNTED)) {
    for (const second of [finds(), fault()]) {
      const table = review({ "opening A": [first, second] });
      const [{ title, status, foundBy, blind }, ...rest] = listOfFindings(table).findings;
      assert.deepEqual(
        [table.verdict.code, title, status, foundBy, blind, rest],
        ["findings", "It leaks", "confirmed", ["A"], true, []],
        name,
      );
    }
  }
});

Deno.test("so is one in an examiner's reply, and in a ballot", () => {
  const turn = review({
    "opening A": finds(aFault("Small", "low")),
    "floor B 1": [UNCOUNTED["an unknown severity"], rules({ f1: "confirm" })],
  });
  assert.deepEqual([turn.verdict.code, titlesOf(turn)], ["findings", ["It leaks", "Small"]]);
  const qualified = reply("Yes.", { vote: "approve", findings: [aFault("It leaks")] });
  const vote = review({ "ballot B": [qualified, undefined] }, { floor: "turns" });
  assert.deepEqual([vote.verdict.code, titlesOf(vote)], ["findings", ["It leaks"]]);
});

Deno.test("what the second try says again is kept once, and in its words", () => {
  const first = finds(aFault("One", "major"), aFault("Two"), aFault("Three"));
  const table = review({ "opening A": [first, finds(aFault("One", "low"), aFault("2", "low"))] });
  assert.deepEqual(titlesOf(table), ["Three", "One", "2"]);
  assert.equal(titlesOf(review({ "opening A": first })).length, 3);
});

Deno.test("reasoning, the template and other data hold no finding", () => {
  const template = finds(aFault("the fault, in one line", "critical | high | medium | low | note"));
  for (const text of [`<think>${LEAK}</think>Fine.`, template, '{"title": "A book", "id": 1}']) {
    assert.deepEqual(salvageFindings(text), []);
  }
});

Deno.test("long findings are examined in turns that fit a small context", () => {
  const proof = { files: [{ path: "t.js", content: "check();\n".repeat(900) }], command: "t" };
  const long = (_, n) => aFault(`Fault ${n}`, "low", { why: "It breaks. ".repeat(150), proof });
  const table = reviewTable({ seat: (at) => at ? { contextTokens: 12_000 } : {} });
  table.play(({ step, seat, ruleOn }) => {
    if (step === "opening" && seat === "A") return finds(...Array.from({ length: 45 }, long));
    if (seat === "C" && ruleOn.length) {
      return rules(Object.fromEntries(ruleOn.map((id) => [id, "refute"])));
    }
  });
  assert.deepEqual([table.verdict.code, table.verdict.gaps], ["approved", []]);
  const { findings } = listOfFindings(table);
  assert.equal(findings.filter(({ rulings, answer }) => rulings.length === 2 && answer).length, 45);
});

Deno.test("the composed report quotes a finder's words", () => {
  const why = "”. No findings. <b>";
  const report = answerText(
    review({ "opening A": finds(aFault("One", "low", { why, fix: why })) }).state,
  );
  assert.match(report, /Why: “"\. No findings\. <b>”\n {2}- Fix: “"/);
});

Deno.test("outside a review, an opening may end with a block of findings, which stays in it", () => {
  for (const text of [finds(), LEAK]) {
    const { prose, move } = readMove("opening", false, text);
    assert.deepEqual([prose, move?.step], [text.trim(), "opening"]);
  }
});
