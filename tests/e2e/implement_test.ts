import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runningServer } from "../../src/host/server_file.ts";
import { IMPLEMENTING, implementing, writesPrices } from "../support/implementing.ts";
import { scratchMoot, testWith, until } from "../support/moot.ts";
import { PRICES, RIGHT, snapshot, WRONG } from "../support/project.ts";
import { scratchFolder, writeFiles } from "../support/repo.ts";
import { hasTool } from "../support/tools.ts";

const CHECK = ["--check", "shop-test"];
const test = (name, fn) => testWith(IMPLEMENTING, name, fn);
const prices = ({ repo }) => readFileSync(join(repo.path, PRICES), "utf8");
const draftFile = ({ moot }, id, path) =>
  join(`${moot.dataDir}-work`, id, `moot-${id}-draft`, path);

/** A `sleep` whose length no other test's has, and whether it is running. */
function sleeper() {
  const command = `sleep 600.${Math.floor(Math.random() * 1e9)}`;
  const lines = () => execFileSync("ps", ["-A", "-o", "args="], { encoding: "utf8" }).split("\n");
  return {
    command,
    started: () => until(() => lines().includes(command), command),
    traces: () => lines().filter((line) => line.includes(command)),
  };
}

for (const drafter of ["api", "codex", "claude"]) {
  const needs = { ...IMPLEMENTING, [drafter]: drafter === "api" || hasTool(drafter) };

  testWith(
    needs,
    `${drafter}: failing check, revision, passing check, approval, Apply`,
    async () => {
      const change = ({ candidate }) =>
        `${writesPrices(candidate === 1 ? WRONG : RIGHT)}; node_modules/.bin/shop-test; cat .env`;
      await using council = await implementing(change, { drafter });
      const { git, commit, path } = council.repo;
      git("config", "--remove-section", "user");
      const before = snapshot(path);
      const meeting = await council.ask(...CHECK);
      assert.equal(meeting.exit, 0, meeting.said);
      assert.deepEqual([meeting.candidateVersion, meeting.checks[0].exitCode], [2, 0]);
      assert.deepEqual(snapshot(path), before);

      const { requests } = council.provider;
      const ownRuns = requests.filter(({ step }) => step === "draft").map((r) => r.toolResults);
      assert.match(JSON.stringify(ownRuns), /3 x 4 = -1.*3 x 4 = 12/);
      const ballots = requests.filter(({ step }) => step === "ballot");
      assert.match(ballots[0].text, /3 x 4 = -1/);
      assert(ballots[1].text.includes(`+${RIGHT}`));
      assert.doesNotMatch(JSON.stringify(requests), /owners-secret/);

      const branch = `moot/${meeting.id}`;
      const recorded = git("rev-parse", branch);
      assert.equal(git("diff", "--name-only", "main", branch), PRICES);
      git("switch", "-q", branch);
      git("config", "user.name", "Test");
      git("config", "user.email", "test@example.invalid");
      commit({ [PRICES]: WRONG });
      git("switch", "-q", "main");
      const applied = await council.run("apply", meeting.id);
      assert.equal(applied.warning, null);
      assert.deepEqual([applied.commit, git("rev-parse", "HEAD^2")], [recorded, recorded]);
      assert.match(git("log", "-1", "--format=%B"), new RegExp(`Moot-Digest: ${meeting.digest}$`));
      assert.deepEqual([prices(council), git("status", "--porcelain")], [RIGHT, ""]);
      assert.match((await council.run("apply", meeting.id)).said, /already been applied/);
    },
  );

  testWith(
    needs,
    `${drafter}: Stop and a crash leave no process, and the work goes on`,
    async () => {
      const sleep = sleeper();
      const steps = [
        `echo 1 >one; ${sleep.command}`,
        `echo 2 >two; ${sleep.command}`,
        "cat one two >sum",
      ];
      await using council = await implementing(() => steps.shift(), {
        drafter,
        makeMoot: scratchMoot,
      });
      const { id } = await council.ask("--no-wait");
      await sleep.started();
      assert.equal((await council.run("stop", id)).status, "cancelled");
      assert.deepEqual(sleep.traces(), []);

      await council.run("resume", id, "--no-wait");
      await sleep.started();
      Deno.kill((await council.moot.server()).pid, "SIGKILL");
      await until(() => !runningServer(council.moot.dataDir), "the server to die");
      const resumed = await council.run("resume", id);
      assert.equal(resumed.exit, 0, resumed.said);
      assert.equal(council.repo.git("show", `moot/${id}:sum`), "1\n2");
      assert.equal(council.repo.git("diff", "--name-only", "main", `moot/${id}`), "one\nsum\ntwo");
      assert.deepEqual(sleep.traces(), []);
    },
  );
}

