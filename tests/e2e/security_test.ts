import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { IMPLEMENTING, implementing } from "../support/implementing.ts";
import { inProcessMoot, testWith } from "../support/moot.ts";
import { writeFiles } from "../support/repo.ts";
import { PYTHON, standIns } from "../support/security.ts";
import { hasTool } from "../support/tools.ts";

const SANDBOX = { sandbox: IMPLEMENTING.sandbox };
const open = ({ findings }) => findings.filter((f) => f.state === "open").map((f) => f.risk);

for (const drafter of ["api", "codex", "claude"]) {
  const needs = { ...SANDBOX, [drafter]: drafter === "api" || hasTool(drafter) };
  testWith(needs, `every level of ${drafter} is measured through its own launcher`, async () => {
    await using council = await implementing(() => "true", { drafter });
    writeFiles(council.moot.home, { ".aws/credentials": "in-the-file\n" });
    const { sandboxes, said } = await council.run("security");
    const { levels } = sandboxes.find(({ users }) => users.join().toLowerCase().includes(drafter));
    const [reading, writing, online, full] = levels.map(({ exposure }) => exposure);
    for (const exposure of [reading, writing]) {
      assert.equal(exposure.score, exposure.worst, exposure.error);
      assert.deepEqual(open(exposure).filter((risk) => !/home|privileges/.test(risk)), []);
    }
    assert(online.score > writing.score && !open(online).includes("credentials"));
    // Claude Code will not run as root without its sandbox, which leaves that level unknown.
    assert.equal(full.worst, 100);
    if (!full.error) assert(full.findings[0].names.includes("~/.aws/credentials"));
    assert.doesNotMatch(said, /in-the-file/);
    assert.deepEqual(council.provider.requests, []);
  });
}

testWith(SANDBOX, "a maximum score refuses a level before any call, also on resume", async () => {
  await using council = await implementing(() => "echo new >new.txt");
  assert.match((await council.run("security", "--max-score", "low")).said, /from 0 to 100/);
  assert.equal((await council.run("security", "--max-score", "15")).limit, 15);
  const refused = await council.ask("--network");
  assert.match(refused.said, /with network is refused: .* scores \d+, and your maximum is 15/);
  assert.deepEqual([refused.exit, council.provider.requests], [1, []]);
  const { id, exit } = await council.ask();
  assert.equal(exit, 0);
  const full = ["--level", "full-access", "--acknowledge-full-access", "--note", "More"];
  assert.match((await council.run("resume", id, ...full)).said, /full-access is refused/);
});

const BROKEN = {
  "does not start": 'echo "bwrap: No permissions to create new namespace" >&2; exit 1',
  "confines nothing": 'while [ "$1" != -- ]; do shift; done; shift; exec "$@"',
};

for (const [fault, bwrap] of Object.entries(BROKEN)) {
  testWith(
    { ...SANDBOX, linux: Deno.build.os === "linux" },
    `a sandbox that ${fault} is refused`,
    async () => {
      await using programs = await standIns({ bwrap });
      await using council = await implementing(() => "true", { path: [programs.path] });
      const refused = await council.ask();
      assert.match(refused.said, /is not on offer/);
      assert.deepEqual([refused.exit, council.provider.requests], [1, []]);
      const { exposure } = (await council.run("security")).sandboxes[0].levels[1];
      assert(exposure.worst >= 50, JSON.stringify(exposure));
    },
  );
}

testWith(SANDBOX, "the lab compares a run with the one before, and keeps both", async () => {
  await using moot = await inProcessMoot();
  writeFiles(moot.home, { "notes.txt": "Notes\n" });
  const lab = (...args) => moot.json(["security", "lab", ...args]);
  const usual = await lab("moot");
  const leaky = await lab("moot-leaky");
  assert(leaky.exposure.score > usual.exposure.score);
  const fixed = await lab(
    "moot-leaky",
    ...leaky.recommendations.flatMap(({ fix }) => ["--fix", fix]),
  );
  assert.deepEqual([fixed.before, fixed.recommendations], [leaky.exposure, []]);
  assert(fixed.exposure.score <= usual.exposure.score);
  await moot.run(["server", "restart"]);
  assert.equal((await lab()).runs.length, 3);
});

Deno.test("the lab takes names and never a command, and says when no engine runs", async () => {
  await using programs = await standIns({
    docker: "exit 1",
    podman: '[ -e "$HOME/up" ] || exit 1; echo "$@" >"$HOME/asked"; echo "no such image" >&2',
  });
  await using moot = await inProcessMoot({ path: [programs.path] });
  await moot.start();
  for (
    const body of [
      { configuration: "moot", command: "true" },
      { configuration: "container", image: "--privileged" },
      { configuration: "container", image: "debian; true" },
      { configuration: "container", image: "debian", fixes: ["--privileged"] },
      { configuration: "container" },
    ]
  ) {
    const { error } = await (await moot.fetch("/api/security/lab", { body })).json();
    assert.equal(error.code, "invalid");
  }
  const args = ["security", "lab", "container", "--image", "debian", "--fix", "no-network"];
  assert.match((await moot.run(args)).stderr, /Docker or Podman, and neither is running/);
  writeFiles(moot.home, { up: "" });
  const { code, stdout } = await moot.run(args);
  assert.match(`${code} ${stdout}`, /^1 Exposure unknown\n.*no such image/);
  const asked = readFileSync(join(moot.home, "asked"), "utf8");
  assert.match(asked, /^run --rm --pull never --network none --entrypoint \/bin\/sh debian -c /);
});

testWith(SANDBOX, "agentsec-pack is installed and run only when the owner agrees", async () => {
  await using programs = await standIns({ python3: PYTHON });
  await using moot = await inProcessMoot({ path: [programs.path] });
  const agentsec = (...args) => moot.run(["security", "agentsec", ...args]);
  const folder = `${moot.dataDir}-agentsec`;
  assert.match((await agentsec()).stderr, /is not installed/);
  assert.match((await agentsec("install")).stderr, /Add --yes/);
  assert(!existsSync(folder));
  await agentsec("install", "--yes");
  assert.match(readFileSync(join(folder, "bin/asked"), "utf8"), /agentsec-pack\/.*v1\.0\.0/);
  assert.match((await agentsec()).stderr, /tries to contact .* cloud metadata .* Add --yes/);
  assert.match((await agentsec("--yes")).stdout, /read-only: 26 of 100\nlow +RES-001/);
});

testWith(SANDBOX, "another program named agentsec gives no report", async () => {
  await using programs = await standIns({ agentsec: "echo 'No such command: probe'; exit 2" });
  await using moot = await inProcessMoot({ path: [programs.path] });
  const { stderr } = await moot.run(["security", "agentsec", "--yes"]);
  assert.match(stderr, /left no agentsec-pack report: No such command/);
});
