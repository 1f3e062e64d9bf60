import assert from "node:assert/strict";
import { join } from "node:path";
import { chainHash } from "../../src/store/chain.ts";
import { scratchMoot } from "../support/moot.ts";

function rehashed(lines) {
  let hash = "";
  const log = lines.slice(0, -1).map((line) => JSON.parse(line)).map(({ at, event }, index) => (
    { seq: index + 1, at, hash: hash = chainHash(hash, index + 1, at, event), event }
  ));
  return [...log, { seal: { format: 1, events: log.length, hash, digest: hash } }].map((line) =>
    JSON.stringify(line)
  );
}

Deno.test("verify replays a record with no server, and names the event that was tampered with", async () => {
  await using moot = await scratchMoot();
  const { id, digest } = await moot.json(["demo"]);
  await moot.run(["export", id, "--output", "demo.jsonl"]);
  for (const format of ["markdown", "html", "json"]) {
    assert.ok((await moot.run(["export", id, "--format", format])).stdout.includes(digest));
  }
  await moot.run(["server", "stop"]);
  const lines = (await Deno.readTextFile(join(moot.cwd, "demo.jsonl"))).trim().split("\n");
  const verify = (lines, ...flags) =>
    moot.run(["verify", "-", ...flags], { stdin: lines.join("\n") });

  const intact = await moot.json(["verify", "demo.jsonl", "--digest", digest]);
  assert.deepEqual([intact.verdict, intact.digest, intact.quotes], ["Approved", digest, {
    verified: 10,
    rejected: 1,
  }]);
  assert.equal((await verify(["\ufeff" + lines.join("\r\n"), ""])).code, 0);
  const utf16 = Buffer.from(`\ufeff${lines.join("\r\n")}`, "utf16le");
  assert.equal((await moot.run(["verify", "-"], { stdin: utf16 })).code, 0);

  const lastBallot = lines.findLastIndex((line) => line.includes('"vote":"approve"'));
  const flipped = lines.with(
    lastBallot,
    lines[lastBallot].replace('"vote":"approve"', '"vote":"object"'),
  );
  const reworded = rehashed(lines.map((line) => line.replace("five-second", "ten-second")));
  for (
    const [tampered, message, ...flags] of [
      [flipped, `at event ${lastBallot + 1}: it does not match its hash`],
      [lines.toSpliced(4, 1), "at event 5: event 6 stands in its place"],
      [lines.toSpliced(3, 2, lines[4], lines[3]), "at event 4"],
      [lines.slice(0, 10), "after event 10: its seal is missing"],
      [[...lines.slice(0, 10), lines.at(-1)], "after event 10: its seal"],
      [[...lines.slice(0, 10), lines[10].slice(0, 50)], "at event 11"],
      [rehashed(flipped), `at event ${lines.length - 1}: the rules give another verdict`],
      [reworded, "against --digest", "--digest", digest],
      [["# Notes"], "not a Moot record"],
    ]
  ) {
    const { code, stdout, stderr } = await verify(tampered, ...flags);
    assert.deepEqual([code, stdout], [1, ""]);
    assert.ok(stderr.includes(message), stderr);
  }
  assert.equal((await moot.json(["server", "status"])).running, false);
});
