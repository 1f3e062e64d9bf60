import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { runProcess } from "../../src/host/process.ts";
import { argument, startFakeProvider } from "../support/fake_provider/mod.ts";
import { scratchMoot, until } from "../support/moot.ts";
import { PROVIDER_PORT, readBack } from "./support.ts";

/** A later release may add fields, and may change or lose none. */
function assertHolds(now, then, path) {
  if (typeof then !== "object" || then === null) return assert.equal(now, then, path);
  if (Array.isArray(then)) assert.equal(now.length, then.length, path);
  for (const key of Object.keys(then)) assertHolds(now[key], then[key], `${path}.${key}`);
}

const archives = globSync(`${import.meta.dirname}/*.tar.gz`);
assert.ok(archives.length);

for (const archive of archives) {
  const version = /([\d.]+)\.tar\.gz$/.exec(archive)[1];
  Deno.test(`a data folder of release ${version} opens whole, and goes on working`, async () => {
    await using provider = startFakeProvider(argument, { port: PROVIDER_PORT });
    await using moot = await scratchMoot();
    await runProcess({ command: "tar", args: ["-xzf", archive, "-C", moot.root], env: moot.env });
    const then = JSON.parse(await Deno.readTextFile(archive.replace(".tar.gz", ".json")));
    assertHolds(await readBack(moot), then, version);

    await until(async () =>
      (await moot.json(["list", "--search", "café"]))[0]?.title === "Bookings"
    );
    const halted = then.sittings.find(({ status }) => status === "limited");
    const { verdict } = await moot.json(["resume", halted.id, "--call-limit", "50"]);
    assert.deepEqual([verdict.code, provider.requests[0].headers.authorization], [
      "approved",
      "Bearer test-key",
    ]);
  });
}
