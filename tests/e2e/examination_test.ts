import assert from "node:assert/strict";
import { join } from "node:path";
import { reply, rulingsOf } from "../support/fake_provider/mod.ts";
import { BUG, finding, reviewing } from "../workspace/reviewing.ts";

const SOUND = "return price * quantity - discount;";

Deno.test("a disputed review exits 5, and reconvening finds its faults fixed in the real files", async () => {
  const findings = [
    finding("The discount is taken a hundred times", "high", 4, BUG),
    finding("The plain discount is gone", "high", 4, SOUND),
  ];
  await using council = await reviewing((request) => {
    const { step, seat, text, ruleOn } = request;
    if (step === "opening" && seat === "A" && text.includes(`+  ${BUG}`)) {
      return reply("Two faults.", { findings });
    }
    const evidence = [{ file: "src/cart.js", line: 9, quote: "// Prices are in cents." }];
    const rulings = rulingsOf(request, "refute").map((ruling) => ({ ...ruling, evidence }));
    if (ruleOn.length) return reply("It is intended.", { rulings });
  });
  const first = await council.review("--no-shell", "--floor", "auto");
  assert.deepEqual([first.exit, first.calls, first.ballots], [5, 4, []]);
  const [{ status, foundBy, rulings: [ruling] }] = first.findings;
  assert.deepEqual([status, foundBy], ["disputed", [first.members[0].name]]);
  assert.deepEqual(ruling.evidence.map(({ evidence, line }) => [evidence, line]), [["moved", 1]]);
  assert.ok(council.provider.requests.every(({ text }) => !text.includes('"proof"')));

  council.repo.git("checkout", "--", "src/cart.js");
  council.repo.write({ "src/tax.js": "export const RATE = 0.2;\n" });
  const second = await council.run("reconvene", first.id, "Look again.");
  assert.deepEqual([second.exit, second.findings], [0, []], second.said);
  assert.deepEqual(
    second.setAside.map(({ id, status, evidence }) => [id, status, evidence]),
    [["f1", "fixed", "not-found"], ["f2", "fixed", "verified"]],
  );
  assert.equal(second.sessions[0].findings.length, 2);
  const record = join(council.moot.home, "record.json");
  await council.moot.run(["export", first.id, "--format", "record", "--output", record]);
  assert.equal((await council.moot.run(["verify", record])).code, 0);
});
