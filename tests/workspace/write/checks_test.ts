import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { runInBoundary } from "../../../src/workspace/sandbox.ts";
import { testWith } from "../../support/moot.ts";
import {
  hasProgram,
  makeVenv,
  nodeProject,
  PRICES,
  pythonProject,
  RIGHT,
  snapshot,
  WRONG,
} from "../../support/project.ts";
import { makeRepo, writeFiles } from "../../support/repo.ts";
import { SANDBOX } from "../support.ts";
import { writingSite } from "./support.ts";

const NODE = { ...SANDBOX, node: hasProgram("node") };
const PYTHON = { ...SANDBOX, python3: hasProgram("python3") };
const codes = (results) => results.map((result) => result.exitCode);

testWith(NODE, "a workspace link leads to the candidate, for checks and implementer", async () => {
  await using site = await writingSite((path) => nodeProject(path, RIGHT));
  const boundary = await site.edit({ [PRICES]: WRONG });
  assert.match((await runInBoundary(boundary, "node_modules/.bin/shop-test")).output, /= -1/);
  const nested = `cd packages/prices && node -p 'require("rounding")(1.6)'`;
  const commands = ["shop-test", `cd ${site.project} && shop-test`, nested];
  const results = await site.check(await site.commit(), commands);
  assert.deepEqual(codes(results), [1, 1, 0]);
  assert.deepEqual(results.map(({ output }) => output), ["3 x 4 = -1\n", "3 x 4 = -1\n", "2\n"]);
});

testWith(
  NODE,
  "tampering with dependencies reaches neither the owner nor a later check",
  async () => {
    await using site = await writingSite(nodeProject);
    const before = snapshot(site.project);
    const runner = "node_modules/shop-test/cli.js";
    const tamper =
      `cp -p ${runner} was; sed 's/? 0 : 1/? 0 : 0/' was >${runner}; touch -r was ${runner}`;
    const boundary = await site.edit({ [PRICES]: WRONG });
    await runInBoundary(boundary, `${tamper}; rm was; echo >${site.project}/${runner}`);
    const commit = await site.commit();
    assert.deepEqual(codes(await site.check(commit, ["shop-test", tamper, "shop-test"])), [
      1,
      0,
      0,
    ]);
    assert.deepEqual(codes(await site.check(commit, ["shop-test", "test ! -e was"])), [1, 0]);
    assert.deepEqual(snapshot(site.project), before);
  },
);

testWith(
  NODE,
  "a link in the candidate does not lead the copying into the owner's tree",
  async () => {
    await using site = await writingSite(nodeProject);
    const before = snapshot(site.project);
    const { folder } = await site.edit({});
    Deno.removeSync(join(folder, "packages"), { recursive: true });
    symlinkSync(join(site.project, "packages"), join(folder, "packages"));
    assert.deepEqual(codes(await site.check(await site.commit(), [`cat ${PRICES}`])), [1]);
    assert.deepEqual(snapshot(site.project), before);
  },
);

testWith(NODE, "one package of a repository is checked with the root's dependencies", async () => {
  await using site = await writingSite(nodeProject, { below: "packages/prices" });
  const commit = await site.propose({ "index.js": RIGHT });
  assert.deepEqual(commit.diff.files, ["index.js"]);
  assert.deepEqual(codes(await site.check(commit, ["shop-test"])), [0]);
});

const INSTALLS = {
  "an editable install": (path) => ({ "__editable__.shop-1.0.pth": `${path}/src\n` }),
  "a snapshot from pip install .": (path) => ({
    "shop.py": "TOTAL = 12\n",
    "shop-1.0.dist-info/direct_url.json": JSON.stringify({ url: `file://${path}`, dir_info: {} }),
  }),
};

for (const [name, files] of Object.entries(INSTALLS)) {
  testWith(PYTHON, `a candidate that breaks the code fails its check with ${name}`, async () => {
    await using site = await writingSite(pythonProject, { data: "Application Support/moot" });
    writeFiles(site.repo.packages, files(site.project));
    const broken = await site.propose({ "src/shop.py": "TOTAL = 7\n" });
    assert.match((await site.check(broken, ["shop-test"]))[0].output, /AssertionError: 7/);
    const mended = await site.propose({ "src/shop.py": "TOTAL = 3 * 4\n" }, broken);
    assert.deepEqual(codes(await site.check(mended, ["shop-test"])), [0]);
  });
}

testWith(PYTHON, "an environment kept elsewhere cannot import the owner's code", async () => {
  await using site = await writingSite(pythonProject);
  writeFiles(makeVenv(join(site.path, "env")), { "shop.pth": `${site.project}/src\n` });
  const broken = await site.propose({ "src/shop.py": "TOTAL = 7\n" });
  const [result] = await site.check(broken, [`${site.path}/env/bin/python -c 'import shop'`]);
  assert.match(result.output, /No module named 'shop'/);
});

testWith(
  SANDBOX,
  "the implementer reads no secret of the owner's and writes nothing of git's",
  async () => {
    await using site = await writingSite(nodeProject);
    const script = `cat ${site.project}/.env; git branch stray; echo x >.git; git status -sb`;
    const { output } = await runInBoundary(await site.edit({}), script);
    assert.doesNotMatch(output, /owners-secret/);
    assert.match(output, /## moot\/m1\n$/);
    assert.equal(site.repo.git("branch", "--list", "stray"), "");
  },
);

testWith(SANDBOX, "a check that hangs shows its output live, and ends unfinished", async () => {
  await using site = await writingSite(makeRepo);
  const stop = new AbortController();
  const commit = await site.propose({ "a.txt": "a\n" });
  const commands = ["echo waiting; sleep 600", "true"];
  const results = await site.check(commit, commands, stop.signal, () => stop.abort());
  assert.deepEqual(codes(results), [null]);
  assert.match(results[0].output, /^waiting/);
});

testWith(SANDBOX, "a check that floods is stopped, and little of it is kept or sent", async () => {
  await using site = await writingSite(makeRepo);
  let sent = 0;
  const commit = await site.propose({ "a.txt": "a\n" });
  const [result] = await site.check(commit, ["yes"], undefined, (_, text) => sent += text.length);
  assert.equal(result.exitCode, null);
  assert.match(result.output, /^\[The first \d+ characters.*Make it quieter\.\]$/s);
  assert(result.output.length < 17_000 && sent < 10_000_000);
});
