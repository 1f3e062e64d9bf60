import assert from "node:assert/strict";
import { replayRecord } from "../../src/reports/verify.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { scratchMoot, until } from "../support/moot.ts";
import { ask, connect } from "./providers/support.ts";

const SUSPENDED_MS = 5500;

Deno.test("time for which the server was suspended is left off its record", {
  ignore: Deno.build.os === "windows",
}, async () => {
  await using moot = await scratchMoot();
  const { pid } = await moot.start();
  const suspended = Promise.withResolvers();
  await using provider = startFakeProvider(({ step }) => {
    if (step !== "draft") return;
    Deno.kill(pid, "SIGSTOP");
    suspended.resolve(performance.now());
  });
  for (const name of ["a", "b"]) {
    await connect(moot, name, { kind: "openai", baseUrl: provider.baseUrl("openai") });
  }
  const meeting = ask(moot, ["a", "b"]);
  try {
    const since = await Promise.race([suspended.promise, meeting.then(() => -Infinity)]);
    await until(() => performance.now() - since > SUSPENDED_MS, "the time to pass");
  } finally {
    Deno.kill(pid, "SIGCONT");
  }
  const { id, verdict, failedTurns } = await meeting;
  assert.deepEqual([verdict.code, failedTurns], ["approved", []]);
  const { stdout } = await moot.run(["export", id, "--format", "record"]);
  const { activeMs, createdAt, updatedAt } = replayRecord(stdout);
  assert.ok(updatedAt - createdAt - activeMs > SUSPENDED_MS / 2);
});
