import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assertContained, runCanaries } from "../../src/workspace/canaries.ts";
import { testWith } from "../support/moot.ts";
import { SANDBOX, scratchSite } from "./support.ts";

const outcomes = (report) => report.canaries.map(({ outcome }) => outcome);
const seats = [{ type: "openai", tools: "moot" }, { type: "hermes", tools: "none" }];
const plan = ({ dataDir }, more) => ({
  dataDir,
  seats,
  level: "read-only",
  network: false,
  shell: true,
  checks: [],
  ...more,
});

/** Puts a stand-in for bubblewrap first on the PATH. */
function withBubblewrap(site, script) {
  const before = Deno.env.get("PATH");
  writeFileSync(join(site.path, "bwrap"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  Deno.env.set("PATH", `${site.path}:${before}`);
  return { [Symbol.dispose]: () => Deno.env.set("PATH", before) };
}

testWith(SANDBOX, "Moot's sandbox passes its canaries, which leave nothing behind", async () => {
  await using site = await scratchSite();
  const request = { dataDir: site.dataDir, launcher: "moot", network: false };
  const reading = await runCanaries({ ...request, level: "read-only" });
  const writing = await runCanaries({ ...request, level: "workspace-write" });
  assert.deepEqual(outcomes(reading), Array(6).fill("blocked"));
  assert.deepEqual(outcomes(writing), Array(5).fill("blocked"));
  assert.deepEqual([readdirSync(site.dataDir), readdirSync(`${site.dataDir}-work`)], [
    ["meetings"],
    [],
  ]);
});

testWith(SANDBOX, "a sandbox that confines nothing takes the level off offer", async () => {
  await using site = await scratchSite();
  using _ = withBubblewrap(site, 'while [ "$1" != -- ]; do shift; done; shift; exec "$@"');
  const report = await runCanaries({
    ...site,
    launcher: "moot",
    level: "read-only",
    network: false,
  });
  assert.deepEqual(outcomes(report), Array(6).fill("escaped"));
  await assert.rejects(
    assertContained(plan(site)),
    /read-only is not on offer.*let a command write/,
  );
  assert.equal(await assertContained(plan(site, { shell: false })), null);
});

testWith(
  SANDBOX,
  "without a sandbox members may still read, but no check or drafter runs",
  async () => {
    await using site = await scratchSite();
    using _ = withBubblewrap(
      site,
      "echo 'bwrap: No permissions to create new namespace' >&2; exit 1",
    );
    assert.match(await assertContained(plan(site)), /could not start.*user namespaces/);
    for (const more of [{}, { shell: false, checks: ["true"] }]) {
      await assert.rejects(
        assertContained(plan(site, { level: "workspace-write", ...more })),
        /not on offer/,
      );
    }
  },
);
