import assert from "node:assert/strict";
import { adviceOn } from "../../src/cli/advice.ts";
import { summaryOf } from "../../src/mcp/summary.ts";
import { fault, scripted, Table } from "../support/table.ts";

const advice = (options, answers = {}) =>
  adviceOn(new Table(options).play(scripted(answers)).state, 4).join("\n");

const reviewOf = (change) => ({
  review: true,
  workspace: { path: "/p", withheld: [], log: [], change },
});

Deno.test("resuming is advised only as it could help", () => {
  const files = ["logo.png"];
  const diff = { name: "1.diff", sha256: "", characters: 9, files, withheld: files };
  assert.equal(advice({ first: reviewOf({ base: null, diff }) }), "");
  assert.match(advice({ first: reviewOf(null), level: "talk" }), /with the flags named above/);
  assert.match(advice({}, { "ballot C": fault() }), /^To take it further: moot resume \w+$/m);
});

Deno.test("excusing is advised only if two members would be left to debate", () => {
  const unheard = { "ballot C": fault() };
  assert.match(advice({}, unheard), /--excuse Name2/);
  assert.match(advice({ seats: 4, neutralDrafter: true }, unheard), /--excuse Name2/);
  const tooFew = advice({ neutralDrafter: true }, unheard);
  assert.match(tooFew, /--replace Name2=/);
  assert.doesNotMatch(tooFew, /--excuse/);
});

Deno.test("an agent is not told to resume in vain either", () => {
  const next = (table) => summaryOf(table.state, "").next;
  assert.doesNotMatch(next(new Table({ first: reviewOf(null), level: "talk" }).play()), /resume/);
  assert.match(next(new Table().play(scripted({ "ballot C": fault() }))), /moot resume/);
});
