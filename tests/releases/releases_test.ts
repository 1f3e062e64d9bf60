import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { reportOf } from "../../src/reports/reports.ts";
import { resultOf } from "../../src/reports/results.ts";
import { replayRecord } from "../../src/reports/verify.ts";
import { argument, startFakeProvider } from "../support/fake_provider/mod.ts";
import { scratchMoot, until } from "../support/moot.ts";
import { assertSameFacts } from "./facts.ts";
import { keptRecords } from "./records.ts";
import { keptFile, PROVIDER_PORT, readBack, unpack } from "./support.ts";

const archives = globSync(`${import.meta.dirname}/*.tar.gz`);
assert.ok(archives.length);

for (const archive of archives) {
  const version = /([\d.]+)\.tar\.gz$/.exec(archive)[1];
  Deno.test(`a data folder of release ${version} opens whole, and goes on working`, async () => {
    await using provider = startFakeProvider(argument, { port: PROVIDER_PORT });
    await using moot = await scratchMoot();
    await unpack(version, moot);
    const then = JSON.parse(await Deno.readTextFile(keptFile(version, "json")));
    assertSameFacts(await readBack(moot), then, version);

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

  const records = Object.entries(keptRecords(version));
  for (const [name, { record, exit, result }] of records) {
    Deno.test(`a record of release ${version} verifies, with the same facts: ${name}`, () => {
      const state = replayRecord(record, result.digest);
      const now = { exit: reportOf(state).exit, ...resultOf(state, result) };
      assertSameFacts(now, { exit, ...result }, name);
    });
  }

  Deno.test(`moot verify accepts a record of release ${version}, with its digest alone`, async () => {
    await using moot = await scratchMoot();
    const [, { record, result }] = records[0];
    const verify = (digest) =>
      moot.run(["verify", "-", "--digest", digest, "--json"], { stdin: record });
    const { code, stdout } = await verify(result.digest);
    assert.equal(code, 0, stdout);
    const { id, status, digest } = result;
    assertSameFacts(JSON.parse(stdout), { id, status, digest, digestMatched: true }, version);
    assert.equal((await verify("0".repeat(64))).code, 1);
  });
}
