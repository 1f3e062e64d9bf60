// From a review with proofs to its fix, through the command line.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { workFolder } from "../../src/host/folders.ts";
import { runningServer } from "../../src/host/server_file.ts";
import { reply } from "../support/fake_provider/mod.ts";
import { IMPLEMENTING, implementing, writesPrices } from "../support/implementing.ts";
import { scratchMoot, testWith, until } from "../support/moot.ts";
import { PRICES, RIGHT, snapshot, WRONG } from "../support/project.ts";
import { hasTool } from "../support/tools.ts";

const PROOF = "proofs/total.js";
const at = { file: PRICES, line: 1, quote: WRONG.trim(), severity: "high" };
const REAL = {
  ...at,
  title: "The total subtracts",
  why: "Three at four come to -1.",
  fix: "Multiply.",
  proof: {
    files: [{
      path: PROOF,
      content: 'require("assert").equal(require("@shop/prices").total(3, 4), 12);\n',
    }],
    command: `node ${PROOF}`,
  },
};
const BLUFF = { ...at, title: "The total leaks memory", proof: { files: [], command: "exit 1" } };

/** The first member raises the findings in a review's first search, and the second is unsure. */
async function reviewing(findings, command = () => writesPrices(RIGHT), options = {}) {
  let searched = false;
  const script = ({ step, seat, text }) => {
    const ids = text.match(/^Rule on: (.+)$/m)?.[1].split(", ");
    if (ids) {
      return reply("So.", { rulings: ids.map((finding) => ({ finding, ruling: "unsure" })) });
    }
    if (step !== "opening" || seat !== "A" || searched) return undefined;
    searched = true;
    return reply("I read it all.", { findings, unexamined: [] });
  };
  const council = await implementing(command, { script, ...options });
  const { repo, run } = council;
  repo.commit({ [PRICES]: RIGHT });
  repo.write({ [PRICES]: WRONG });
  const members = `${options.drafter ?? "api"},voter`;
  const review = (...flags) => run("review", repo.path, "--members", members, ...flags);
  return { ...council, review, read: (path) => readFileSync(join(repo.path, path), "utf8") };
}

const statuses = (findings) => findings.map(({ id, status }) => `${id} ${status}`);
const exits = ({ checks }) => checks.map(({ command, exitCode }) => [command, exitCode]);

for (const drafter of ["api", "codex", "claude"]) {
  const needs = { ...IMPLEMENTING, [drafter]: drafter === "api" || hasTool(drafter) };
  testWith(
    needs,
    `${drafter}: a proof reproduces a fault in uncommitted work, and its fix is applied`,
    async () => {
      const fixes = () => `sed -i 's/price - count/price * count/' ${PRICES}`;
      await using council = await reviewing([REAL, BLUFF], fixes, { drafter });
      const { repo, run, read } = council;
      const tail = "\n// One\n// Two\n";
      repo.write({ [PRICES]: WRONG + tail, "staged.txt": "Staged\n", "notes.txt": "Mine\n" });
      repo.git("add", "staged.txt");
      const before = snapshot(repo.path);
      const review = await council.review();
      assert.equal(review.exit, 2, review.said);
      assert.deepEqual(statuses(review.findings), ["f1 reproduced", "f2 unconfirmed"]);
      const proofs = review.findings.map(({ proof }) => [proof.exitCode, proof.baseExitCode]);
      assert.deepEqual(proofs, [[1, 0], [1, 1]]);
      assert.match(council.provider.requests.at(-1).text, /-1 == 12/);

      const fix = await run("fix", review.id, "F1", "--check", "cat notes.txt staged.txt");
      assert.equal(fix.exit, 0, fix.said);
      assert.deepEqual(exits(fix), [[REAL.proof.command, 0], ["cat notes.txt staged.txt", 0]]);
      assert.deepEqual(statuses(fix.fix.findings), ["f1 fixed"]);
      assert.deepEqual(snapshot(repo.path), before);

      repo.write({ [PRICES]: `${WRONG}${tail}// Written since\n` });
      const head = repo.git("rev-parse", "HEAD");
      const status = repo.git("status", "--porcelain");
      const applied = await run("apply", fix.id);
      assert.equal(applied.uncommitted, true, applied.said);
      assert.equal(read(PRICES), `${RIGHT}${tail}// Written since\n`);
      assert.deepEqual([repo.git("rev-parse", "HEAD"), repo.git("status", "--porcelain")], [
        head,
        status,
      ]);
      assert.ok(!existsSync(join(repo.path, PROOF)));

      const again = await run("reconvene", review.id, "Look again.");
      assert.equal(again.exit, 0, again.said);
      assert.deepEqual([again.findings, statuses(again.setAside)], [[], ["f1 fixed", "f2 fixed"]]);
      if (drafter !== "api") return;
      for (const { id } of [review, fix]) {
        const record = join(council.moot.root, `${id}.jsonl`);
        Deno.writeTextFileSync(
          record,
          await (await council.moot.fetch(`/api/meetings/${id}/export?format=record`)).text(),
        );
        const verified = await run("verify", record);
        assert.equal(verified.exit, 0, verified.said);
      }
    },
  );
}

