// Silence, sleep and clocks that jump.
import assert from "node:assert/strict";
import { CallTimer } from "../../src/engine/call_timer.ts";
import { clockTest } from "../support/clock.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { responseFailed } from "../support/fake_provider/trouble.ts";
import { data } from "../support/fake_provider/wire.ts";
import { inProcessMoot } from "../support/moot.ts";
import { speakTo } from "../members/api/support.ts";
import { ask, connect } from "../e2e/providers/support.ts";

/** Timers that ring only as `pass` moves the clock, a second at a time. */
function manualTimers(clock) {
  const pending = new Set();
  globalThis.setTimeout = (callback, ms) =>
    void pending.add({ callback, at: performance.now() + ms });
  return (seconds, each = () => {}, move = clock.advance) => {
    for (let second = 0; second < seconds; second++) {
      move(1000);
      each();
    }
    for (const timer of [...pending].filter(({ at }) => at <= performance.now())) {
      pending.delete(timer);
      timer.callback();
    }
  };
}

clockTest("a call is ended by silence, and not by length or sleep", async (clock) => {
  const pass = manualTimers(clock);
  let late;
  function start(times) {
    late = undefined;
    const timer = new CallTimer({ seconds: 100, timeLimit: 60, ...times }, (why) => {
      late = why.message;
    });
    return timer;
  }
  let timer = start();
  pass(3000, () => timer.sawWork());
  pass(9000, undefined, clock.sleep);
  pass(90);
  assert.equal(late, undefined);
  pass(11);
  assert.match(late, /^Nothing came for 100 s.*--turn-limit/);

  timer = start();
  pass(290, () => timer.sawKeepAlive());
  assert.equal(late, undefined);
  pass(11, () => timer.sawKeepAlive());
  assert.match(late, /^Only keep-alives came for 300 s/);

  timer = start();
  const tool = Promise.withResolvers();
  const running = timer.during(tool.promise);
  pass(1000);
  tool.resolve();
  await running;
  pass(2590, () => timer.sawWork());
  assert.equal(late, undefined);
  pass(11, () => timer.sawWork());
  assert.match(late, /not ended after 3600 s.*--time-limit/);

  timer = start({ implementing: true });
  pass(101, () => timer.sawWork());
  assert.match(late, /--implement-limit/);
});

Deno.test("reasoning shows work, and a comment only that the connection is open", async () => {
  async function signsOf(piece) {
    const body = piece.repeat(20) + data({ choices: [{ delta: {}, finish_reason: "stop" }] });
    await using provider = startFakeProvider(() => ({ body }));
    const signs = { work: 0, keepAlive: 0 };
    await speakTo({ type: "compatible", baseUrl: provider.baseUrl("compatible") }, {
      onWork: () => signs.work++,
      onKeepAlive: () => signs.keepAlive++,
    });
    return [signs.work >= 20, signs.keepAlive > 0];
  }
  const thought = data({ choices: [{ delta: { reasoning_content: "Hmm." } }] });
  assert.deepEqual(await signsOf(thought), [true, true]);
  assert.deepEqual(await signsOf(": PROCESSING\n\n"), [false, true]);
});

async function twoMembers(script) {
  const stack = new AsyncDisposableStack();
  const provider = stack.use(startFakeProvider(script));
  const moot = stack.use(await inProcessMoot());
  for (const name of ["a", "b"]) {
    await connect(moot, name, { kind: "openai", baseUrl: provider.baseUrl("openai") });
  }
  return Object.assign(stack, { moot });
}

clockTest("sleep and a clock that is set reach no limit, and stall no retry", async (clock) => {
  const HOURS = 3 * 3_600_000;
  let busy = 2;
  await using council = await twoMembers(({ step, seat }) => {
    if (step === "opening" && seat === "A") clock.sleep(HOURS);
    if (step === "floor") clock.jump(seat === "A" ? HOURS : -2 * HOURS);
    if (step === "draft" && busy-- > 0) {
      // So that it falls within the wait.
      setTimeout(() => clock.jump(-HOURS), 100);
      return { status: 503, headers: { "retry-after-ms": "200" } };
    }
  });
  const { moot } = council;
  const { id, verdict, failedTurns } = await ask(moot, ["a", "b"]);
  assert.deepEqual([verdict.code, failedTurns], ["approved", []]);
  const record = await moot.run(["export", id, "--format", "record"]);
  assert.match(record.stdout, /"clock-jumped"/);
  assert.equal((await moot.run(["verify", "-"], { stdin: record.stdout })).code, 0);
});

clockTest("a long overload loses no seat", async (clock) => {
  clock.skipWaitsOf(47_000);
  let busy = 6;
  await using council = await twoMembers(({ step, seat }) => {
    if (step !== "opening" || seat !== "B" || busy-- <= 0) return undefined;
    return responseFailed("rate_limit_exceeded", "Please try again in 47s.");
  });
  const { verdict, failedTurns } = await ask(council.moot, ["a", "b"]);
  assert.deepEqual([verdict.code, failedTurns, busy], ["approved", [], -1]);
});
