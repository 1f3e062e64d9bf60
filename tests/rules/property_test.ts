import assert from "node:assert/strict";
import * as fc from "fast-check";
import { MeetingEvent } from "../../src/rules/meeting/events.ts";
import { callLimitOf, replay } from "../../src/rules/proceeding.ts";
import { reply } from "../support/fake_provider/mod.ts";
import { ballot, cited, fault, objectTo, Table, turn } from "../support/table.ts";

const CLAIMS = [{ claim: "It is wrong.", condition: "Mend it." }];
const IDS = ["o1", "o2", "o3", "o4"];
const TROUBLE = [
  "",
  "Nonsense.",
  ...["passing", "final", "cut-off", "timeout", "unfit"].map(fault),
];
const ANSWERS = {
  opening: [undefined],
  floor: [
    turn("agree", { resolves: IDS }),
    turn("agree", { concedes: [cited("e1", "A"), cited("e2", "B")], resolves: IDS }),
    turn("disagree", { objections: [objectTo("e1", "A")] }),
    turn("disagree"),
    turn("need-info", { nominates: "B" }),
  ],
  draft: [undefined, reply("A draft.", { resolves: IDS })],
  ballot: [...Array(6), ballot("object", CLAIMS), ballot("abstain"), ballot("approve", CLAIMS)],
};

const meetings = fc.record({
  settings: fc.record({
    seats: fc.integer({ min: 2, max: 5 }),
    floor: fc.constantFrom("turns", "rounds"),
    cycles: fc.integer({ min: 1, max: 4 }),
    revisions: fc.integer({ min: 0, max: 2 }),
    neutralDrafter: fc.boolean(),
  }),
  writing: fc.boolean(),
  troubleOneIn: fc.constantFrom(3, 10, 50),
  dice: fc.array(fc.noBias(fc.nat()), { minLength: 997, maxLength: 997 }),
});

/** The owner steps in a few times, at random. */
function interfere(table, roll) {
  const { status } = table.state;
  const changes =
    [{}, { cycles: 5 }, { floor: "rounds" }, { revisions: 3 }, { cycles: 1 }][roll(5)];
  if (status === "complete" && roll(2)) {
    return table.append({ type: "reconvened", instruction: "Again.", changes });
  }
  if (status === "running" && roll(2)) {
    return table.append({ type: "owner-spoke", text: "Consider this." });
  }
  if (status === "running") {
    table.append({ type: "halted", status: "interrupted", reason: "Died." });
  }
  table.resume(changes, roll(4) ? {} : { note: "A note." });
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
  const script = ({ step }) => any(roll(troubleOneIn) ? ANSWERS[step] : TROUBLE);
  for (let interferences = roll(4); true;) {
    assert.ok(table.log.length < 3000, "the meeting ends");
    const moved = table.step(script, any);
    if (table.state.status === "complete") checkVerdict(table);
    assert.ok(table.state.spent.calls <= callLimitOf(table.state), "the allowance is enough");
    if (interferences && table.state.status !== "queued" && (!moved || !roll(15))) {
      interferences--;
      interfere(table, roll);
    } else if (!moved) return table;
  }
}

/** The conditions for Approved, worked out from the raw log and not by the rules' own code. */
function checkVerdict({ log, state, verdict }) {
  if (verdict.code !== "approved") return;
  const events = log.map(({ event }) => event);
  const since = events.slice(events.findLastIndex(({ move }) => move?.step === "draft"));
  const seated = state.standings.filter(({ out, unfit }) => !out || unfit);
  const voters = seated.filter(({ seat }) => seat !== "A");
  assert.ok(voters.length > 0);
  for (const { seat } of voters) {
    const { move } = since.findLast((event) =>
      event.seat === seat && event.move?.step === "ballot"
    );
    assert.deepEqual([move.vote, move.objections], ["approve", []]);
  }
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
    assert.ok(closer.by === by && !closer.void);
  }
  const out = state.standings.filter(({ out }) => out);
  assert.ok(
    out.length * 2 < state.seats.length && out.every(({ stance }) => stance !== "disagree"),
  );
}

Deno.test("any meeting ends, replays to the same state, and is approved only by the table", async () => {
  const codes = new Set();
  await fc.assert(
    fc.property(meetings, (plan) => {
      const { log, state, verdict } = hold(plan);
      assert.ok(["complete", "failed"].includes(state.status));
      assert.deepEqual(JSON.parse(JSON.stringify(replay(log))), JSON.parse(JSON.stringify(state)));
      for (const { event } of log) MeetingEvent.parse(event);
      codes.add(verdict.code);
    }),
    { seed: 20270102, numRuns: Number(Deno.env.get("MOOT_TEST_RUNS") ?? 300), endOnFailure: true },
  );
  assert.deepEqual([...codes].sort(), [
    "approved",
    "checks-failed",
    "incomplete",
    "objections",
    "unsettled",
  ]);
});
