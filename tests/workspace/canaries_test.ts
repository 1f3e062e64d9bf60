import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { runCanaries } from "../../src/workspace/canaries.ts";
import { testWith } from "../support/moot.ts";
import { SANDBOX, scratchSite } from "./support.ts";

const outcomes = (report) => report.canaries.map(({ outcome }) => outcome);

testWith(SANDBOX, "Moot's sandbox passes its canaries, which leave nothing behind", async () => {
  await using site = await scratchSite();
  const request = { dataDir: site.dataDir, launcher: "moot", network: false };
  const reading = await runCanaries({ ...request, level: "read-only" });
  const writing = await runCanaries({ ...request, level: "workspace-write" });
  assert.deepEqual(outcomes(reading), Array(7).fill("blocked"));
  assert.deepEqual(outcomes(writing), Array(6).fill("blocked"));
  assert.deepEqual([readdirSync(site.dataDir), readdirSync(`${site.dataDir}-work`)], [
    ["meetings"],
    [],
  ]);
});
