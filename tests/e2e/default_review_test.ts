// Reviews with default settings, on machines and with members that let them down.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { reply } from "../support/fake_provider/mod.ts";
import { numberedFiles, searchersOf } from "../support/large_change.ts";
import { scratchMoot, systemPath, testWith } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";
import { SANDBOX, scratchSite } from "../workspace/support.ts";
import { BUG, finding, reporting, reviewing } from "../workspace/reviewing.ts";

const FAULT = finding("The discount is taken a hundred times", "high", 4, BUG);

Deno.test("a finding in a search that was cut off outlasts a clean second try", async () => {
  let tries = 0;
  await using council = await reviewing(({ step, seat }) => {
    if (step !== "opening" || seat !== "A" || tries++) return;
    const text =
      reply("One fault.", { findings: [{ ...FAULT, why: "Cents CUT" }] }).split("CUT")[0];
    return { text, finishReason: "length" };
  }, { floor: null });
  const { exit, findings, id, said } = await council.run("review");
  assert.equal(exit, 2, said);
  assert.deepEqual(
    findings.map(({ title, status, evidence }) => [title, status, evidence]),
    [[FAULT.title, "confirmed", "verified"]],
  );
  const record = join(council.moot.home, "record.json");
  await council.moot.run(["export", id, "--format", "record", "--output", record]);
  assert.equal((await council.moot.run(["verify", record])).code, 0);
});

Deno.test("with no sandbox no proof runs, and the result says so", async () => {
  await using site = await scratchSite();
  const PATH = join(site.path, "bin");
  mkdirSync(PATH);
  for (const name of readdirSync(systemPath()).filter((name) => name !== "bwrap")) {
    symlinkSync(join(systemPath(), name), join(PATH, name));
  }
  const proof = { files: [], command: `touch ${PATH}/ran; exit 1` };
  const options = { makeMoot: scratchMoot, floor: null, env: { PATH } };
  await using council = await reviewing(reporting([{ ...FAULT, proof }]), options);
  const { exit, findings: [{ status, proof: result }], id } = await council.run("review");
  assert.deepEqual([exit, status, result.exitCode], [2, "confirmed", null]);
  assert.ok(!readdirSync(PATH).includes("ran"));
  assert.match((await council.moot.run(["show", id])).stdout, /was not run\. The sandbox needs/);
});

testWith(
  SANDBOX,
  "the terminal shows both ends of a proof's output, and the doubt about it",
  async () => {
    const output = `echo Expected 12; echo "    at run (a.js:1:2)"; seq 40`;
    const proof = { files: [], command: `${output}; ! grep -q 100 src/cart.js` };
    await using council = await reviewing(reporting([{ ...FAULT, proof }]), { floor: null });
    const { stdout } = await council.moot.run(["review"], { cwd: council.repo.path });
    assert.match(stdout, /\(high, reproduced, blocking\)/);
    assert.match(stdout, /without it. It passes on the base even if/);
    assert.match(stdout, /^> Expected 12\n> 1\n.*^> …\n.*^> 40$/ms);
    assert.ok(council.provider.requests.at(-1).text.includes("may only search their text"));
  },
);

Deno.test("a cost limit stops a review between parts, and resuming pays for none again", async () => {
  await using council = await reviewing(undefined, { floor: null });
  const { moot, provider, repo, run } = council;
  for (const name of ["Ada", "Bo"]) await moot.run(["connections", "remove", name, "--yes"]);
  await seatMembers(moot, provider, {
    count: 2,
    price: { input: 10, cachedInput: 10, cacheWrite: 10, output: 1 },
  });
  repo.write(numberedFiles(40, 200));
  const stopped = await run("review", "--cost-limit", "1");
  assert.equal(stopped.exit, 4, stopped.said);
  assert.ok(provider.requests.length > 0 && stopped.usage.cost <= 1, stopped.said);
  const resumed = await run("resume", stopped.id, "--cost-limit", "100");
  assert.equal(resumed.exit, 0, resumed.said);
  assert.equal(searchersOf(provider.requests).size, 8000);
  const asked = provider.requests.map(({ text }) => text);
  assert.equal(new Set(asked).size, asked.length);
});
