import assert from "node:assert/strict";
import { until } from "../../support/moot.ts";
import { openCourt } from "./support.ts";

Deno.test("a paused jury keeps the answers under way, and resumes without asking again", async () => {
  await using court = await openCourt();
  const held = Promise.withResolvers();
  court.script = () => held.promise;
  const { id } = await court.api("/juries", { question: "SQLite or Postgres?" });
  await until(() => court.provider.requests.length === 3, "the jurors' calls");
  await court.run("pause", id, "--no-wait").finally(held.resolve);
  const paused = await court.run("watch", id);
  assert.deepEqual([paused.status, paused.calls], ["paused", 3]);
  const { exit, split, calls } = await court.run("resume", id);
  assert.deepEqual([exit, split, calls], [0, "3-0", 4]);
});
