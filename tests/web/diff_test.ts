import assert from "node:assert/strict";
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { takeDiff } from "../../src/workspace/diffs.ts";
import { repoAt } from "../../src/workspace/git.ts";
import { parseDiff } from "../../web/diff/diff.ts";
import { makeRepo, scratchFolder } from "../support/repo.ts";

Deno.test("the diff view keeps files, lines and hidden characters straight", async () => {
  await using folder = await scratchFolder();
  const { path, git, commit } = makeRepo(folder.path, {
    "a.sql": "keep\n-- a comment\n",
    "link": "a file\n",
    "old name": "moved as it is\n",
  });
  git("mv", "old name", "né");
  rmSync(join(path, "link"));
  symlinkSync("a.sql", join(path, "link"));
  commit({ "a.sql": "keep\n++ b/other\ndiff --git a/x b/x\nif \u202ex", "z.bin": "\0\0" });
  const request = { folder: path, revisions: ["HEAD^", "HEAD"], withheld: () => false };
  const { text, files } = await takeDiff({ ...request, repo: await repoAt(path) });
  const [sql, link, moved, binary] = parseDiff(text, files);
  assert.deepEqual(sql.lines.filter(({ kind }) => kind !== "note"), [
    { kind: "same", old: 1, new: 1, text: "keep" },
    { kind: "removed", old: 2, text: "-- a comment" },
    { kind: "added", new: 2, text: "++ b/other" },
    { kind: "added", new: 3, text: "diff --git a/x b/x" },
    { kind: "added", new: 4, text: "if <U+202E>x" },
  ]);
  assert.deepEqual([link.path, link.marks], ["link", ["deleted", "new link"]]);
  assert.deepEqual([moved.path, moved.marks, moved.lines], ["né", ["renamed from old name"], []]);
  assert.match(`${binary.path} ${binary.lines[0].text}`, /^z\.bin Binary file/);
});
