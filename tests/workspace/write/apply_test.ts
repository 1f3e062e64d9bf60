import assert from "node:assert/strict";
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { findOwner, patchName, removeCandidateWork } from "../../../src/workspace/write/mod.ts";
import { plant } from "../../members/cli/support.ts";
import { systemPath } from "../../support/moot.ts";
import { snapshot } from "../../support/project.ts";
import { makeRepo, plantTraps } from "../../support/repo.ts";
import { writingSite } from "./support.ts";

const LINES = "one\ntwo\nthree\nfour\nfive\n";
const project = (path) => makeRepo(path, { "a.txt": LINES, ".gitignore": "local.txt\n" });
const textOf = (folder, path) => readFileSync(join(folder, path), "utf8");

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

const usePatch = ({ git }, _, patch) => git("apply", "--3way", patch);
const toMain = ({ git }) => git("switch", "-q", "main");
const moveAway = (name) => ({ path }) => renameSync(join(path, name), `${path}.kept`);
const lock = (name) => [
  ({ write }) => write({ [`.git/${name}.lock`]: "" }),
  (_, message) => rmSync(/delete (.*), and retry/.exec(message)[1]),
];

/** By what Apply says: how to bring it about, and how to follow its advice. */
const OBSTACLES = {
  "changes to a.txt .* stash": [({ write }) => write({ "a.txt": "x" }), ({ git }) => git("stash")],
  "changes to b.txt .* stash": [({ write, git }) => {
    write({ "b.txt": "staged\n" });
    git("add", "b.txt");
  }, ({ git }) => git("stash")],
  "own b.txt .* Move": [
    ({ write }) => write({ "b.txt": "x" }),
    moveAway("b.txt"),
  ],
  "own local.txt .* Move": [
    ({ write }) => write({ "local.txt": "ignored" }),
    moveAway("local.txt"),
  ],
  "own b.txt/? would": [({ write }) => write({ "b.txt/inner": "x" }), moveAway("b.txt")],
  "has moot/m1 itself checked out": [({ git }) => git("switch", "-q", "moot/m1"), toMain],
  "is on no branch": [({ git }) => git("switch", "-q", "--detach"), toMain],
  "main lacks .* nobody reviewed": [
    ({ git }) => git("commit", "-q", "--amend", "-m", "New"),
    usePatch,
  ],
  "a merge is under way": [
    ({ git }) => git("update-ref", "MERGE_HEAD", "HEAD"),
    ({ git }) => git("merge", "--abort"),
  ],
  "encryption covers a.txt": [
    ({ commit }) => commit({ ".gitattributes": "a.* filter=git-crypt\n" }),
    usePatch,
  ],
  "has conflicts in c.txt": [({ git, commit, write }) => {
    commit({ "c.txt": "1\n" });
    write({ "c.txt": "2\n" });
    git("stash");
    commit({ "c.txt": "3\n" });
    assert.throws(() => git("stash", "pop"));
  }, ({ git }) => git("add", "c.txt")],
  "index.lock": lock("index"),
  "HEAD.lock": lock("HEAD"),
  "main.lock": lock("refs/heads/main"),
};

for (const [words, [arrange, follow]] of Object.entries(OBSTACLES)) {
  Deno.test(`Apply leaves the tree as it was, and its advice works: ${words}`, async () => {
    await using site = await writingSite(project);
    const files = { "a.txt": "new\n", "b.txt": "b\n", ".gitignore": "", "local.txt": "x" };
    const candidate = await site.propose(files);
    const { git } = site.repo;
    arrange(site.repo);
    const state = () => [snapshot(site.project), git("rev-parse", "HEAD"), git("ls-files", "-s")];
    const before = state();
    const { message } = await site.apply(candidate).catch((error) => error);
    assert.match(message, new RegExp(`^Nothing was applied: .*${words}`));
    assert.deepEqual(state(), before);
    follow(site.repo, message, join(site.meetingFolder, patchName(candidate)));
    if (follow !== usePatch) await site.apply(candidate);
    for (const [path, text] of Object.entries(files)) {
      assert.equal(textOf(site.project, path), text);
    }
  });
}

Deno.test("a conflict resolved by hand counts as applied, until it is reverted", async () => {
  await using site = await writingSite(project);
  const { git, commit } = site.repo;
  const candidate = await site.propose({ "a.txt": "new\n" });
  commit({ "a.txt": "other\n" });
  const { message } = await site.apply(candidate).catch((error) => error);
  assert.throws(() => git(.../conflicts .* a\.txt.* run git (.*)\./.exec(message)[1].split(" ")));
  const resolved = commit({ "a.txt": "other\nnew\n" });
  assert.equal(await site.apply(candidate), resolved);
  git("revert", "-m1", "--no-edit", resolved);
  await assert.rejects(site.apply(candidate), /undone or rewritten it in a\.txt.*git apply --3way/);
  assert.throws(() => usePatch(site.repo, "", join(site.meetingFolder, patchName(candidate))));
  assert.match(textOf(site.project, "a.txt"), /<<<<.*other.*====.*new/s);
});

const UNDOINGS = {
  "merged and reverted": (
    git,
  ) => [git("merge", "--no-ff", "moot/m1"), git("revert", "-m1", "HEAD")],
  "fast-forwarded and half reverted": (git) => [git("merge", "moot/m1"), git("revert", "HEAD")],
  "merged with none of its content": (git) => git("merge", "--no-ff", "-s", "ours", "moot/m1"),
  "merged in an earlier version and reverted": (
    git,
  ) => [git("merge", "moot/m1^"), git("revert", "HEAD")],
};

