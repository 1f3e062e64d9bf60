import assert from "node:assert/strict";
import * as fc from "fast-check";
import { openMeetingDriver } from "../../src/engine/meeting/driver.ts";
import { Scheduler } from "../../src/engine/scheduler.ts";
import { Catalog } from "../../src/history/catalog.ts";
import { listPrice } from "../../src/members/prices.ts";
import { toRecord } from "../../src/reports/record.ts";
import { verifyRecord } from "../../src/reports/verify.ts";
import { NO_USAGE } from "../../src/rules/core/call.ts";
import { isLive } from "../../src/rules/core/log.ts";
import { Refusal } from "../../src/rules/core/refusal.ts";
import { verdictOf } from "../../src/rules/meeting/verdict.ts";
import { newId, Store } from "../../src/store/store.ts";
import { reply } from "../support/fake_provider/mod.ts";
import { until } from "../support/moot.ts";
import { ballot, Table } from "../support/table.ts";

const AGREEABLE = reply("One file will do.", { risk: "Growth", stance: "agree", resolves: [] });
const agree = (step) => ({ text: step === "ballot" ? ballot("approve") : AGREEABLE });
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

/** A real scheduler and store, whose members say what `answer(step, call)` gives. */
async function scratchHall(answer) {
  const dataDir = await Deno.makeTempDir({ prefix: "moot-scheduler-" });
  const store = await Store.open(dataDir);
  const catalog = await Catalog.load(store);
  const speak = async (call) => {
    const step = /^Step: (\w+)/m.exec(call.prompt.tail)[1];
    return { text: "", usage: NO_USAGE, sources: [], ...await answer(step, call) };
  };
  const scheduler = new Scheduler(store, catalog, {
    openDriver: (state) => openMeetingDriver(store, state),
    member: () => ({ speak }),
  });
  return {
    store,
    scheduler,
    async convene(settings) {
      const id = newId();
      await scheduler.convene({ ...new Table(settings).log[0].event, id });
      return id;
    },
    idle: () => until(() => !scheduler.busy, "the scheduler to empty"),
    async [Symbol.asyncDispose]() {
      await scheduler.close();
      await catalog.idle();
      store.close();
      await Deno.remove(dataDir, { recursive: true });
    },
  };
}

Deno.test("a reply too long to keep is no vote, though it ended properly", async () => {
  const text = `${ballot("approve")}\n${"Hmm. ".repeat(500_000)}\n${ballot("object")}`;
  await using scratch = await scratchHall((step) => step === "ballot" ? { text } : agree(step));
  const id = await scratch.convene({ seats: 2 });
  await scratch.idle();
  const { code, missingBallots } = verdictOf(await scratch.scheduler.read(id));
  assert.deepEqual([code, missingBallots], ["incomplete", 1]);
});

Deno.test("a cost limit leaves room for a long prompt's higher rate, and for searching", async () => {
  await using scratch = await scratchHall(agree);
  const price = listPrice("gemini", "gemini-2.5-pro");
  const gemini = { type: "gemini", model: "gemini-2.5-pro", price, subscription: false };
  const seat = () => ({ ...gemini, contextTokens: 1e6, browses: true });
  const statusWith = async (settings) => {
    const id = await scratch.convene({ seats: 2, seat, ...settings });
    await scratch.idle();
    return (await scratch.scheduler.read(id)).status;
  };
  // Two openings of 210,000 tokens: $0.69 at the base rate, and $1.30 at the true one.
  const first = { brief: "語".repeat(210_000) };
  assert.equal(await statusWith({ first, costLimit: 1 }), "limited");
  assert.equal(await statusWith({ first, costLimit: 1.4 }), "complete");
  assert.equal(await statusWith({ costLimit: 0.2, research: true }), "limited");
  assert.equal(await statusWith({ costLimit: 0.2 }), "complete");
});

Deno.test("viewers are sent away when not even the halt can be written", async () => {
  const gate = Promise.withResolvers();
  await using scratch = await scratchHall((step) => gate.promise.then(() => agree(step)));
  const openLog = scratch.store.openLog.bind(scratch.store);
  let log;
  scratch.store.openLog = async (...args) => log = await openLog(...args);
  const id = await scratch.convene();
  let ended = false;
  const ignore = () => {};
  const viewer = { event: ignore, caughtUp: ignore, signal: ignore, end: () => ended = true };
  await scratch.scheduler.watch(id, 0, viewer);
  log.append = () => Promise.reject(new Refusal("unavailable", "The disk has gone."));
  gate.resolve();
  await scratch.idle();
  assert.ok(ended);
  assert.equal((await scratch.scheduler.read(id)).status, "interrupted");
});

Deno.test("whenever the owner steps in, every call is recorded and every meeting can end", async () => {
  const dice = await fc.sample(fc.noBias(fc.nat()), { seed: 5, numRuns: 997 });
  let rolls = 0;
  let calls = 0;
  const roll = (sides) => dice[rolls++ % dice.length] % sides;
  await using scratch = await scratchHall(async (step, { signal }) => {
    calls++;
    await sleep(roll(20));
    const passing = { kind: "passing", message: "Busy.", retryAfterMs: 5 };
    return signal.aborted || !roll(20) ? { fault: passing } : agree(step);
  });
  const { scheduler } = scratch;
  const when = (id, allows, event) =>
    scheduler.amend(id, ({ status }) => allows(status) ? [event] : []);
  const halted = (status) => !isLive(status) && status !== "complete";
  const resume = (id) => when(id, halted, { type: "resumed", changes: {} });
  const acts = [
    resume,
    resume,
    (id) => scheduler.pause(id),
    (id) => scheduler.stop(id),
    (id) => scheduler.exclusive(id, () => sleep(1)),
    (id) => when(id, (status) => status !== "complete", { type: "owner-spoke", text: "And?" }),
  ];
  const meetings = Array.from({ length: 18 }, (_, at) => ({ floor: at % 2 ? "turns" : "rounds" }));
  const ids = await Promise.all(meetings.map(scratch.convene));
  await Promise.all([...ids, ...ids].map(async (id) => {
    for (let left = 6; left--;) {
      await sleep(roll(60));
      await acts[roll(acts.length)](id).catch((error) => assert.equal(error.code, "conflict"));
    }
  }));
  await scratch.idle();
  await Promise.all(ids.map(resume));
  await scratch.idle();
  for (const id of ids) {
    const { state, events } = await scheduler.record(id);
    assert.equal(verifyRecord(toRecord(state, events)).status, "complete");
    calls -= state.spent.calls;
  }
  assert.equal(calls, 0);
});
