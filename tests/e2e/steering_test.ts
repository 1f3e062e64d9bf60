import assert from "node:assert/strict";
import { clockTest } from "../support/clock.ts";
import { argument, reply, startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot, mootInvocation, scratchMoot, until } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";

/** A council whose calls wait, from the first that `holds`, until they are released. */
async function council(holds = () => false, script = () => {}, makeMoot = inProcessMoot) {
  const stack = new AsyncDisposableStack();
  const gate = Promise.withResolvers();
  const provider = stack.use(startFakeProvider(async (request) => {
    if (holds(request)) await gate.promise;
    return script(request);
  }));
  const moot = stack.use(await makeMoot());
  stack.defer(gate.resolve);
  await seatMembers(moot, provider);
  return {
    moot,
    provider,
    release: gate.resolve,
    held: () => until(() => provider.requests.some(holds), "the held call"),
    start: async (...flags) =>
      (await moot.json(["ask", "Which database?", "--no-wait", ...flags])).id,
    steps: () => provider.requests.map(({ step }) => step[0]).join(""),
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}

async function assertRefused(moot, args, message) {
  const { code, stderr } = await moot.run(args);
  assert.equal(code, 1, stderr);
  assert.match(stderr, message);
}

Deno.test("pause waits for the running step; the owner's message is answered next", async () => {
  await using held = await council(({ step }) => step === "floor");
  const { moot, provider } = held;
  const id = await held.start();
  await held.held();
  await moot.json(["say", id, "It must work offline."]);
  assert.equal((await moot.json(["pause", id, "--no-wait"])).status, "running");
  await assertRefused(moot, ["resume", id], /already running/);
  held.release();
  const watched = await moot.run(["watch", id, "--json"]);
  assert.deepEqual([watched.code, JSON.parse(watched.stdout).status, held.steps()], [
    4,
    "paused",
    "ooof",
  ]);

  await assertRefused(moot, ["reconvene", id, "More."], /Resume it instead/);
  await assertRefused(
    moot,
    ["resume", id, "--floor", "rounds", "--check", "true"],
    /workspace-write/,
  );
  const { verdict, metrics } = await moot.json(["resume", id]);
  assert.deepEqual([verdict.code, metrics.ownerInterjections, held.steps()], [
    "approved",
    1,
    "ooofffdbb",
  ]);
  assert.deepEqual(provider.requests[4].entries.slice(-2).map(({ kind }) => kind), [
    "floor",
    "owner",
  ]);
  assert.match(provider.requests[4].text, /The owner has spoken in e5/);
  await assertRefused(moot, ["resume", id], /Nothing is left to do/);
  await assertRefused(moot, ["say", id, "Hello?"], /Reconvene/);
  await assertRefused(moot, ["stop", id], /not running/);

  const second = await moot.json(["reconvene", id, "And with ten users?"]);
  assert.deepEqual([second.session, second.calls, second.verdict.code], [2, 6, "approved"]);
  assert.match((await moot.run(["export", id])).stdout, /Session 1: Approved/);
});

Deno.test("stop ends the calls in flight, and resume repeats only those", async () => {
  await using held = await council(({ step, seat }) => step === "ballot" && seat === "C");
  const { moot } = held;
  const id = await held.start();
  await held.held();
  await until(async () => (await moot.json(["show", id])).calls === 8, "B's ballot");
  const stopped = await moot.json(["stop", id]);
  assert.deepEqual([stopped.status, stopped.verdict.code, stopped.ballots], [
    "cancelled",
    "incomplete",
    [],
  ]);
  held.release();
  assert.deepEqual([(await moot.json(["resume", id])).verdict.code, held.steps()], [
    "approved",
    "ooofffdbbb",
  ]);
});

Deno.test("a batch starts only if it fits the call limit whole", async () => {
  await using held = await council();
  const { moot } = held;
  const { id, status, error } = await moot.json(["ask", "Why?", "--call-limit", "8"]);
  assert.deepEqual([status, held.steps()], ["limited", "ooofffd"]);
  assert.match(error, /needs 2 calls, and 7 of 8/);
  await assertRefused(moot, ["resume", id], /higher --call-limit/);
  assert.deepEqual([
    (await moot.json(["resume", id, "--call-limit", "9"])).verdict.code,
    held.steps(),
  ], ["approved", "ooofffdbb"]);
});

clockTest("the time limit halts between steps", async (clock) => {
  await using held = await council(undefined, () => clock.advance(21_000));
  const { status, error, failedTurns } = await held.moot.json(["ask", "Why?", "--time-limit", "1"]);
  assert.deepEqual([status, failedTurns], ["limited", []]);
  assert.match(error, /time limit/);
});

Deno.test("exit 4 and exit 5 can really be retried", async () => {
  let mood = "unsure";
  await using held = await council(undefined, (request) => {
    if (request.step !== "ballot" || request.seat !== "B" || mood === "sure") {
      return argument({ ...request, candidate: 2 });
    }
    return reply("I cannot tell.", { vote: "abstain" });
  });
  const { moot } = held;
  const first = await moot.run(["ask", "Why?", "--cycles", "1", "--json"]);
  const { id } = JSON.parse(first.stdout);
  assert.equal(first.code, 5);
  await assertRefused(moot, ["resume", id, "--cycles", "0"], /1 to 8/);
  assert.equal((await moot.run(["resume", id, "--cycles", "2"])).code, 4);
  mood = "sure";
  assert.equal((await moot.run(["resume", id])).code, 0);
  assert.equal(held.steps(), "ooofffdbb" + "fffdbb" + "b");
});

Deno.test("the seventeenth meeting waits in the queue", async () => {
  await using held = await council(() => true);
  const { moot } = held;
  const ids = [];
  while (ids.length < 18) {
    ids.push((await (await moot.fetch("/api/meetings", { body: { brief: "Why?" } })).json()).id);
  }
  const count = async (wanted) =>
    (await moot.json(["list"])).filter(({ status }) => status === wanted).length;
  await until(async () => await count("running") === 16, "16 to run");
  assert.equal((await moot.json(["stop", ids[17]])).status, "cancelled");
  assert.equal(await count("queued"), 1);
  held.release();
  await until(async () => await count("complete") === 17, "all to finish");
});

Deno.test("Ctrl-C leaves the meeting running; stopping the server interrupts it", async () => {
  await using held = await council(({ step }) => step === "draft", undefined, scratchMoot);
  const { moot } = held;
  const { command, args } = mootInvocation(["ask", "Why?", "--floor", "turns"]);
  const asking = new Deno.Command(command, {
    args,
    env: moot.env,
    clearEnv: true,
    stdout: "null",
    stderr: "piped",
  }).spawn();
  let said = "";
  for await (const text of asking.stderr.pipeThrough(new TextDecoderStream())) {
    if (!said.includes("e6") && (said + text).includes("e6")) asking.kill("SIGINT");
    said += text;
  }
  const [, id] = /moot watch (\w+)`, or end it with `moot stop/.exec(said);
  assert.equal((await asking.status).code, 130);
  await assertRefused(moot, ["server", "stop"], /interrupts 1 meeting/);
  await moot.json(["server", "restart", "--yes"]);
  assert.equal((await moot.json(["show", id])).status, "interrupted");
  held.release();
  assert.equal((await moot.json(["resume", id])).verdict.code, "approved");
});
