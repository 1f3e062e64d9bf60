import assert from "node:assert/strict";
import * as fc from "fast-check";
import { seatId } from "../../src/rules/core/letters.ts";
import { seated } from "../../src/rules/core/proceeding.ts";
import { CloseReason, MeetingEvent } from "../../src/rules/meeting/events.ts";
import { callLimitOf, replay } from "../../src/rules/procedures.ts";
import { firstBreak } from "../../src/store/chain.ts";
import { reply } from "../support/fake_provider/mod.ts";
import { ballot, cited, fault, objectTo, Table, turn } from "../support/table.ts";

const CLAIMS = [{ claim: "It is wrong.", condition: "Mend it." }];
const IDS = ["o1", "o2", "o3", "o4"];
const TROUBLE = [
  "",
  "Nonsense.",
  "I strongly disagree, this loses data.",
  `${ballot("object", CLAIMS)}\nOnce that is fixed, my ballot would be:\n${ballot("approve")}`,
  `${ballot("approve")}\nOn second thought, I change my vote.`,
  reply("Fine.", { vote: "approve", blockers: ["It loses data"] }),
  `[THINK]${ballot("approve")}[/THINK]`,
  ballot("approve").slice(0, -8),
  ...["passing", "final", "cut-off", "timeout", "unfit"].map(fault),
];
const DIVIDED = reply("A draft.", { resolves: [], divided: "Whether one file is enough" });
const ANSWERS = {
  opening: [undefined],
  floor: [
    turn("agree", { resolves: IDS }),
    turn("agree", { concedes: [cited("e1", "A"), cited("e2", "B")], resolves: IDS }),
    turn("disagree", { objections: [objectTo("e1", "A")] }),
    turn("disagree"),
    turn("agree", { holds: false }),
    turn("need-info", { nominates: "B" }),
  ],
  draft: [undefined, reply("A draft.", { resolves: IDS }), DIVIDED],
  ballot: [
    ...Array(6).fill(ballot("approve")),
    ballot("object", CLAIMS),
    ballot("abstain"),
    ballot("approve", CLAIMS),
  ],
};

/** The only reply that the oracle takes for an approval. */
const APPROVAL = ballot("approve");

const meetings = fc.record({
  settings: fc.record({
    seats: fc.integer({ min: 2, max: 5 }),
    floor: fc.constantFrom("auto", "auto", "turns", "rounds"),
    cycles: fc.integer({ min: 1, max: 4 }),
    revisions: fc.integer({ min: 0, max: 2 }),
    neutralDrafter: fc.boolean(),
  }),
  writing: fc.boolean(),
  troubleOneIn: fc.constantFrom(3, 10, 50),
  dice: fc.array(fc.noBias(fc.nat()), { minLength: 997, maxLength: 997 }),
});

/** Excuses, replaces or makes drafter one of those who sit, as far as the engine would allow. */
function reseating({ state }, roll) {
  const present = seated(state);
  const { id } = present[roll(present.length)];
  const nothing = { excused: [], replaced: [] };
  const spare = present.length > (state.settings.neutralDrafter ? 3 : 2);
  const by = { ...present[0], id: seatId(state.seats.length), name: `Name${state.seats.length}` };
  return [
    undefined,
    spare && id !== state.settings.drafter ? { ...nothing, excused: [id] } : undefined,
    { ...nothing, replaced: [{ seat: id, by }] },
    id !== state.settings.drafter ? { ...nothing, drafter: id } : undefined,
  ][roll(4)];
}

/** The owner steps in a few times, at random. */
function interfere(table, roll) {
  const { status } = table.state;
  const changes = [{}, { cycles: 5 }, { floor: "rounds" }, { floor: "auto" }, { revisions: 3 }, {
    cycles: 1,
  }][roll(6)];
  const seating = reseating(table, roll);
  if (status === "complete" && roll(2)) {
    return table.append({ type: "reconvened", instruction: "Again.", changes, seating });
  }
  if (status === "running" && roll(2)) {
    return table.append({ type: "owner-spoke", text: "Consider this." });
  }
  if (status === "running") {
    table.append({ type: "halted", status: "interrupted", reason: "Died." });
  }
  table.resume(changes, { seating, ...!roll(4) && { note: "A note." } });
}

function hold({ settings, writing, troubleOneIn, dice }) {
  let rolls = 0;
  const roll = (sides) => dice[rolls++ % dice.length] % sides;
  const any = (items) => items[roll(items.length)];
  const table = new Table({
    ...settings,
    neutralDrafter: settings.neutralDrafter && settings.seats > 2,
    ...writing && { level: "workspace-write", checks: ["test"] },
  });
  table.check = () => any([0, 0, 0, 1, null]);
  const lastSaid = new Map();
  const script = ({ step, seat }) => {
    const answer = any(roll(troubleOneIn) ? ANSWERS[step] : TROUBLE);
    lastSaid.set(seat, { answer, step, at: table.log.length });
    return answer;
  };
  for (let interferences = roll(4); true;) {
    assert.ok(table.log.length < 3000, "the meeting ends");
    const moved = table.step(script, any);
    if (table.state.status === "complete") checkVerdict(table, lastSaid);
    assert.ok(table.state.spent.calls <= callLimitOf(table.state), "the allowance is enough");
    if (interferences && table.state.status !== "queued" && (!moved || !roll(15))) {
      interferences--;
      interfere(table, roll);
    } else if (!moved) return table;
  }
}

