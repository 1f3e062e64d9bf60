import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { workFolder } from "../../src/host/folders.ts";
import { reproduces } from "../../src/rules/review/ledger.ts";
import { testWith, until } from "../support/moot.ts";
import {
  hasProgram,
  nodeProject,
  PRICES,
  pythonProject,
  RIGHT,
  WRONG,
} from "../support/project.ts";
import { fingerprint, makeRepo, writeFiles } from "../support/repo.ts";
import { listener, opened, SANDBOX, scratchSite } from "./support.ts";

const NODE = { ...SANDBOX, node: hasProgram("node") };
const PYTHON = { ...SANDBOX, python: hasProgram("python3") };
const KEY = `ghp_${"aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xYz1C2"}`;

async function reviewing(site, options = {}) {
  const review = await opened(site, { review: true, change: { base: null }, ...options });
  const prove = (command, files = {}, signal = AbortSignal.timeout(120_000), file = "a.txt") =>
    review.workspace.prove({
      file,
      command,
      files: Object.entries(files).map(([path, content]) => ({ path, content })),
    }, signal);
  return { ...review, prove };
}

const codes = ({ exitCode, baseExitCode }) => [exitCode, baseExitCode];

testWith(
  NODE,
  "a proof runs on the code as it was reviewed and on its base, and leaves nothing",
  async () => {
    await using site = await scratchSite();
    const repo = nodeProject(site.project, RIGHT);
    repo.write({ [PRICES]: WRONG, "new/file.txt": "untracked\n" });
    symlinkSync("file.txt", join(repo.path, "new/link"));
    rmSync(join(repo.path, "package.json"));
    const review = await reviewing(site);
    repo.write({ [PRICES]: RIGHT, "later.txt": "after the review\n" });
    const before = fingerprint(repo.path);

    const real = await review.prove("node t/proof.js && shop-test", {
      "t/proof.js": 'require("assert").equal(require("@shop/prices").total(3, 4), 12);',
    });
    assert.deepEqual(codes(real), [1, 0]);
    assert.match(real.output, /-1 == 12/);
    assert.ok(reproduces(real));
    const listing = await review.prove("cat new/link; ls -A . t; echo x >node_modules/left; false");
    assert.match(listing.output, /^untracked\n/);
    assert.doesNotMatch(
      listing.output.split("[On the base:]")[0],
      /later|package\.json|proof\.js|\.env|\.git\n/,
    );
    assert.ok(!reproduces(listing));
    assert.deepEqual(codes(await review.prove("test ! -e node_modules/left")), [0, 0]);
    await review.prove("chmod 000 node_modules/shop-test");
    assert.deepEqual(codes(await review.prove("shop-test")), [1, 0]);

    await review.workspace.close();
    assert.deepEqual(fingerprint(repo.path), before);
    assert.deepEqual(readdirSync(workFolder(site.dataDir)), []);
  },
);

testWith(
  PYTHON,
  "an editable install leads to the copy, and commits since a base count",
  async () => {
    await using site = await scratchSite();
    const repo = pythonProject(site.project);
    writeFiles(repo.packages, { "__editable__.shop.pth": `${repo.path}/src\n` });
    repo.commit({ "src/shop.py": "TOTAL = 13\n" });
    await using review = await reviewing(site, { change: { base: "HEAD~1" } });
    assert.ok(reproduces(await review.prove("shop-test", {}, undefined, "src/shop.py")));
    assert.deepEqual(codes(await review.prove(`cd ${repo.path} && .venv/bin/shop-test`)), [1, 0]);
  },
);

