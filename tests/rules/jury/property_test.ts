import assert from "node:assert/strict";
import * as fc from "fast-check";
import { JuryEvent } from "../../../src/rules/jury/events.ts";
import { changedMind } from "../../../src/rules/jury/grouping.ts";
import { canReopen } from "../../../src/rules/jury/procedure.ts";
import { lastOpinion, present } from "../../../src/rules/jury/state.ts";
import { wordingKey } from "../../../src/rules/jury/wording.ts";
import { agreementsOf, dissentsOf } from "../../../src/rules/jury/words.ts";
import { callLimitOf, replay } from "../../../src/rules/procedures.ts";
import { grouping, lumping, says } from "../../support/jurors.ts";
import { fault } from "../../support/table.ts";
import { Box } from "./box.ts";

const WORDS = ["Merge", "**merge**", '"Merge"', "Merge it", "Don't merge", "Wait"];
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

/** What each juror's own replies allow, worked out from them and the judge's first sorting alone. */
function assertOwnWord(state, members, labels, unanimous) {
  const groupOf = (words) =>
    state.grouping?.groups?.find((group) => group.map(wordingKey).includes(wordingKey(words)));
  const last = (juror) => wordingKey(lastOpinion(juror).position);
  const sideOf = (juror) => members.find((side) => side.includes(juror));
  const mixed = (side) => new Set(side.map(last)).size > 1;
  const grouped = (juror) => groupOf(juror.first.position)?.length > 1;
  const moved = (juror) =>
    ![undefined, groupOf(juror.first.position)].includes(groupOf(last(juror)));
  const confirms = (juror) => grouped(juror) && juror.second?.same === true && !moved(juror);
  const jurors = members.flat();
  for (const juror of jurors) {
    const side = sideOf(juror);
    const mates = jurors.filter((other) =>
      other !== juror && confirms(other) &&
      groupOf(other.first.position) === groupOf(juror.first.position)
    );
    if (confirms(juror) || last(juror) === wordingKey(juror.first.position)) {
      assert.ok(!changedMind(state, juror), "one who holds has not changed its mind");
    }
    if (moved(juror)) assert.ok(changedMind(state, juror));
    if (!jurors.some(({ second }) => second?.same === false)) {
      if (confirms(juror)) assert.ok(mates.every((mate) => side.includes(mate)));
      if (!juror.second) assert.ok(mates.every((mate) => side.includes(mate)));
    }
    const vouched = confirms(juror) ||
      side.some((other) =>
        confirms(other) && [last(other), wordingKey(other.first.position)].includes(last(juror))
      );
    if (unanimous && mixed(side)) assert.ok(vouched, "unanimity is by the jurors' own word");
    if (mixed(side) && !side.some(confirms)) assert.match(labels.join(), /grouped by.*unconfirmed/);
  }
}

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
  assert.deepEqual(tally.sides.flatMap(({ seats }) => seats).sort(), heard.map(({ seat }) => seat));
  assert.equal(agreementsOf(state).length + dissentsOf(state).length, heard.length);
  const names = tally.sides.map(({ position }) => wordingKey(position));
  assert.equal(new Set(names).size, names.length, "no two sides have one name");
  members.forEach((side, at) => {
    const said = side.flatMap(({ first, second }) => [first.position, second?.position ?? ""]);
    assert.ok(said.map(wordingKey).includes(names[at]), "a side is in its jurors' words");
  });
  assertOwnWord(state, members, labels, unanimous);

  const weights = members.map((side) => side.reduce((sum, { weight }) => sum + weight, 0));
  assert.equal(weights[0], Math.max(...weights));
  assert.equal(exit === 5, weights[0] === weights[1]);
  assert.ok(Math.abs(tally.confidence - weights[0] / weights.reduce((a, b) => a + b)) < 0.0051);
  assert.equal(tally.confidence === 1, weights.length === 1);
  assert.equal(
    unanimous,
    members[0].length === state.jurors.length && !/unconfirmed/.test(labels.join()),
  );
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
        return request.step === "foreman"
          ? "All agreed."
          : says(pick(WORDS), { same: pick([true, true, false, undefined]) });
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
