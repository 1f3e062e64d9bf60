import assert from "node:assert/strict";
import { agreeable, reply } from "../../support/fake_provider/mod.ts";
import { watchLog } from "../../support/history.ts";
import { until } from "../../support/moot.ts";
import { openCourt } from "../jury/support.ts";
import { expertAda, numberOf, writeQuestions } from "./support.ts";

const START = ["--yes", "--no-debate", "--no-wait", "--parallel", "2"];

Deno.test("pausing keeps the replies under way, and stopping counts no cut-off call as wrong", async () => {
  await using court = await openCourt();
  const { requests } = court.provider;
  const release = Promise.withResolvers();
  court.script = (request) => release.promise.then(() => expertAda(request));
  const { id } = await court.run("eval", writeQuestions(court, 6), ...START);
  await until(() => requests.length === 6);
  await court.api(`/meetings/${id}/pause`, {});
  release.resolve();
  await watchLog(court.moot, id);
  const paused = await court.api(`/meetings/${id}`);
  assert.deepEqual([paused.status, paused.graded, requests.length], ["paused", 2, 6]);

  court.script = (request) => request.seat === "A" ? { hang: true } : expertAda(request);
  await court.run("resume", id, "--no-wait");
  await until(() => requests.length === 12);
  await court.api(`/meetings/${id}/stop`, {});
  const stopped = await court.api(`/meetings/${id}`);
  assert.deepEqual([stopped.status, stopped.graded, stopped.exit], ["cancelled", 2, 4]);

  court.script = expertAda;
  const { members, graded } = await court.run("resume", id);
  assert.deepEqual([graded, members.map(({ accuracy }) => accuracy)], [6, [1, 0.5, 0.5]]);
});

Deno.test("a provider's request to wait holds new questions back, and costs no answer", async () => {
  await using court = await openCourt();
  const { requests } = court.provider;
  const isHeld = (request) => request.seat === "A" && numberOf(request) === 0;
  const retried = Promise.withResolvers();
  let askedBeforeRetry;
  court.script = (request) => {
    if (isHeld(request) && requests.filter(isHeld).length === 1) {
      return { status: 429, headers: { "retry-after": "1" } };
    }
    if (isHeld(request)) {
      askedBeforeRetry = Math.max(...requests.map(numberOf));
      retried.resolve();
    }
    return expertAda(request);
  };
  const { id } = await court.run("eval", writeQuestions(court, 12), ...START);
  await retried.promise;
  await watchLog(court.moot, id);
  const { members, calls } = await court.api(`/meetings/${id}`);
  assert.deepEqual([members[0].accuracy, calls], [1, 37]);
  assert.ok(askedBeforeRetry <= 2, `Question ${askedBeforeRetry} began during the wait.`);
});

Deno.test("a meeting that reached no provider is held again on resuming", async () => {
  await using court = await openCourt();
  court.script = (request) => request.step === "juror" ? expertAda(request) : { status: 400 };
  const first = await court.run("eval", writeQuestions(court, 1), "--yes", "--meeting");
  assert.equal(first.meeting.accuracy, 0);
  court.script = (request) =>
    request.step === "draft" ? reply("Answer: Elm", {}) : agreeable(request);
  assert.equal((await court.run("resume", first.id)).meeting.accuracy, 1);
});