testWith(SANDBOX, "a proof may add files, and neither replace one nor write outside", async () => {
  await using site = await scratchSite();
  const repo = makeRepo(site.project, { "a.txt": "1\n", "old.txt": "1\n" });
  symlinkSync(site.path, join(repo.path, "out"));
  symlinkSync(join(site.path, "escaped"), join(repo.path, "dangling"));
  rmSync(join(repo.path, "old.txt"));
  repo.write({ "a.txt": "2\n" });
  await using review = await reviewing(site);
  const paths = {
    "a.txt": /exists already/,
    "./old.txt": /exists already/,
    "dangling": /exists already/,
    "out/escaped": /behind a link/,
    "a.txt/b": /behind a link or a file/,
    "x/../../escaped": /outside/,
    [join(site.path, "escaped")]: /outside/,
    ".git/hooks/x": /in \.git/,
    "x/.GIT/config": /in \.git/,
    "": /no usable name/,
  };
  for (const [path, reason] of Object.entries(paths)) {
    const result = await review.prove("grep -q 1 a.txt", { [path]: "x" });
    assert.match(result.notRun, reason, path);
    assert.deepEqual(codes(result), [null, null]);
  }
  assert.ok(!existsSync(join(site.path, "escaped")));
  const rewriting = await review.prove("sed -i s/2/3/ a.txt; grep -q 1 a.txt");
  assert.match(rewriting.output, /Not counted: it changed a\.txt/);
  assert.ok(!reproduces(rewriting));
});

testWith(SANDBOX, "a command that is not found or does not end reproduces nothing", async () => {
  await using site = await scratchSite();
  const repo = makeRepo(site.project, { "run.sh": "true\n" });
  rmSync(join(repo.path, "run.sh"));
  await using review = await reviewing(site);
  const missing = await review.prove("bash run.sh");
  assert.deepEqual(codes(missing), [127, 0]);
  assert.ok(!reproduces(missing));
  const stop = new AbortController();
  const copies = join(workFolder(site.dataDir), "m1/copies");
  const hanging = review.prove("test -e run.sh || { touch began; sleep 600; }", {}, stop.signal);
  await until(() => readdirSync(copies).some((name) => existsSync(join(copies, name, "began"))));
  stop.abort();
  assert.equal((await hanging).exitCode, null);
});

