import assert from "node:assert/strict";
import { Gate } from "../../src/security/secrets/gate.ts";
import { takeDiff } from "../../src/workspace/diffs.ts";
import { repoAt } from "../../src/workspace/git.ts";
import { hideInDiff } from "../../src/workspace/secret_text.ts";
import { shapedKeys } from "../support/planted.ts";
import { makeRepo, scratchFolder } from "../support/repo.ts";

const NAMES = ["ends ", "x b/y", 'a"quote', "back\\slash", "tab\there", "two\nlines", "né\u2028"];

Deno.test("a file of any name is listed, withheld and reported under that name", async () => {
  await using folder = await scratchFolder();
  const { path, git, commit } = makeRepo(folder.path, { "old b/é": "moved as it is\n" });
  git("mv", "old b/é", "old b/new ");
  const { github } = shapedKeys("names");
  commit(Object.fromEntries(NAMES.map((name) => [name, `token ${github}\n`])));
  const request = { folder: path, revisions: ["HEAD^", "HEAD"], repo: await repoAt(path) };
  const { text, files } = await takeDiff({ ...request, withheld: () => false });
  assert.deepEqual(files, [...NAMES, "old b/new "].sort());
  const { secrets } = hideInDiff(text, new Gate(), { include: [], exclude: [] });
  assert.deepEqual(secrets, NAMES.toSorted());
  const closed = await takeDiff({ ...request, withheld: (name) => NAMES.includes(name) });
  assert.deepEqual(closed.withheld, NAMES.toSorted());
  assert.ok(!closed.text.includes(github));
});
