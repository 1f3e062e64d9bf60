import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { findRepo } from "../../../src/workspace/git.ts";
import { mergeIntoFiles } from "../../../src/workspace/write/into_files.ts";
import { snapshot } from "../../support/project.ts";
import { makeRepo } from "../../support/repo.ts";
import { scratchSite } from "../support.ts";

/** Uncommitted work, and a fix of it that edits one file, deletes one and adds two. */
async function fixOfUncommitted(site) {
  const repo = makeRepo(site.project, { ".gitignore": "out/\n*.local\n" });
  const work = { "edited.txt": "Wrong\n", "deleted.txt": "Spare\n" };
  repo.git("switch", "--quiet", "--detach");
  const base = repo.commit(work);
  rmSync(join(repo.path, "deleted.txt"));
  repo.write({ "a.local/added.txt": "New\n" });
  repo.git("add", "--force", "a.local");
  const id = repo.commit({ "edited.txt": "Right\n", "out": "A file\n" });
  repo.git("switch", "--quiet", "main");
  repo.write(work);
  const owner = await findRepo(repo.path);
  return { repo, apply: () => mergeIntoFiles(owner, { base, id }) };
}

Deno.test("a fix edits, deletes and adds files, stages nothing, and can be applied twice", async () => {
  await using site = await scratchSite();
  const { repo, apply } = await fixOfUncommitted(site);
  await apply();
  await apply();
  const read = (path) => readFileSync(join(repo.path, path), "utf8");
  assert.deepEqual(["edited.txt", "a.local/added.txt"].map(read), ["Right\n", "New\n"]);
  assert.ok(!existsSync(join(repo.path, "deleted.txt")));
  assert.equal(repo.git("status", "--porcelain"), "?? edited.txt\n?? out");
});

for (const path of ["deleted.txt", "a.local/added.txt", "a.local", "out/kept.txt"]) {
  Deno.test(`a fix changes nothing if the owner has since written ${path}`, async () => {
    await using site = await scratchSite();
    const { repo, apply } = await fixOfUncommitted(site);
    repo.write({ [path]: "Mine\n" });
    const before = snapshot(repo.path);
    await assert.rejects(apply, /Nothing was applied/);
    assert.deepEqual(snapshot(repo.path), before);
  });
}