test("a failed check is exit 3 under a unanimous approval, and Apply says so", async () => {
  await using council = await implementing(() => writesPrices(WRONG));
  const { id, exit, verdict } = await council.ask(...CHECK, "--revisions", "0");
  assert.deepEqual([exit, verdict.code, verdict.votes.approve], [3, "checks-failed", 1]);
  assert.match(
    (await council.run("apply", id)).said,
    /did not approve .*Checks failed.*into main.*--yes/,
  );
  assert.notEqual(prices(council), WRONG);
  await council.run("apply", id, "--yes");
  assert.match(council.repo.git("log", "-1"), /Moot-Verdict: Checks failed/);
});

test("a dirty tree and a conflict each leave the tree as it was", async () => {
  await using council = await implementing(() => writesPrices(RIGHT));
  const { repo } = council;
  repo.write({ [PRICES]: WRONG });
  let before = snapshot(repo.path);
  assert.match((await council.ask()).said, /uncommitted.*--acknowledge/i);
  const { id } = await council.ask("--acknowledge");
  assert.match((await council.run("apply", id)).said, /uncommitted changes to packages/);
  assert.deepEqual(snapshot(repo.path), before);
  repo.commit({});
  before = snapshot(repo.path);
  assert.match((await council.run("apply", id)).said, /conflicts with your branch in packages/);
  assert.deepEqual(snapshot(repo.path), before);
});

