import assert from "node:assert/strict";
import { reportText } from "../../src/cli/report_text.ts";
import { code } from "../../src/cli/terminal.ts";
import { summaryOf } from "../../src/mcp/summary.ts";
import { reportOf } from "../../src/reports/reports.ts";
import { aFault, finds, reviewTable, rules } from "../support/review_table.ts";
import { scripted } from "../support/table.ts";
import { assertInOrder, exported } from "./support.ts";

const STYLE = new RegExp(`${code("")}\\d+m`, "g");
const proof = { files: [{ path: "t.js", content: "" }], command: "node t.js" };

function reviewed() {
  const table = reviewTable();
  return table.play(scripted({
    "opening A": finds(aFault("A small slip", "low"), aFault("A phantom", "low")),
    "opening B": finds(aFault("Totals are wrong", "high", { fix: "Subtract first.", proof })),
    "opening C": finds(),
    "floor A 1": rules({ f3: "confirm" }),
    "floor A 2": rules({}, { withdraws: ["f2"] }),
    "floor B": rules({ f1: "confirm", f2: "refute" }),
    "floor C": rules({ f1: "unsure", f2: "refute", f3: "confirm" }),
  }));
}

Deno.test("every front gives a review's findings whole, in one order", async () => {
  const table = reviewed();
  const terminal = (await reportText(reportOf(table.state), [])).replaceAll(STYLE, "");
  assert.match(terminal, /^2 findings, 1 blocking\n/);
  assert.match(terminal, /^f3 a\.js:1 \(high, reproduced, blocking\): “Totals are wrong”$/m);
  assert.doesNotMatch(terminal, /Approved/);
  const [{ results }] = JSON.parse(exported(table, "sarif")).runs;
  const sarif = results.map(({ message }) => message.text).join("\n");
  for (const text of [terminal, exported(table, "markdown"), exported(table, "html"), sarif]) {
    assertInOrder(text, [
      ...["Totals are wrong", "It breaks.", "Subtract first.", "Found blind by", "confirms it"],
      ...["fails (exit 1) with the change, and passes without it", "1 failed"],
      ...["A small slip", "is unsure of it"],
    ]);
  }
  assert.match(terminal, /Set aside\n- f2 a.js:1 \(withdrawn\): “A phantom”/);

  const { findings, set_aside } = summaryOf(table.state, "");
  assert.deepEqual(findings.map(({ id, status }) => `${id} ${status}`), [
    "f3 reproduced",
    "f1 confirmed",
  ]);
  assert.deepEqual([findings[0].fix, findings[0].proof.exitCode], ["Subtract first.", 1]);
  assert.equal(set_aside.length, 1);
});
