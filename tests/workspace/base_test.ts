import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describeChange } from "../../src/contract/folder_words.ts";
import { systemPath } from "../support/moot.ts";
import { makeRepo } from "../support/repo.ts";
import { changeOf, scratchSite } from "./support.ts";

const since = (site, base) => changeOf(site, { change: { base } });

Deno.test("--base covers commits, staged, modified and untracked work, and says so", async () => {
  await using site = await scratchSite();
  const repo = makeRepo(site.project, { a: "1\n", b: "1\n" });
  repo.git("checkout", "-b", "feature");
  repo.commit({ a: "2\n", b: "committed\n" });
  assert.equal(describeChange((await since(site, "main")).facts), "commits since main");
  repo.write({ a: "3\n", b: "1\n", staged: "s\n", untracked: "u\n" });
  repo.git("add", "staged");
  const { files, text, facts } = await since(site, "main");
  assert.deepEqual(files.sort(), ["a", "b", "staged", "untracked"]);
  assert.match(text, /^-1\n\+3$.*^\+u$.*no longer in the files.*^\+committed$/ms);
  assert.equal(describeChange(facts), "commits since main and uncommitted work");
  assert.deepEqual((await since(site, "HEAD")).files.sort(), files);
  const stored = { ...facts, change: { base: "main", diff: facts.change.diff } };
  assert.equal(describeChange(stored), "commits since main, without the uncommitted work");
});

Deno.test("a new folder with its own .git is named as changed and not shown", async () => {
  for (const contents of [{}, { a: "1\n" }]) {
    await using site = await scratchSite();
    makeRepo(site.project, { ".gitignore": "ignored\n" });
    makeRepo(join(site.project, "new/tool"), contents).write({ a: "1\n" });
    makeRepo(join(site.project, "ignored"), {}).write({ a: "1\n" });
    for (const base of [null, "main"]) {
      const { files, withheld, text } = await since(site, base);
      assert.deepEqual([files, withheld], [["new/tool"], ["new/tool/"]]);
      assert.match(text, /"new\/tool\/" is another repository/);
    }
  }
});

function origin(site) {
  const repo = makeRepo(join(site.path, "origin"), { app: "limit = 1\n" });
  repo.git("config", "uploadpack.allowFilter", "true");
  const clone = (...flags) => {
    repo.git("clone", ...flags, `file://${repo.path}`, site.project);
    return makeRepo(site.project, {});
  };
  return { ...repo, clone };
}

Deno.test("a stale local main brings in nobody else's commits, and one that is ahead is kept", async () => {
  await using site = await scratchSite();
  const server = origin(site);
  const repo = server.clone();
  server.commit({ colleague: "merged\n" });
  repo.git("fetch");
  repo.git("checkout", "-b", "feature", "origin/main");
  repo.commit({ app: "limit = 2\n" });
  const stale = await since(site, "main");
  assert.deepEqual(stale.files, ["app"]);
  assert.equal(describeChange(stale.facts), "commits since origin/main");
  assert.deepEqual((await since(site, repo.git("rev-parse", "main"))).files, ["app", "colleague"]);
  repo.git("branch", "--force", "main", "HEAD");
  repo.commit({ later: "1\n" });
  const ahead = await since(site, "main");
  assert.deepEqual([ahead.files, describeChange(ahead.facts)], [["later"], "commits since main"]);
});

const CLONES = [
  ["--depth=1"],
  ["--depth=1", "--no-single-branch"],
  ["--single-branch"],
  ["--filter=blob:none"],
  ["--filter=tree:0"],
  ["--depth=1", "--filter=blob:none"],
];

for (const flags of CLONES) {
  Deno.test(`in a clone with ${flags.join(" ")}, following the advice gives the review`, async () => {
    for (const base of ["main", "origin/main", "v1", "HEAD~2"]) {
      await using site = await scratchSite();
      const server = origin(site);
      server.git("tag", "v1");
      server.git("checkout", "-b", "feature");
      server.commit({ app: "limit = 5\n" });
      server.commit({ app: "limit = 2\n" });
      server.git("checkout", "main");
      server.commit({ colleague: "merged\n" });
      server.clone("--branch=feature", ...flags);
      const follow = (error) => {
        const command = error.message.match(/`(git .*)`/)?.[1];
        assert.ok(command, error.message);
        const env = { PATH: systemPath() };
        execFileSync("sh", ["-c", command], { cwd: site.project, env, stdio: "pipe" });
        return since(site, base);
      };
      // A clone that is both shallow and blobless needs two steps.
      const { files, text } = await since(site, base).catch(follow).catch(follow);
      assert.deepEqual(files, ["app"]);
      assert.match(text, /^-limit = 1\n\+limit = 2$/m);
    }
  });
}