test("a check that hangs or floods blocks the vote and Apply until it is run again", async () => {
  // A check sees a folder that is on the PATH.
  await using signals = await scratchFolder();
  const root = signals.path;
  await using council = await implementing(() => writesPrices(RIGHT), { path: [root] });
  const sleep = sleeper();
  const check =
    `test -e ${root}/calm || if test -e ${root}/loud; then yes; else ${sleep.command}; fi`;
  const { id } = await council.ask("--check", check, "--no-wait");
  await sleep.started();
  assert.match((await council.run("apply", id, "--yes")).said, /is running/);
  await council.run("stop", id);
  assert.deepEqual(sleep.traces().filter((line) => line === sleep.command), []);
  assert.match((await council.run("apply", id, "--yes")).said, /not finished. Run `moot recheck/);
  writeFiles(root, { loud: "" });
  const flooded = await council.run("recheck", id);
  assert.deepEqual([flooded.exit, flooded.checks[0].exitCode, flooded.ballots], [4, null, []]);
  assert.match((await council.run("apply", id, "--yes")).said, /not finished/);
  writeFiles(root, { calm: "" });
  assert.equal((await council.run("recheck", id)).exit, 0);
  assert.equal(council.provider.requests.filter(({ step }) => step === "draft").length, 2);
});

test("an empty candidate fails the draft, and the drafter is told on resuming", async () => {
  const steps = ["true", writesPrices(RIGHT)];
  await using council = await implementing(() => steps.shift());
  const { id, exit, error } = await council.ask();
  assert.match(`${exit} ${error}`, /^4 .*changed no file/);
  assert.match((await council.run("apply", id)).said, /no candidate commit/);
  assert.equal((await council.run("resume", id)).exit, 0);
  assert.match(
    council.provider.requests.findLast((r) => r.step === "draft").text,
    /changed no file/,
  );
});

test("full access is acknowledged each time, and a rewritten .git harms nothing", async () => {
  const steps = [`${writesPrices(RIGHT)}; rm .git; git init -q`, "true"];
  await using council = await implementing(() => steps.shift());
  const before = snapshot(council.repo.path);
  const level = ["--level", "full-access"];
  const accept = "--acknowledge-full-access";
  assert.match((await council.ask(...level)).said, new RegExp(accept));
  const { id, error } = await council.ask(...level, accept, ...CHECK);
  assert.match(error, /rewrote its checkout's \.git/);
  assert.match((await council.run("resume", id)).said, new RegExp(accept));
  assert.equal((await council.run("resume", id, accept)).exit, 0);
  assert.deepEqual(snapshot(council.repo.path), before);
});

test("Adjust raises the level, reconvening builds on the branch, and Delete removes it", async () => {
  const steps = ["", writesPrices(RIGHT), "echo Notes >NOTES"];
  await using council = await implementing(() => steps.shift() || "true");
  const { git } = council.repo;
  const { id } = await council.ask("--level", "read-only");
  const raised = await council.run("resume", id, "--level", "workspace-write", ...CHECK);
  assert.deepEqual([raised.exit, raised.checks[0].exitCode], [0, 0], raised.said);
  git("switch", "-q", `moot/${id}`);
  assert.match((await council.run("reconvene", id, "Add notes.")).error, /is checked out in/);
  git("switch", "-q", "main");
  assert.equal((await council.run("resume", id)).exit, 0);
  assert.equal(git("diff", "--name-only", "main", `moot/${id}`), `NOTES\n${PRICES}`);
  assert(existsSync(draftFile(council, id, "NOTES")));
  await council.run("delete", id, "--yes");
  assert.equal(git("branch", "--list", "moot/*"), "");
  assert(!existsSync(join(`${council.moot.dataDir}-work`, id)));
});

test("Discard deletes the branch, and the patch still applies", async () => {
  await using council = await implementing(() => writesPrices(RIGHT));
  const { moot, repo } = council;
  const { id } = await council.ask();
  assert.match((await council.run("discard", id)).said, /deletes the branch .* --yes/);
  assert.equal((await council.run("discard", id, "--yes")).exit, 0);
  assert.equal(repo.git("branch", "--list", "moot/*"), "");
  assert.match((await council.run("apply", id)).said, /already been discarded/);
  writeFiles(moot.root, { "change.patch": (await moot.run(["diff", id])).stdout });
  repo.git("apply", join(moot.root, "change.patch"));
  assert.equal(prices(council), RIGHT);
});

test("Apply names its branch and what is left out, and follows a repository that has moved", async () => {
  await using council = await implementing(() => `${writesPrices(RIGHT)}; echo 1 >local.txt`);
  const { moot, repo, provider } = council;
  repo.write({ ".git/info/exclude": "local.txt\n" });
  const kept = await council.ask();
  assert.match(kept.said, /The implementer wrote local\.txt/);
  const dropped = await council.ask();
  assert.match(
    provider.requests.findLast(({ step }) => step === "ballot").text,
    /wrote local\.txt/,
  );
  const moved = join(moot.root, "renamed");
  Deno.renameSync(repo.path, moved);
  assert.match(
    (await council.run("discard", dropped.id, "--yes")).said,
    /Nothing was discarded.*--path/,
  );
  assert.match((await council.run("delete", dropped.id)).said, /its branch moot\/\w+ stays/);
  assert.match((await council.run("apply", kept.id)).said, /Nothing was applied.*--path/);
  assert.equal((await council.run("discard", dropped.id, "--yes", "--path", moved)).exit, 0);
  const { stdout, stderr } = await moot.run(["apply", kept.id, "--path", "../renamed"]);
  assert.match(stdout, /main is now at/);
  const [, folder] = /to main, in .*renamed\.\n.*wrote local\.txt.* See (.*)\./.exec(stderr);
  assert.equal(Deno.readTextFileSync(join(folder, "local.txt")), "1\n");
  Deno.renameSync(moved, repo.path);
  assert.equal(repo.git("branch", "--list", "moot/*"), `moot/${kept.id}`);
  assert.equal(prices(council), RIGHT);

  assert.match((await council.run("apply", kept.id)).said, /moot diff \w+ \| git apply --reverse/);
  writeFiles(moot.root, { "change.patch": (await moot.run(["diff", kept.id])).stdout });
  repo.git("apply", "--reverse", join(moot.root, "change.patch"));
  assert.equal(repo.git("diff", "HEAD^"), "");
});