testWith(SANDBOX, "a proof finds no secret, no network and not the owner's files", async () => {
  await using site = await scratchSite();
  await using server = listener();
  const repo = makeRepo(site.project, { "old.py": `A = "${KEY}"\n`, "plans.txt": "Merger\n" });
  repo.write({ "new.py": `B = "${KEY}"\n`, ".env": "TOKEN=owners-secret\n" });
  await using review = await reviewing(site, { exclude: ["plans.txt"] });
  const { output } = await review.prove([
    "cat old.py new.py plans.txt .env | rev",
    // In two halves, as Moot points the whole path at the copy.
    `cat "${site.path}/"shop/new.py | rev; ls "${site.path}/"shop/.git/objects`,
    `echo >/dev/tcp/127.0.0.1/${server.port}`,
    "false",
  ].join("; "));
  const forwards = [...output].reverse().join("");
  assert.match(forwards, /B = "\[secret-withheld-/);
  assert.doesNotMatch(forwards, /ghp_|Merger|owners-secret/);
  assert.doesNotMatch(output, /^(info|pack)$/m);
  assert.match(output, /It ran without what is withheld of .*new\.py/);
  assert.equal(server.visits(), 0);
  const kept = JSON.parse(
    gunzipSync(readFileSync(join(site.meetingFolder, review.facts.snapshot))),
  );
  assert.deepEqual(kept.files.map(([path]) => path), ["new.py"]);
  assert.doesNotMatch(atob(kept.files[0][1].base64), /ghp_/);
});

testWith(SANDBOX, "a review's checks see the reviewed code whole, with its history", async () => {
  await using site = await scratchSite();
  const repo = makeRepo(site.project, { "pkg/a.txt": "1\n" });
  repo.git("tag", "v1");
  repo.write({ "pkg/a.txt": "2\n", "pkg/key.py": `A = "${KEY}"\n`, "beside.txt": "here\n" });
  await using review = await reviewing({ ...site, project: join(site.project, "pkg") });
  repo.write({ "pkg/a.txt": "3\n" });
  const before = fingerprint(repo.path);
  const commands = [
    "cat a.txt ../beside.txt; grep -c ghp_ key.py",
    "git describe --tags; git diff --quiet HEAD",
  ];
  const results = await Array.fromAsync(
    review.workspace.check(null, commands, AbortSignal.timeout(120_000), () => {}),
  );
  assert.deepEqual(results.map(({ exitCode, output }) => [exitCode, output]), [
    [0, "2\nhere\n1\n"],
    [1, "v1\n"],
  ]);
  assert.deepEqual(fingerprint(repo.path), before);
});

testWith(
  SANDBOX,
  "with no base a proof runs once, and a large file that has changed is left out",
  async () => {
    await using site = await scratchSite();
    writeFiles(site.project, { "a.txt": "1\n" });
    {
      await using review = await reviewing(site, { change: null });
      assert.deepEqual(codes(await review.prove("grep -q 2 a.txt")), [1, null]);
    }
    const repo = makeRepo(site.project);
    repo.write({ "large.bin": new Uint8Array(2_500_000) });
    await using review = await reviewing(site);
    repo.write({ "large.bin": new Uint8Array(2_500_001) });
    const { exitCode, output } = await review.prove("test ! -e large.bin");
    assert.equal(exitCode, 0);
    assert.match(output, /without the uncommitted work in large\.bin/);
    const checks = review.workspace.check(null, ["true"], AbortSignal.timeout(120_000), () => {});
    assert.match((await Array.fromAsync(checks))[0].output, /large\.bin has changed/);
  },
);

testWith(
  SANDBOX,
  "no file is laid in where the base has a link for the reviewed folder",
  async () => {
    await using site = await scratchSite();
    const repo = makeRepo(site.project);
    symlinkSync(site.path, join(repo.path, "pkg"));
    repo.commit({});
    rmSync(join(repo.path, "pkg"));
    repo.commit({ "pkg/a.txt": "1\n" });
    const inside = { ...site, project: join(repo.path, "pkg") };
    await using review = await reviewing(inside, { change: { base: "HEAD~1" } });
    assert.match((await review.prove("false", { escaped: "x" })).notRun, /is a link/);
    assert.ok(!existsSync(join(site.path, "escaped")));
  },
);

testWith(NODE, "a proof that only tells the two sides apart is found out", async () => {
  await using site = await scratchSite();
  const repo = nodeProject(site.project, RIGHT);
  repo.write({ [PRICES]: WRONG, "added.js": "exports.one = 1;\n" });
  await using review = await reviewing(site);
  const searches = [
    `! grep -q 'price - count' ${PRICES}`,
    `grep -qF 'price * count' ${PRICES}`,
    `node -e 'try { require("./added.js"); process.exitCode = 1 } catch {}'`,
  ];
  const prove = (command) => review.prove(command, {}, undefined, PRICES);
  for (const command of searches) {
    const result = await prove(command);
    assert.deepEqual(codes(result), [1, 0], command);
    assert.match(result.doubt, /may only search their text/);
  }
  const compared = await prove(`printf '${RIGHT}' | cmp - ${PRICES}`);
  assert.deepEqual([codes(compared), reproduces(compared)], [[1, 0], false]);
  assert.match(compared.notCounted, /exact bytes/);
  const real = await prove("shop-test");
  assert.deepEqual([reproduces(real), real.doubt], [true, undefined]);
});

testWith(SANDBOX, "a proof whose result does not repeat reproduces nothing", async () => {
  await using site = await scratchSite();
  const repo = makeRepo(site.project, { ".gitignore": "node_modules/\n", "a.txt": "1\n" });
  repo.write({ "a.txt": "2\n", "node_modules/x/first": "" });
  await using review = await reviewing(site);
  const copies = join(workFolder(site.dataDir), "m1/copies");
  const holding = (name) =>
    readdirSync(copies).filter((copy) => existsSync(join(copies, copy, name)));
  const waits = "grep -q 1 a.txt && exit; test -e node_modules/x/first || exit 0; touch began; " +
    "until test -e go; do sleep 0.05; done; exit 1";
  const proving = review.prove(waits);
  await until(() => existsSync(copies) && holding("began").length);
  rmSync(join(repo.path, "node_modules/x/first"));
  writeFiles(join(copies, holding("began")[0]), { go: "" });
  const result = await proving;
  assert.deepEqual([codes(result), reproduces(result)], [[1, 0], false]);
  assert.match(result.notCounted, /same result/);
  assert.ok(reproduces(await review.prove("grep -q 1 a.txt")));
});
