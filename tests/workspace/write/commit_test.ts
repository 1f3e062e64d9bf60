import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { patchName } from "../../../src/workspace/write/mod.ts";
import { nodeProject, PRICES, RIGHT, snapshot, WRONG } from "../../support/project.ts";
import { makeRepo, plantTraps } from "../../support/repo.ts";
import { writingSite } from "./support.ts";

Deno.test("a candidate needs no git identity, and leaves the owner's tree as it was", async () => {
  await using site = await writingSite(nodeProject);
  site.repo.git("config", "--remove-section", "user");
  const before = snapshot(site.project);
  const first = await site.propose({ [PRICES]: WRONG, "notes/ünï code.md": "Why\n" });
  const second = await site.propose({ [PRICES]: RIGHT }, first);
  assert.deepEqual(second.diff.files, ["notes/ünï code.md", PRICES]);
  assert.equal(second.base, site.repo.git("rev-parse", "main"));
  assert.equal(site.repo.git("rev-parse", "moot/m1", "moot/m1^"), `${second.id}\n${first.id}`);
  const voters = (await site.writing.read(first)).boundary.folder;
  assert.equal(readFileSync(join(voters, PRICES), "utf8"), WRONG);
  await site.writing.close();
  assert(!existsSync(voters));
  assert.deepEqual(snapshot(site.project), before);
});

Deno.test("half-finished work is there for the next run", async () => {
  await using site = await writingSite(nodeProject);
  await site.edit({ "half.js": "1\n" });
  const next = await site.open();
  await next.implement(null);
  assert.deepEqual((await next.commit(1, "Go on")).diff.files, ["half.js"]);
});

Deno.test("litter and installed packages do not make a candidate", async () => {
  await using site = await writingSite(makeRepo);
  const { folder } = await site.edit({ "node_modules/a/a.js": "1", "__pycache__/a.pyc": "1" });
  writeFileSync(join(folder, ".mcp.json"), "", { mode: 0o444 });
  await assert.rejects(site.commit(), /changed no file/);
});

Deno.test("a candidate that touches a withheld path is refused, and that part undone", async () => {
  const files = { "private/plan.txt": "Plan\n", "a.txt": "a\n" };
  await using site = await writingSite((path) => makeRepo(path, files), { exclude: ["private"] });
  const { folder } = await site.edit({ "a.txt": "b\n", "deploy/.env": "KEY=1\n" });
  Deno.renameSync(join(folder, "private"), join(folder, "public"));
  await assert.rejects(site.commit(), /touches deploy\/\.env, private\/plan\.txt,/);
  rmSync(join(folder, "public"), { recursive: true });
  assert.deepEqual((await site.commit()).diff.files, ["a.txt"]);
});

Deno.test("a rewritten .git is refused and put back, and runs nothing", async () => {
  await using site = await writingSite(makeRepo);
  const planted = makeRepo(join(site.path, "planted"));
  const fired = plantTraps(planted, join(site.path, "markers"));
  await site.edit({ ".git": `gitdir: ${planted.path}/.git\n`, "a.txt": "a\n" });
  await assert.rejects(site.commit(), /rewrote its checkout's \.git/);
  assert.deepEqual((await site.propose({})).diff.files, ["a.txt"]);
  assert.deepEqual(fired(), []);
});

Deno.test("a nested repository gives its files, and one in a submodule's place runs nothing", async () => {
  await using site = await writingSite(makeRepo);
  const { git } = site.repo;
  git("update-index", "--add", "--cacheinfo", `160000,${git("rev-parse", "HEAD")},library`);
  git("commit", "-qm", "Add a submodule");
  const { folder } = await site.edit({});
  const markers = join(site.path, "markers");
  const [fired] = ["tool/inner", "tool", "library"]
    .map((path) => makeRepo(join(folder, path))).map((repo) => plantTraps(repo, markers));
  assert.deepEqual((await site.commit()).diff.files, ["tool/README.md", "tool/inner/README.md"]);
  assert.deepEqual(fired(), []);
});

Deno.test("a revision is refused while the branch is checked out or holds other work", async () => {
  await using site = await writingSite(makeRepo);
  const first = await site.propose({ "a.txt": "a\n" });
  site.repo.git("switch", "-q", "moot/m1");
  await assert.rejects(site.edit({}, first), /moot\/m1 is checked out in/);
  const own = site.repo.commit({ "mine.txt": "mine\n" });
  site.repo.git("switch", "-q", "main");
  await assert.rejects(site.edit({}, first), /moot\/m1 has moved/);
  site.repo.git("branch", "-m", "moot/m1", "mine");
  const second = await site.propose({ "b.txt": "b\n" }, first);
  assert.deepEqual(second.diff.files, ["a.txt", "b.txt"]);
  assert.equal(site.repo.git("rev-parse", "mine"), own);
});

Deno.test("a lost checkout is made again from the last candidate", async () => {
  await using site = await writingSite(makeRepo);
  const first = await site.propose({ "a.txt": "a\n" });
  rmSync(`${site.dataDir}-work`, { recursive: true });
  const second = await site.propose({ "b.txt": "b\n" }, first);
  assert.deepEqual(second.diff.files, ["a.txt", "b.txt"]);
});

Deno.test("the patch rebuilds the candidate, binary and Latin-1 files included", async () => {
  await using site = await writingSite(makeRepo);
  const files = { "a.bin": Uint8Array.of(0, 255, 1), "b.txt": Uint8Array.of(0xe9, 13, 10) };
  const commit = await site.propose(files);
  site.repo.git("apply", "--index", join(site.meetingFolder, patchName(commit)));
  assert.equal(site.repo.git("write-tree"), site.repo.git("rev-parse", `${commit.id}^{tree}`));
});
