// Meetings of Claude members whose calls take minutes, on a clock that is moved instead of awaited.
import { cacheBills } from "./fake_provider/cache_bill.ts";
import { startFakeProvider } from "./fake_provider/mod.ts";
import { inProcessMoot, until } from "./moot.ts";
import { seatMembers } from "./seats.ts";

/** Convenes a meeting, and gives its result once it has closed or halted. */
export async function holdMeeting(moot, body) {
  const response = await moot.fetch("/api/meetings", { body });
  const started = await response.json();
  if (!response.ok) throw new Error(JSON.stringify(started));
  return { ...await resultOnceOver(moot, started.id), estimate: started.estimate };
}

export const resultOnceOver = (moot, id) =>
  until(async () => {
    const result = await (await moot.fetch(`/api/meetings/${id}/export?format=json`)).json();
    return !["queued", "running"].includes(result.status) && result;
  }, "the meeting to end");

/** Use with `await using`. Only the wall clock moves, which is the one that a provider's cache goes by. */
export async function pacedCouncil(script, seconds, connection = {}) {
  const stack = new AsyncDisposableStack();
  const realNow = Date.now;
  let aheadMs = 0;
  Date.now = () => realNow() + aheadMs;
  stack.defer(() => Date.now = realNow);
  let batch = { arrived: 0, all: Promise.withResolvers() };
  let id;

  /** Calls that were made together take their time together. */
  async function takeTime() {
    id ??= (await (await moot.fetch("/api/meetings")).json()).meetings[0].id;
    const log = await (await moot.fetch(`/api/meetings/${id}/export?format=record`)).text();
    const called = JSON.parse(log.split("\n").findLast((line) => line.includes('"type":"called"')));
    const { all } = batch;
    if (++batch.arrived === called.event.seats.length) {
      batch = { arrived: 0, all: Promise.withResolvers() };
      aheadMs += seconds * 1000;
      all.resolve();
    }
    await all.promise;
  }

  const provider = stack.use(startFakeProvider(async (request) => {
    request.at = Date.now();
    await takeTime();
    return script(request);
  }));
  const moot = stack.use(await inProcessMoot({ floor: null }));
  const options = { type: "anthropic", contextTokens: 200_000, ...connection };
  const members = (await seatMembers(moot, provider, options)).map((name) => ({
    connection: name,
  }));
  return {
    moot,
    provider,
    async hold(request) {
      id = undefined;
      const first = provider.requests.length;
      const result = await holdMeeting(moot, { members, ...request });
      const requests = provider.requests.slice(first);
      return { result, requests, bills: cacheBills(requests) };
    },
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}
