import assert from "node:assert/strict";
import { callFigures } from "../../src/history/stats/calls.ts";
import { figuresOf } from "../../src/history/stats/figures.ts";
import { totalsOf } from "../../src/history/stats/totals.ts";
import { replayRecord } from "../../src/reports/verify.ts";
import { outlineOf } from "../../src/rules/procedures.ts";
import { keptRecords } from "../releases/records.ts";

const SEATS = [{ id: "A", model: "old" }, { id: "B", model: "b", subscription: true }];
const usage = (cost) => ({ input: 1, cachedInput: 0, output: 1, cost });
const MIDNIGHT = new Date(2026, 1, 1).getTime();

function totals(...timed) {
  const log = [[-100, { type: "convened", seats: SEATS }], ...timed]
    .map(([seconds, event]) => ({ at: MIDNIGHT + seconds * 1000, event }));
  const calls = callFigures({ seats: SEATS }, log);
  return totalsOf([{ calls, findings: [], outcomes: [], repository: null }]);
}

Deno.test("each request is spent in its own month, and an unknown cost is not zero", () => {
  const { months, models, total } = totals(
    [-9, { type: "called", seats: ["A", "B"] }],
    [-5, { type: "billed", seat: "A", usage: usage(2) }],
    [1, { type: "replied", seat: "A", usage: usage(3) }],
    [2, { type: "replied", seat: "B", usage: usage(null) }],
    [3, { type: "called", seats: ["A"] }],
    [4, { type: "billed", seat: "A", usage: usage(null) }],
    [9e6, { type: "halted", status: "interrupted" }],
  );
  assert.deepEqual(months.map(({ month, cost, knownCost }) => [month, cost, knownCost]), [
    ["2026-01", 2, 2],
    ["2026-02", null, 1],
  ]);
  assert.deepEqual([total.cost, total.calls, total.interruptedCalls], [null, 3, 1]);
  assert.deepEqual(models.map(({ cost, subscriptionCalls }) => [cost, subscriptionCalls]), [
    [null, 0],
    [0, 1],
  ]);
});

Deno.test("a failure is its model's, a stop is none, and waits and sleep are not its time", () => {
  const { members } = totals(
    [0, { type: "called", seats: ["A", "B"] }],
    [1, { type: "replied", seat: "A", fault: { kind: "final" } }],
    [1, { type: "replied", seat: "B", fault: { kind: "stopped" } }],
    [2, { type: "remeasured", seats: [{ model: "new" }, {}] }],
    [10, { type: "called", seats: ["A", "B"] }],
    [11, { type: "replied", seat: "A", fault: { kind: "passing", waitMs: 30_000 } }],
    [43, { type: "replied", seat: "A" }],
    [900, { type: "clock-jumped" }],
    [900, { type: "replied", seat: "B" }],
  );
  assert.deepEqual(members.map((each) => [each.model, each.failures, each.asked, each.seconds]), [
    ["b", 0, 1, null],
    ["new", 1, 2, 2],
    ["old", 1, 1, null],
  ]);
});

Deno.test("the figures of every record of release 0.1.0 add up to what it spent", () => {
  for (const [name, { record, result }] of Object.entries(keptRecords("0.1.0"))) {
    const state = replayRecord(record, result.digest);
    const log = record.trim().split("\n").slice(0, -1).map((line) => JSON.parse(line));
    const { total } = totalsOf([figuresOf(state, log)]);
    const calls = [...state.earlier ?? [], state].reduce((sum, { spent }) => sum + spent.calls, 0);
    assert.deepEqual([total.calls, total.cost], [calls, outlineOf(state).cost], name);
  }
});
