import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fingerprint, makeRepo, plantTraps, writeFiles } from "../support/repo.ts";
import { changeOf, scratchSite, survey } from "./support.ts";

Deno.test("uncommitted work is modified, staged, deleted and untracked files, not ignored ones", async () => {
  await using site = await scratchSite();
  const repo = makeRepo(site.project, { a: "1\n", b: "2\n", c: "3\n", ".gitignore": "out\n" });
  repo.git("remote", "add", "origin", "https://user:token@example.invalid/shop.git");
  repo.write({ a: "9\n", b: "8\n", "new/d": "fresh\n", empty: "", out: "built\n" });
  repo.git("add", "b");
  rmSync(join(site.project, "c"));
  const before = fingerprint(site.project);
  const { files, text, facts } = await changeOf(site);
  assert.deepEqual(files, ["a", "b", "c", "empty", "new/d"]);
  assert.match(text, /^-1\n\+9$.*^-2\n\+8$.*^-3$.*^\+fresh$/ms);
  assert.deepEqual([facts.origin, facts.branch, facts.dirty], [
    "https://example.invalid/shop.git",
    "main",
    true,
  ]);
  assert.deepEqual(fingerprint(site.project), before);
});

Deno.test("--base reviews the commits since the fork, on a detached head too", async () => {
  await using site = await scratchSite();
  const repo = makeRepo(site.project);
  repo.git("checkout", "--detach");
  const head = repo.commit({ feature: "ours\n" });
  repo.git("checkout", "main");
  repo.commit({ other: "theirs\n" });
  repo.git("checkout", head);
  const { files, facts } = await changeOf(site, { change: { base: "main" } });
  assert.deepEqual([files, facts.head, facts.branch], [["feature"], head, null]);
  for (const base of ["nope", "--output=x"]) {
    await assert.rejects(survey(site, { change: { base } }), /knows no branch, tag or commit/);
  }
});

Deno.test("with no change there is nothing to review, and nothing is kept", async () => {
  await using site = await scratchSite();
  makeRepo(site.project).write({ "README.md": "# Shop\n" });
  for (const base of [null, "main"]) {
    await assert.rejects(survey(site, { change: { base } }), {
      code: "nothing-to-review",
      message: /--base/,
    });
  }
  assert.deepEqual(readdirSync(site.meetingFolder), []);
});

Deno.test("a plain folder and an empty repository can be read, but not written", async () => {
  await using site = await scratchSite();
  writeFiles(site.project, { a: "1\n" });
  assert.equal((await survey(site)).head, null);
  await assert.rejects(changeOf(site), /needs a git repository/);
  await assert.rejects(survey(site, { level: "workspace-write" }), /needs a git repository/);
  const repo = makeRepo(site.project, {});
  assert.deepEqual((await changeOf(site)).files, ["a"]);
  await assert.rejects(survey(site, { level: "workspace-write" }), /no commit/);
  repo.commit({});
  repo.write({ b: "2\n" });
  await assert.rejects(survey(site, { level: "workspace-write" }), /--acknowledge/);
  assert.ok((await survey(site, { level: "workspace-write", acknowledge: true })).dirty);
});