for (const [name, undo] of Object.entries(UNDOINGS)) {
  Deno.test(`Apply brings in the whole of a candidate that was ${name}`, async () => {
    await using site = await writingSite(project);
    const first = await site.propose({ "a.txt": "new\n" });
    const candidate = await site.propose({ "b.txt": "b\n" }, first);
    const { git } = site.repo;
    git("config", "core.editor", "true");
    undo(git);
    await site.apply(candidate);
    assert.equal(git("diff", candidate.id, "HEAD") + git("status", "--short"), "");
  });
}

Deno.test("untracked, modified and staged work in other files stays through Apply", async () => {
  await using site = await writingSite(project);
  const { git, write } = site.repo;
  const candidate = await site.propose({ "b.txt": "b\n" });
  write({ "notes.txt": "mine\n", "a.txt": "edited\n", "staged.txt": "staged\n" });
  git("add", "staged.txt");
  const before = git("status", "--short");
  await site.apply(candidate);
  assert.equal(git("status", "--short"), before);
  assert.equal(git("diff", candidate.id, "HEAD"), "");
  assert.equal(textOf(site.project, "a.txt"), "edited\n");
});

Deno.test("Apply finishes what a killed git left half written", async () => {
  await using site = await writingSite(project);
  const candidate = await site.propose({
    "a.txt": "new\n",
    "b/b.txt": "b\n",
    "c.txt": "c\n".repeat(50_000),
  });
  // The system kills git when it comes to the large file.
  const killing = `#!/bin/sh
    case "$*" in *--ff-only*) ulimit -c 0; ulimit -f 16;; esac; exec ${systemPath()}/git "$@"`;
  plant(site.path, { "bin/git": killing });
  Deno.env.set("PATH", `${site.path}/bin:${systemPath()}`);
  const { message } = await site.apply(candidate).catch((error) => error);
  Deno.env.set("PATH", systemPath());
  assert.match(message, /Git did not finish \(it was killed\).*Apply again/);
  await assert.rejects(
    site.apply(candidate),
    /If none is running, delete \S+index\.lock, and retry/,
  );
  rmSync(join(site.project, ".git/index.lock"));
  await assert.rejects(site.apply(candidate), /your own c\.txt .* Move it away.* half written/);
  assert.equal(site.repo.git("diff", "--cached"), "");
  moveAway("c.txt")(site.repo);
  await site.apply(candidate);
  assert.equal(site.repo.git("diff", candidate.id) + site.repo.git("status", "--short"), "");
});

Deno.test("Apply refuses another branch than the one that was named", async () => {
  await using site = await writingSite(project);
  const candidate = await site.propose({ "b.txt": "b\n" });
  site.repo.git("switch", "-qc", "release");
  await assert.rejects(site.apply(candidate, { branch: "main" }), /now on release, not main/);
});

Deno.test("a clone in a moved repository's place is not taken for it", async () => {
  await using site = await writingSite(project);
  await site.propose({ "b.txt": "b\n" });
  const moved = `${site.project}-old`;
  renameSync(site.project, moved);
  assert.equal(await findOwner(site.work), null);
  makeRepo(site.project, {}).git("pull", "-q", moved, "main");
  assert.equal(await findOwner(site.work), null);
  assert.equal((await findOwner({ ...site.work, path: moved })).root, moved);
});

Deno.test("ignored, installed and submodule files that were written are named, and kept", async () => {
  await using site = await writingSite(project);
  const { git, write } = site.repo;
  git("update-index", "--add", "--cacheinfo", `160000,${git("rev-parse", "HEAD")},library`);
  git("commit", "-qm", "Add a submodule");
  write({ "library/old.c": "1", "library/same.c": "1", "node_modules/a/same.js": "1" });
  const leftOut = ["library/new.c", "library/old.c", "local.txt", "node_modules/a/patch.js"];
  await site.edit(Object.fromEntries([...leftOut, "__pycache__/a.pyc"].map((path) => [path, "2"])));
  await assert.rejects(
    site.commit(),
    /wrote library\/new\.c, .*local\.txt.* no file that git commits/,
  );
  const built = Array.from({ length: 60 }, (_, index) => [`build/${index}.o`, "2"]);
  const candidate = await site.propose({
    ...Object.fromEntries(built),
    ".gitignore": "local.txt\nbuild\n",
  });
  assert.deepEqual(candidate.leftOut, ["build/", ...leftOut]);
  await site.apply(candidate);
  const kept = `${site.dataDir}-work/m1/left-out-${candidate.id.slice(0, 12)}`;
  for (const path of [...leftOut, "build/1.o"]) assert.equal(textOf(kept, path), "2");
});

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
  const [leaveLock, removeLock] = lock("packed-refs");
  leaveLock(site.repo);
  removeLock(site.repo, (await removeCandidateWork(site.work).catch((error) => error)).message);
  await removeCandidateWork(site.work);
  assert.equal(git("branch", "--format=%(refname:short)"), "main\nmine");
  assert.equal(git("worktree", "list").split("\n").length, 1);
  assert(!existsSync(`${site.dataDir}-work/m1`));
});
