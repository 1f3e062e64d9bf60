import assert from "node:assert/strict";
import { FOLDER_IN_USE } from "../../src/cli/local_server.ts";
import { scratchMoot } from "../support/moot.ts";

Deno.test("a server that finds another still starting says so by its exit status", async () => {
  await using moot = await scratchMoot();
  await Deno.mkdir(moot.dataDir, { recursive: true });
  using lock = await Deno.open(`${moot.dataDir}/lock`, { create: true, write: true });
  await lock.lock(true);
  const { code, stdout } = await moot.run(["serve", "--background", "--json"]);
  assert.deepEqual([code, JSON.parse(stdout).code], [FOLDER_IN_USE, "conflict"]);
});
