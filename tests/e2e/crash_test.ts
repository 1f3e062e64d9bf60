// MOOT_TEST_KILLS=200 runs the full set of points.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { runningServer } from "../../src/host/server_file.ts";
import { argument, startFakeProvider } from "../support/fake_provider/mod.ts";
import { answer, hold, watchLog } from "../support/history.ts";
import { scratchMoot, until } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";
import { faultyShop, FINDINGS, reporting, reviewRequest } from "../workspace/reviewing.ts";

const KILLS = Number(Deno.env.get("MOOT_TEST_KILLS") ?? 8);
const KINDS = ["auto", "review", "turns", "rounds"];

const outcome = ({ status, verdict, final, objections, metrics, findings, calls }) => (
  { status, verdict, final, objections, metrics, findings, calls }
);

Deno.test(`a server killed at ${KILLS} points loses nothing and pays for nothing twice`, async () => {
  let onCall = () => {};
  await using provider = startFakeProvider((request) => {
    onCall();
    return request.review && reporting(FINDINGS)(request) || argument(request);
  });
  await using moot = await scratchMoot();
  await seatMembers(moot, provider);
  const review = { ...reviewRequest(faultyShop(moot.home)), settings: { floor: "auto" } };
  const request = (kind) =>
    kind === "review" ? review : { brief: "SQLite or Postgres?", settings: { floor: kind } };
  const undisturbed = {};
  for (const kind of KINDS) undisturbed[kind] = outcome(await hold(moot, request(kind)));
  assert.equal(undisturbed.review.verdict.code, "findings");

  const choices = fc.noBias(fc.tuple(fc.nat(999), fc.nat(20)));
  const stoppedAt = [];
  for (const [call, afterMs] of await fc.sample(choices, { seed: 5, numRuns: KILLS })) {
    const kind = KINDS[stoppedAt.length % KINDS.length];
    const expected = undisturbed[kind];
    const point = `${kind}, ${afterMs} ms after call ${call % (expected.calls + 1)}`;
    const due = Promise.withResolvers();
    let callsToGo = call % (expected.calls + 1);
    onCall = () => --callsToGo || due.resolve();
    if (!callsToGo) due.resolve();

    const { pid } = await moot.server();
    const { id } = await answer(moot.fetch("/api/meetings", { body: request(kind) }));
    const watching = watchLog(moot, id);
    await due.promise.then(() => sleep(afterMs));
    Deno.kill(pid, "SIGKILL");
    const acknowledged = await watching;
    await until(() => !runningServer(moot.dataDir), "the server to die");

    const listed = await moot.json(["list"]);
    assert.ifError(listed.error);
    const { status } = listed.find((meeting) => meeting.id === id);
    const recovered = await watchLog(moot, id);
    assert.equal(status, recovered.at(-1).event.type === "closed" ? "complete" : "interrupted");
    assert.deepEqual(recovered.slice(0, acknowledged.length), acknowledged, point);
    stoppedAt.push(recovered.length);

    provider.requests.length = 0;
    if (status === "interrupted") {
      await answer(moot.fetch(`/api/meetings/${id}/resume`, { body: {} }));
    }
    assert.deepEqual((await watchLog(moot, id)).slice(0, recovered.length), recovered, point);
    const finished = recovered.filter(({ event }) => event.type === "replied").length;
    assert.equal(provider.requests.length, expected.calls - finished, point);
    assert.deepEqual(outcome(await answer(moot.fetch(`/api/meetings/${id}`))), expected, point);
  }
  assert.ok(new Set(stoppedAt).size > Math.min(KILLS / 3, 15), "the kills fell at too few places");
  const found = (search) => moot.json(["list", "--search", search]);
  const [meetings, reviews] = [await found('"restore once"'), await found('"hundred times"')];
  assert.equal(meetings.length + reviews.length, KILLS + KINDS.length);
});
