import assert from "node:assert/strict";
import * as fc from "fast-check";
import { JuryEvent } from "../../../src/rules/jury/events.ts";
import { wordingKey } from "../../../src/rules/jury/grouping.ts";
import { canReopen } from "../../../src/rules/jury/procedure.ts";
import { lastOpinion, present } from "../../../src/rules/jury/state.ts";
import { agreementsOf, dissentsOf } from "../../../src/rules/jury/words.ts";
import { callLimitOf, replay } from "../../../src/rules/proceeding.ts";
import { grouping, lumping, says } from "../../support/jurors.ts";
import { fault } from "../../support/table.ts";
import { Box } from "./box.ts";

const WORDS = ["Merge", "**merge**", "Merge it", "Don't merge", "Wait"];
const TROUBLE = ["", "Nonsense.", ...["passing", "final", "cut-off"].map(fault)];
const JUDGES = [
  lumping,
  grouping(),
  grouping(["Merge", "Merge it"]),
  grouping(["Merge it", "Don't merge"]),
];

const juries = fc.record({
  weights: fc.array(fc.constantFrom(1, 1, 1, 0.25, 1.5, 3), { minLength: 2, maxLength: 8 }),
  debate: fc.boolean(),
  options: fc.constantFrom([], [], ["Merge", "Don't merge", "Wait"]),
  troubleOneIn: fc.constantFrom(2, 5, 50),
  dice: fc.array(fc.noBias(fc.nat()), { minLength: 211, maxLength: 211 }),
});

function assertHonest({ state, verdict: { tally, exit, unanimous, labels }, log }) {
  const heard = present(state);
  assert.equal(state.status, "complete");
  assert.deepEqual(replay(log), JSON.parse(JSON.stringify(state)));
  assert.ok(state.spent.calls <= callLimitOf(state));
  assert.equal(exit === 4, heard.length < 2 || heard.length * 2 <= state.jurors.length);
  assert.equal(
    labels.filter((label) => /was absent/.test(label)).length,
    state.jurors.length - heard.length,
  );
  if (!tally) return;

  const members = tally.sides.map(({ seats }) => heard.filter(({ seat }) => seats.includes(seat)));
  const wordings = members.map((side) =>
    new Set(side.map((juror) => wordingKey(lastOpinion(juror).position)))
  );
  assert.deepEqual(tally.sides.flatMap(({ seats }) => seats).sort(), heard.map(({ seat }) => seat));
  assert.equal(agreementsOf(state).length + dissentsOf(state).length, heard.length);
  const all = wordings.flatMap((side) => [...side]);
  assert.equal(new Set(all).size, all.length, "equal words count on one side");
  tally.sides.forEach(({ position }, at) => assert.ok(wordings[at].has(wordingKey(position))));
  if (all.length > wordings.length) {
    assert.match(labels.join(), /grouped by/);
    assert.ok(state.grouping.groups.length > 1 || !state.debate, "a lumping needs confirming");
  }

  const weights = members.map((side) => side.reduce((sum, { weight }) => sum + weight, 0));
  assert.equal(weights[0], Math.max(...weights));
  assert.equal(exit === 5, weights[0] === weights[1]);
  assert.ok(Math.abs(tally.confidence - weights[0] / weights.reduce((a, b) => a + b)) < 0.0051);
  assert.equal(tally.confidence === 1, weights.length === 1);
  assert.equal(unanimous, members[0].length === state.jurors.length);
  const outnumbered = members.some((side) => side.length > members[0].length);
  assert.equal(/minority won/.test(labels.join()), exit === 0 && outnumbered);
}

Deno.test("whatever jurors and judge say, a jury ends, and reports no more agreement than there was", async () => {
  await fc.assert(
    fc.property(juries, ({ dice, troubleOneIn, ...terms }) => {
      let thrown = 0;
      const roll = (sides) => dice[thrown++ % dice.length] % sides;
      const pick = (items) => items[roll(items.length)];
      function script(request) {
        if (!roll(troubleOneIn)) return pick(TROUBLE);
        if (request.step === "group") return pick(JUDGES)(request);
        return request.step === "foreman" ? "All agreed." : says(pick(WORDS), { leaves: !roll(4) });
      }
      const box = new Box({ seats: terms.weights.length, ...terms });
      for (let resumes = 0; resumes < 3; resumes++) {
        while (box.step(script, pick));
        assertHonest(box);
        if (!canReopen(box.state)) break;
        const before = box.asked.length;
        box.resume().play(script, () => box.asked.length > before);
        assert.ok(box.asked.length > before, "resuming really retries");
      }
      for (const { event } of box.log) JuryEvent.parse(event);
    }),
    { seed: 8, numRuns: 300, endOnFailure: true },
  );
});
