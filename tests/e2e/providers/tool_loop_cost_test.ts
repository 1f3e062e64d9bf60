import assert from "node:assert/strict";
import { runningServer } from "../../../src/host/server_file.ts";
import { verifyRecord } from "../../../src/reports/verify.ts";
import { argument, startFakeProvider } from "../../support/fake_provider/mod.ts";
import { answer, watchLog } from "../../support/history.ts";
import { inProcessMoot, scratchMoot, until } from "../../support/moot.ts";

const price = { input: 0, cachedInput: 0, cacheWrite: 0, output: 100 };
/** Ten cents, which is also the most that a request can cost. */
const usage = { input: 1000, output: 1000 };
const READ = { toolCalls: [{ name: "read_file", input: { path: "a.txt" } }], usage };

async function convene(moot, provider, settings) {
  await Deno.writeTextFile(`${moot.cwd}/a.txt`, "Twelve places.");
  for (const name of ["a", "b"]) {
    const address = { type: "openai", baseUrl: provider.baseUrl("openai"), key: "sk-test-key" };
    const body = { ...address, name, model: name, price, contextTokens: 100_000 };
    await answer(moot.fetch("/api/connections", { body }));
  }
  const body = {
    brief: "How many places?",
    workspace: { path: moot.cwd },
    settings: { maxOutput: 1000, ...settings },
  };
  return (await answer(moot.fetch("/api/meetings", { body }))).id;
}

const result = (moot, id) => answer(moot.fetch(`/api/meetings/${id}`));
const resume = (moot, id, changes) =>
  answer(moot.fetch(`/api/meetings/${id}/resume`, { body: { changes } }));

Deno.test("a kill in a tool loop loses no money, and a resume counts none twice", async () => {
  let hangs = true;
  await using provider = startFakeProvider((request) => {
    if (request.step === "opening" && request.toolResults.length < 2) return READ;
    return hangs ? { hang: true } : { text: argument(request), usage };
  });
  await using moot = await scratchMoot();
  const { pid } = await moot.start();
  const id = await convene(moot, provider, { costLimit: 0.75 });
  await until(() => provider.requests.length === 6, "both members' third request");
  Deno.kill(pid, "SIGKILL");
  await until(() => !runningServer(moot.dataDir), "the server to die");

  assert.match((await moot.run(["show", id])).stdout, /2 calls · .* · at least \$0\.40/);
  assert.equal((await result(moot, id)).usage.cost, 0.4);
  // The two requests that were in flight count toward the limit, so two more do not fit.
  hangs = false;
  await resume(moot, id, {});
  assert.match((await watchLog(moot, id)).at(-1).event.reason, /up to \$0\.60 of \$0\.75/);
  assert.equal(provider.requests.length, 6);

  await resume(moot, id, { costLimit: 50 });
  await watchLog(moot, id);
  const finished = await result(moot, id);
  const answered = provider.requests.length - 2;
  assert.equal(finished.status, "complete");
  assert.deepEqual([finished.usage.cost, finished.usage.output], [answered / 10, answered * 1000]);
  const record = await moot.run(["export", id, "--format", "record"]);
  assert.equal(verifyRecord(record.stdout).digest, finished.digest);
});

Deno.test("a loop's request that reports no usage is counted at its worst, once", async () => {
  await using provider = startFakeProvider(({ toolResults }) =>
    toolResults.length === 1 ? { ...READ, usage: null } : READ
  );
  await using moot = await inProcessMoot();
  const id = await convene(moot, provider, { costLimit: 0.65 });
  assert.equal((await watchLog(moot, id)).at(-1).event.status, "limited");
  await resume(moot, id, {});
  assert.match((await watchLog(moot, id)).at(-1).event.reason, /up to \$0\.60 of \$0\.65/);
  assert.equal(provider.requests.length, 6);
  assert.match((await moot.run(["show", id])).stdout, /\$0\.40 and 2 calls of unknown cost/);
});
