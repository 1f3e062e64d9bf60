import assert from "node:assert/strict";
import { join } from "node:path";
import { checkOutBug } from "../../src/workspace/past_fixes/checkout.ts";
import { findPastBugs } from "../../src/workspace/past_fixes/find.ts";
import { openFixSource } from "../../src/workspace/past_fixes/source.ts";
import { shopWithFixes } from "../e2e/eval/past_bugs.ts";
import { makeRepo, scratchFolder } from "../support/repo.ts";

Deno.test("a past bug's checkout has one commit, and no object or setting that tells of the fix", async () => {
  await using scratch = await scratchFolder();
  const owner = shopWithFixes({ moot: { cwd: scratch.path } });
  const source = await openFixSource(owner.path, join(scratch.path, "data"));
  const [, bug] = await findPastBugs(source, 2);
  const root = join(scratch.path, "code");
  await checkOutBug(source, bug, root);
  const git = (...args) => owner.git("-C", root, ...args);
  assert.equal(git("log", "--all", "--reflog", "--format=%s"), "Start");
  assert.deepEqual([git("for-each-ref"), git("diff", "--numstat")], ["", "1\t1\tcart.js"]);
  const everything = git("cat-file", "--batch-all-objects", "--batch") + git("config", "--list");
  assert.doesNotMatch(everything + git("count-objects", "-v"), /HINT|owners-shop|alternate/);
});

Deno.test("an edit within a docstring or a block comment is no bug, and one within a string is", async () => {
  await using scratch = await scratchFolder();
  const python = (doc, query) =>
    `def find():\n    """Finds.\n\n    ${doc}\n    """\n    return """\n    ${query}\n    """\n`;
  const script = (doc) => `/**\n * ${doc}\n */\nfind();\n`;
  const owner = makeRepo(join(scratch.path, "shop"), {
    "a.py": python("One", "SELECT a"),
    "a.js": script("One"),
  });
  owner.commit({ "a.py": python("Two", "SELECT a"), "a.js": script("Two") }, "Fix layout");
  owner.commit({ "a.py": python("Three", "SELECT b") }, "Fix the query");
  const bugs = await findPastBugs(await openFixSource(owner.path, join(scratch.path, "data")), 5);
  assert.deepEqual(bugs.map(({ files }) => files), [
    [{ path: "a.py", places: [{ first: 7, last: 7, before: 6 }], comments: [4] }],
  ]);
});