/** Who sits and who drafts, from the owner's events alone. */
function councilIn([convened, ...events]) {
  const seats = new Set(convened.seats.map(({ id }) => id));
  const successors = new Map();
  let { drafter } = convened.settings;
  for (const { excused, replaced, drafter: chosen } of events.flatMap((e) => e.seating ?? [])) {
    for (const seat of excused) seats.delete(seat);
    for (const { seat, by } of replaced) {
      seats.delete(seat);
      seats.add(by.id);
      successors.set(seat, by.id);
    }
    drafter = chosen ?? successors.get(drafter) ?? drafter;
  }
  const answersFor = (
    seat,
  ) => [seat, ...successors.has(seat) ? answersFor(successors.get(seat)) : []];
  return { seats, drafter, answersFor };
}

/** Consent means that nothing divided the members, and whatever did was taken to the floor. */
function checkFloor({ log, state, verdict }) {
  const all = log.map(({ event }) => event);
  const events = all.slice(all.findLastIndex(({ type }) => /^(re)?convened$/.test(type)));
  const debated = events.some(({ type, step }) => type === "called" && step === "floor");
  const objected = state.entries.some(({ session, vote }) =>
    session === state.session && vote === "object"
  );
  const split = objected || events.some(({ move }) => move?.divided);
  if (split) assert.ok(debated || verdict.stopReason === "unheard", "a split reaches the floor");
  if (verdict.stopReason === "consent") {
    assert.ok(
      !split &&
        !state.entries.some(({ session, kind }) => session === state.session && kind === "floor"),
    );
    assert.equal(verdict.votes.approve, verdict.voters);
  }
  if (verdict.stopReason === "consensus") assert.ok(debated);
}

/** The conditions for Approved, from the raw log and the members' raw words, not from the rules. */
function checkVerdict({ log, state, verdict }, lastSaid) {
  checkFloor({ log, state, verdict });
  if (verdict.code !== "approved") return;
  const events = log.map(({ event }) => event);
  const drafted = events.findLastIndex(({ move }) => move?.step === "draft");
  const since = events.slice(drafted);
  const { seats, drafter, answersFor } = councilIn(events);
  assert.equal(events[drafted].seat, drafter);
  const voters = [...seats].filter((seat) => seat !== drafter);
  assert.ok(voters.length > 0);
  for (const seat of voters) {
    const { answer, step, at } = lastSaid.get(seat);
    assert.deepEqual([step, answer, at > drafted], ["ballot", APPROVAL, true]);
  }
  assert.ok(verdict.votes.approve >= voters.length && verdict.votes.approve === verdict.voters);
  assert.ok(
    !since.some(({ type, note }) => type === "owner-spoke" || type === "reconvened" || note),
  );
  if (state.settings.checks.length) {
    assert.ok(
      since.findLast(({ type }) => type === "checked").results.every(({ exitCode }) =>
        exitCode === 0
      ),
    );
  }
  for (const { by, status, closedIn } of state.objections) {
    assert.notEqual(status, "open");
    const closer = state.entries.find(({ id }) => id === closedIn);
    assert.ok(answersFor(by).includes(closer.by) && !closer.void);
  }
}

Deno.test("any meeting ends, replays to the same state, and is approved only by every seat", async () => {
  const codes = new Set();
  const stopReasons = new Set();
  await fc.assert(
    fc.property(meetings, (plan) => {
      const { log, state, verdict } = hold(plan);
      assert.ok(["complete", "failed"].includes(state.status));
      assert.deepEqual(JSON.parse(JSON.stringify(replay(log))), JSON.parse(JSON.stringify(state)));
      assert.equal(firstBreak(log), undefined, "replaying leaves the log as it was");
      for (const { event } of log) MeetingEvent.parse(event);
      codes.add(verdict.code);
      stopReasons.add(verdict.stopReason);
    }),
    { seed: 20270102, numRuns: Number(Deno.env.get("MOOT_TEST_RUNS") ?? 300), endOnFailure: true },
  );
  // Only a review is examined.
  assert.deepEqual(CloseReason.options.filter((reason) => !stopReasons.has(reason)), ["examined"]);
  assert.deepEqual([...codes].sort(), [
    "approved",
    "checks-failed",
    "incomplete",
    "objections",
    "unsettled",
  ]);
});
