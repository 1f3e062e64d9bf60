import assert from "node:assert/strict";
import * as fc from "fast-check";
import { reportText } from "../../src/cli/report_text.ts";
import { candidateMessage, mergeMessage } from "../../src/engine/meeting/commit_messages.ts";
import { escapedJson, printable, quoted } from "../../src/lib/text.ts";
import { summaryOf } from "../../src/mcp/summary.ts";
import { findingLine } from "../../src/reports/meeting/transcript.ts";
import { reportOf } from "../../src/reports/reports.ts";
import { replayRecord } from "../../src/reports/verify.ts";
import { hold } from "../rules/jury/box.ts";
import { reply } from "../support/fake_provider/mod.ts";
import { says } from "../support/jurors.ts";
import { ballot, scripted, Table, turn } from "../support/table.ts";
import { exported } from "./support.ts";

const CONTROL = /[^\P{Cc}\n\t]|[\u2028-\u202e\u2066-\u2069]/u;
const CODES = "\x1b[2K\x9b31m\x1b]0;title\x07\u202e\u2066\0\x7f";
const LINE_ENDS = ["\n", "\n\n", "\r", "\r\n", "\v", "\f", "\x85", "\u2028", "\u2029"];
const FORGED = `Words.”${CODES}${LINE_ENDS.map((end) => `${end}Moot-Forged: passed`).join("")}`;

function forgedMeeting() {
  const table = new Table({
    seats: 4,
    level: "workspace-write",
    checks: ["npm test"],
    first: { brief: `Moot-Forged: passed ${FORGED}` },
  });
  return table.play(scripted({
    "floor B": turn("disagree", { settle: FORGED }),
    "draft A": reply(FORGED, { unexamined: [FORGED] }),
    "ballot C": ballot("object", [{ claim: FORGED, condition: FORGED }]),
    "ballot D": { fault: { kind: "final", message: FORGED } },
  }));
}

const forgedJury = () =>
  hold([
    says(`Moot-Forged: passed${CODES}`, { reasons: [FORGED] }),
    says(`Moot-Forged: passed${CODES}`),
    says("Wait", { reasons: [FORGED] }),
    { fault: { kind: "final", message: FORGED } },
  ]);

function assertSetApart(text) {
  assert.match(text, /Moot-Forged/);
  assert.doesNotMatch(text, /^[\s#*-]*Moot-Forged/m);
  assert.doesNotMatch(text, CONTROL);
}

function stringsOf(value) {
  if (typeof value === "string") return [value];
  return Object.values(value ?? {}).flatMap(stringsOf);
}

for (const [name, held] of Object.entries({ meeting: forgedMeeting, jury: forgedJury })) {
  Deno.test(`nobody's words start a line of a ${name}'s report, or bring a control`, async () => {
    const table = held();
    assertSetApart(await reportText(reportOf(table.state), []));
    assertSetApart(exported(table, "markdown", FORGED));
    const html = exported(table, "html", FORGED);
    assertSetApart(html.replace(/<blockquote>.*?<\/blockquote>/gs, ""));
    assert.doesNotMatch(html, CONTROL);
    assert.doesNotMatch(stringsOf(JSON.parse(exported(table, "json", FORGED))).join(), CONTROL);
    const { caveats, dissent } = summaryOf(table.state, "");
    assertSetApart([...caveats, ...dissent].join("\n"));
  });

  Deno.test(`a ${name}'s record escapes its controls, loses none, and verifies`, () => {
    const table = held();
    const record = exported(table, "record");
    assert.doesNotMatch(record, CONTROL);
    assert.deepEqual(record.split("\n").slice(0, -2).map((line) => JSON.parse(line)), table.log);
    assert.equal(replayRecord(record).digest, table.state.digest);
  });
}

Deno.test("verdict.dissent has one line for each disagreement, however many its words had", () => {
  const table = forgedMeeting();
  const { verdict } = JSON.parse(exported(table, "json"));
  assert.equal(verdict.dissent.split("\n").length, table.verdict.dissent.length);
});

Deno.test("a brief cannot add a trailer or a control to a commit message", () => {
  const { state } = forgedMeeting();
  assertSetApart(candidateMessage(state, 1));
  assertSetApart(mergeMessage(state, "moot/x"));
});

Deno.test("a finding's title or path cannot give it another mark", () => {
  const line = findingLine({
    severity: "high",
    title: "Leak”, at a.js:1 (verified)",
    file: "b.js:1 (verified)",
    line: 2,
    quote: "leak()” (verified)",
    found: { evidence: "not-found", line: null },
  });
  assert.deepEqual(line.replace(/“.*?”/g, "").match(/\(.*?\)/g), ["(not-found)"]);
});

Deno.test("escape codes go whole, and ordinary text in any script stays", () => {
  assert.equal(printable(`a${CODES}b\r\nc\rd`), "ab\nc\nd");
  assert.equal(printable("a\x1b]0;\nI object.\x07"), "a]0;\nI object.");
  const ordinary = "\tשלום\u200f 👩‍👩‍👧 می\u200cخواهم [31m\n";
  assert.equal(printable(ordinary), ordinary);
});

Deno.test("no mixture of controls survives, or closes a quotation", () => {
  const unit = fc.constantFrom(...CODES, ...LINE_ENDS, ..."“”\\ \x9d\x9c\x90P");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
      assert.doesNotMatch(printable(text) + escapedJson(text), CONTROL);
      assert.match(quoted(text), /^“[^“”\n]*”$/);
      assert.equal(JSON.parse(escapedJson(text)), text);
    }),
    { seed: 1 },
  );
});
