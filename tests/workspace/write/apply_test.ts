import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { removeCandidateWork } from "../../../src/workspace/write/mod.ts";
import { snapshot } from "../../support/project.ts";
import { makeRepo, plantTraps } from "../../support/repo.ts";
import { writingSite } from "./support.ts";

const LINES = "one\ntwo\nthree\nfour\nfive\n";
const project = (path) => makeRepo(path, { "a.txt": LINES, ".gitignore": "local.txt\n" });

Deno.test("Apply merges the recorded commit, though both branches moved, and runs nothing", async () => {
  await using site = await writingSite(project);
  const { git, commit } = site.repo;
  const candidate = await site.propose({ "a.txt": LINES.replace("one", "ONE") });
  git("switch", "-q", "moot/m1");
  commit({ "unreviewed.txt": "x\n" });
  git("switch", "-q", "main");
  const head = commit({ "a.txt": LINES.replace("five", "FIVE") });
  git("config", "--remove-section", "user");
  git("config", "branch.main.mergeOptions", "--squash");
  const fired = plantTraps(site.repo, join(site.path, "markers"));
  const merge = await site.apply(candidate);
  assert.deepEqual(fired(), []);
  assert.equal(git("log", "-1", "--format=%H %P %s"), `${merge} ${head} ${candidate.id} Merge it`);
  assert.equal(readFileSync(join(site.project, "a.txt"), "utf8"), "ONE\ntwo\nthree\nfour\nFIVE\n");
  assert(!existsSync(join(site.project, "unreviewed.txt")));
  assert.equal(await site.apply(candidate), merge);
});

Deno.test("work after Apply starts from the owner's history", async () => {
  await using site = await writingSite(project);
  const first = await site.propose({ "b.txt": "b\n" });
  const merge = await site.apply(first);
  const second = await site.propose({ "c.txt": "c\n" }, first);
  assert.deepEqual([second.base, second.diff.files], [merge, ["c.txt"]]);
});

const OBSTACLES = {
  "uncommitted changes": ({ write }) => write({ "draft.txt": "x\n" }),
  "conflicts with your branch in a.txt": ({ commit }) => commit({ "a.txt": "other\n" }),
  "has moot/m1 itself checked out": ({ git }) => git("switch", "-q", "moot/m1"),
  "is on no branch": ({ git }) => git("switch", "-q", "--detach"),
  "commits that nobody reviewed": ({ git }) => git("commit", "-q", "--amend", "-m", "Reworded"),
  "a merge is under way": ({ git }) => git("update-ref", "MERGE_HEAD", "HEAD"),
  "encryption covers a.txt": ({ commit }) => commit({ ".gitattributes": "a.* filter=git-crypt\n" }),
  "would be overwritten": ({ write }) => write({ "local.txt": "ignored, and in no commit\n" }),
};

for (const [message, arrange] of Object.entries(OBSTACLES)) {
  Deno.test(`Apply leaves the tree as it was: ${message}`, async () => {
    await using site = await writingSite(project);
    const candidate = await site.propose({ "a.txt": "new\n", ".gitignore": "", "local.txt": "x" });
    arrange(site.repo);
    const state = () => [snapshot(site.project), site.repo.git("rev-parse", "HEAD")];
    const before = state();
    await assert.rejects(site.apply(candidate), new RegExp(`Nothing was applied: .*${message}`));
    assert.deepEqual(state(), before);
  });
}

Deno.test("Discard removes the branch and checkouts, and never the owner's commits", async () => {
  await using site = await writingSite(project);
  const { git, commit } = site.repo;
  await site.writing.read(await site.propose({ "b.txt": "b\n" }));
  git("switch", "-q", "moot/m1");
  await assert.rejects(removeCandidateWork(site.work), /is checked out in/);
  commit({ "mine.txt": "mine\n" });
  git("switch", "-q", "main");
  await assert.rejects(removeCandidateWork(site.work), /commits that this meeting did not make/);
  git("branch", "mine", "moot/m1");
  await removeCandidateWork(site.work);
  assert.equal(git("branch", "--format=%(refname:short)"), "main\nmine");
  assert.equal(git("worktree", "list").split("\n").length, 1);
  assert(!existsSync(`${site.dataDir}-work/m1`));
});