testWith(
  IMPLEMENTING,
  "an implementer cannot weaken a proof, and Apply spares later edits",
  async () => {
    let work = `mkdir -p proofs; echo >${PROOF}; ${writesPrices("exports.total = () => 0;")}`;
    await using council = await reviewing([REAL], () => work);
    const { repo, run, read } = council;
    const review = await council.review();
    const weak = await run("fix", review.id, "--revisions", "0");
    assert.equal(weak.exit, 3, weak.said);
    assert.deepEqual(statuses(weak.fix.findings), ["f1 not-fixed"]);
    const rechecked = await run("recheck", weak.id, "--check", "true");
    assert.deepEqual(exits(rechecked), [[REAL.proof.command, 1], ["true", 0]]);
    assert.match((await run("fix", review.id, "f9")).said, /no finding f9\. Choose from f1/);
    assert.match((await run("fix", weak.id)).said, /Only a real review/);

    work = writesPrices(RIGHT);
    const fix = await run("fix", review.id);
    repo.write({ [PRICES]: "// Rewritten since\n" });
    assert.match((await run("apply", fix.id)).said, /Nothing was applied: since the review/);
    assert.equal(read(PRICES), "// Rewritten since\n");
  },
);

testWith(IMPLEMENTING, "the fix of work that has been committed since is merged", async () => {
  await using council = await reviewing([REAL]);
  const { repo, run } = council;
  const review = await council.review();
  repo.commit({});
  const fix = await run("fix", review.id);
  assert.equal((await run("apply", fix.id)).uncommitted, false, fix.said);
  assert.deepEqual([council.read(PRICES), repo.git("status", "--porcelain")], [RIGHT, ""]);
  assert.equal(repo.git("log", "-1", "--format=%s"), `Merge moot/${fix.id}: Fix f1: ${REAL.title}`);
});

testWith(IMPLEMENTING, "a review that implements does not fail on what it has fixed", async () => {
  await using council = await reviewing([REAL, BLUFF]);
  council.repo.commit({});
  const review = await council.review("--base", "HEAD~1", "--level", "workspace-write");
  assert.deepEqual([review.findings, statuses(review.setAside)], [[], ["f1 fixed", "f2 fixed"]]);
  assert.equal(review.exit, 0, review.said);
});

testWith(IMPLEMENTING, "with no shell no proof runs, and the result says so", async () => {
  await using council = await reviewing([REAL]);
  const { findings: [{ status, proof }] } = await council.review("--no-shell");
  assert.deepEqual([status, proof.exitCode], ["unconfirmed", null]);
  assert.match(proof.notRun, /shell is off/);
});

testWith(IMPLEMENTING, "a read-only review runs its checks first, and fails by them", async () => {
  await using council = await reviewing([]);
  const failed = await council.review("--check", "shop-test");
  assert.deepEqual([failed.exit, exits(failed)], [3, [["shop-test", 1]]], failed.said);
  for (const { text } of council.provider.requests) assert.match(text, /3 x 4 = -1/);
  const flood = "head -c 120000000 /dev/zero | tr '\\0' x; sleep 600";
  const unfinished = await council.run("recheck", failed.id, "--check", flood);
  assert.deepEqual([unfinished.exit, exits(unfinished)], [4, [[flood, null]]]);
  const passed = await council.run("recheck", failed.id, "--check", "true");
  assert.equal(passed.exit, 0, passed.said);
  assert.match(passed.said, /1 of 1 check passed on the reviewed code/);
});

testWith(IMPLEMENTING, "a proof that a crash or a stop cuts short is run again", async () => {
  const command = `touch began; until test -e node_modules/go; do sleep 0.1; done; ` +
    REAL.proof.command;
  const slow = { ...REAL, proof: { ...REAL.proof, command } };
  await using council = await reviewing([slow], undefined, { makeMoot: scratchMoot });
  const { moot, repo, run } = council;
  const { id } = await council.review("--no-wait");
  const work = join(workFolder(moot.dataDir), id);
  const seen = new Set();
  async function bothBegun() {
    const begun = () => {
      const folder = join(work, "copies");
      return (existsSync(folder) ? readdirSync(folder) : []).map((name) => join(folder, name))
        .filter((copy) => !seen.has(copy) && existsSync(join(copy, "began")));
    };
    await until(() => begun().length === 2);
    const copies = begun();
    for (const copy of copies) seen.add(copy);
    return copies;
  }
  await bothBegun();
  await run("stop", id);
  await until(() => !existsSync(work));
  repo.write({ [PRICES]: RIGHT });
  await run("resume", id, "--no-wait");
  await bothBegun();
  Deno.kill((await moot.server()).pid, "SIGKILL");
  await until(() => !runningServer(moot.dataDir));
  await moot.start();
  await run("resume", id, "--no-wait");
  // Later runs of the proof take their dependencies from the owner's folder.
  for (const folder of [repo.path, ...await bothBegun()]) {
    Deno.writeTextFileSync(join(folder, "node_modules/go"), "");
  }
  assert.deepEqual(statuses((await run("watch", id)).findings), ["f1 reproduced"]);
  await until(() => !existsSync(work));
});