Deno.test("a path is judged after its links are resolved", async () => {
  await using site = await scratchSite();
  symlinkSync(site.dataDir, site.project);
  await assert.rejects(survey(site), /Moot's own data/);
  await assert.rejects(survey(site, { path: site.path }), /holds Moot's data/);
  await assert.rejects(survey(site, { path: join(site.path, "none") }), /no folder/);
});

Deno.test("a diff names withheld files, without their content, through renames too", async () => {
  await using site = await scratchSite();
  const old = "PLANTED=1\n".repeat(9);
  const repo = makeRepo(site.project, {
    ".env": old,
    "a.key": "PLANTED=2\n",
    "plans/q": "PLANTED",
  });
  repo.git("mv", ".env", "settings");
  repo.write({
    "a.key": "PLANTED=3\n",
    "plans/r": "PLANTED",
    "é/.env": "PLANTED",
    ".env.ci": "shown\n",
  });
  const rules = { exclude: [join(site.project, "plans")], include: [".env.ci"] };
  const { text, withheld, facts } = await changeOf(site, rules);
  assert.doesNotMatch(text, /PLANTED/);
  assert.match(text, /\+shown/);
  assert.deepEqual(withheld.sort(), [".env", "a.key", "plans/r", "settings", "é/.env"]);
  assert.deepEqual(facts.withheld, ["a.key", "plans/", "settings", "é/.env", ".git/objects"]);
});

Deno.test("odd names, binary files and links make a sound diff, which attributes cannot hide", async () => {
  await using site = await scratchSite();
  const repo = makeRepo(site.project, { ".gitattributes": "*.js -diff\n" });
  const names = ["-rf", ":(top)x", 'a "b" c', "a b/c", "new\nline", "tab\t", "x.js", "日本語.txt"];
  repo.write(Object.fromEntries(names.map((name) => [name, "diff --git a/.env b/.env\n"])));
  repo.write({ "logo.png": Buffer.from([137, 80, 0, 0, 10, 1, 2]) });
  writeFiles(site.path, { outside: "PLANTED" });
  symlinkSync("../outside", join(site.project, "link"));
  execFileSync("bash", ["-c", "echo latin > $'caf\\xe9'"], { cwd: site.project });
  const { files, text, withheld } = await changeOf(site);
  assert.deepEqual(files.sort(), [...names, "logo.png", "link", "caf\uFFFD"].sort());
  assert.equal(text.match(/^\+diff --git/gm).length, names.length);
  assert.match(text, /b\/日本語\.txt/);
  assert.match(text, /logo\.png\n.*\nBinary file/);
  assert.doesNotMatch(text, /PLANTED/);
  assert.deepEqual(withheld, ["logo.png"]);
});

Deno.test("a subfolder's review covers that folder, by its own paths", async () => {
  await using site = await scratchSite();
  makeRepo(site.project, { "api/a": "1\n", b: "1\n" }).write({
    "api/a": "2\n",
    "api/c": "",
    b: "2\n",
  });
  assert.deepEqual((await changeOf(site, { path: join(site.project, "api") })).files, ["a", "c"]);
});

Deno.test("no hook, filter or monitor runs, in the repository or in a submodule", async () => {
  await using site = await scratchSite();
  const repo = makeRepo(site.project);
  const inner = makeRepo(join(site.project, "lib"), { a: "1\n" });
  repo.commit({ ".gitmodules": '[submodule "lib"]\npath = lib\nurl = ./lib\nignore = none\n' });
  inner.commit({ a: "2\n" });
  makeRepo(join(site.project, "untracked"), {});
  const fired = [repo, inner].map((one) => plantTraps(one, join(site.path, "markers")))[0];
  repo.write({ "README.md": "# Shoe\n", new: "1\n" });
  inner.write({ a: "3\n" });
  const { text, withheld } = await changeOf(site);
  assert.deepEqual(withheld, ["lib/", "untracked/"]);
  await changeOf(site, { change: { base: "HEAD~1" } });
  assert.match(text, /\+# Shoe.*\+Subproject commit/s);
  assert.deepEqual(fired(), []);
  repo.git("diff");
  assert.ok(["clean", "fsmonitor", "external"].every((name) => fired().includes(name)));
});

Deno.test("work inside a submodule alone is a change that is not shown", async () => {
  await using site = await scratchSite();
  const repo = makeRepo(site.project);
  const inner = makeRepo(join(site.project, "lib"));
  repo.commit({});
  inner.write({ a: "1\n" });
  for (const base of [null, "main"]) {
    const { files, withheld } = await changeOf(site, { change: { base } });
    assert.deepEqual([files, withheld], [["lib"], ["lib/"]]);
  }
  assert.deepEqual((await changeOf(site, { path: inner.path })).files, ["a"]);
});

Deno.test("an exclusion hides its folder however it is typed, or is refused", async () => {
  await using site = await scratchSite();
  writeFiles(site.path, { "shop/plans/q": "", "other/q": "" });
  for (
    const typed of [
      "plans",
      "./plans/",
      "/plans",
      "shop/plans",
      "./shop/plans",
      "pl*",
      `${site.project}/plans/`,
    ]
  ) {
    assert.deepEqual((await survey(site, { exclude: [typed] })).withheld, ["plans/"], typed);
  }
  for (const typed of [".", "../other", join(site.path, "other"), site.project]) {
    await assert.rejects(survey(site, { exclude: [typed] }), /not inside the workspace/);
  }
});
