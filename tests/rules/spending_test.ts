import assert from "node:assert/strict";
import { afterEvent, applyUpdate, NOTHING_LIVE } from "../../src/contract/live.ts";
import { describeCost } from "../../src/rules/core/spending.ts";
import { correctedFactor } from "../../src/rules/core/text_size.ts";
import { Table } from "../support/table.ts";

const usage = (cost, more) => ({ input: 100, cachedInput: 0, output: 10, cost, ...more });

function opened(seat) {
  const table = new Table({ seat: () => seat });
  table.append({ type: "called", step: "opening", seats: ["A", "B", "C"] });
  return table;
}

const reply = (usage) => (
  { type: "replied", seat: "A", prose: "", fault: { kind: "stopped", message: "" }, usage }
);

Deno.test("a coding CLI's own total replaces what its requests were priced at", () => {
  const table = opened({ tools: "own" });
  table.append({ type: "requested", seat: "A", exposure: 5 });
  table.append({ type: "billed", seat: "A", usage: usage(1) });
  assert.equal(table.state.spent.cost, 1);
  table.append(reply(usage(1.5, { input: 250 })));
  table.append({ type: "halted", status: "interrupted", reason: "" });
  const { calls, input, unpricedExposure } = table.state.spent;
  assert.deepEqual([calls, input, unpricedExposure], [1, 250, 0]);
  assert.equal(describeCost(table.state.spent), "$1.50");
});

Deno.test("an interrupted coding CLI counts for the rest of its cap, once", () => {
  const table = opened({ tools: "own" });
  table.append({ type: "requested", seat: "A", exposure: 5 });
  table.append({ type: "billed", seat: "A", usage: usage(1) });
  table.append({ type: "halted", status: "interrupted", reason: "" });
  table.append({ type: "halted", status: "cancelled", reason: "" });
  const { calls, unpricedExposure } = table.state.spent;
  assert.deepEqual([calls, unpricedExposure], [1, 4]);
  assert.equal(describeCost(table.state.spent), "at least $1.00");
});

Deno.test("a seat is on overage until a call is covered again", () => {
  const table = opened({ subscription: true });
  table.append(reply(usage(2, { overage: true })));
  assert.equal(table.state.seats[0].overageCost, 2);
  table.append(reply(usage(0)));
  assert.equal(table.state.seats[0].overageCost, undefined);
  assert.equal(describeCost(table.state.spent), "$2.00, 1 call on subscription");
});

Deno.test("a request cannot be billed to a member that was not asked", () => {
  assert.throws(() => new Table().append({ type: "billed", seat: "A", usage: usage(1) }), /asked/);
});

Deno.test("a billed request leaves its member's streamed words on the screen", () => {
  const live = applyUpdate(NOTHING_LIVE, { type: "text", seat: "A", text: "So far" });
  for (const type of ["requested", "billed"]) {
    assert.equal(afterEvent(live, { type, seat: "A" }).speech.A.text, "So far");
  }
});

Deno.test("a count's correction is bounded, and falls back when a preamble caused it", () => {
  assert.equal(correctedFactor({}, 10_000, 10_200), undefined);
  assert.equal(correctedFactor({}, 10_000, 50), undefined);
  assert.equal(correctedFactor({}, 10_000, 20_300), 2.1);
  assert.equal(correctedFactor({}, 1000, 9000), 3);
  assert.equal(correctedFactor({ countFactor: 3 }, 120_000, 48_300), 1.26);
});
