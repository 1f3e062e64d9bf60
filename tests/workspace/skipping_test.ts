import assert from "node:assert/strict";
import { join } from "node:path";
import { textToRead } from "../../src/workspace/diff_pieces.ts";
import { makeRepo } from "../support/repo.ts";
import { changeOf, scratchSite } from "./support.ts";

const reasons = ({ skipped }) =>
  Object.fromEntries(skipped.map(({ path, reason }) => [path, reason]));
const filled = (paths) => Object.fromEntries(paths.map((path) => [path, `text of ${path}\n`]));

Deno.test("well-known files are counted and not sent, and stay in the kept diff", async () => {
  await using site = await scratchSite();
  const repo = makeRepo(site.project, { "web/yarn.lock": "a\nb\n", "app.js": "1\n" });
  repo.write(
    filled(["web/yarn.lock", "x.min.js", "api.pb.go", "vendor/a.go", "app/vendor/pay.rb"]),
  );
  const change = await changeOf(site);
  assert.deepEqual(reasons(change), {
    "api.pb.go": "generated",
    "vendor/a.go": "vendored",
    "web/yarn.lock": "lock file",
    "x.min.js": "minified",
  });
  const { added, removed } = change.skipped[2];
  assert.deepEqual([added, removed], [1, 2]);
  assert.match(change.text, /\+text of web\/yarn\.lock/);
  assert.deepEqual(textToRead(change.text, change).match(/text of .*/g), [
    "text of app/vendor/pay.rb",
  ]);

  const chosen = await changeOf(site, {
    skip: ["*.rb", "*.go"],
    read: ["yarn.lock", "vendor/a.go"],
  });
  assert.deepEqual(Object.keys(reasons(chosen)), ["api.pb.go", "app/vendor/pay.rb", "x.min.js"]);
});

Deno.test("only the base's attributes count, so a change cannot hide its own files", async () => {
  await using site = await scratchSite();
  const attributes = "gen/** linguist-generated\ngen/own.js -linguist-generated\n" +
    "ext/** linguist-vendored=true\r\n*.lock linguist-generated=false\n";
  const repo = makeRepo(site.project, {
    "pkg/.gitattributes": attributes,
    "pkg/auth.js": "a line of the check\n".repeat(20),
  });
  repo.git("switch", "--quiet", "--create", "next");
  repo.git("rm", "--quiet", "pkg/auth.js");
  repo.commit({
    ...filled(["pkg/gen/a b.js", "pkg/gen/own.js", "pkg/ext/é.c", "pkg/yarn.lock", "pkg/new.js"]),
    "pkg/ext/auth.js": `${"a line of the check\n".repeat(20)}return true\n`,
    "pkg/.gitattributes": "* linguist-generated\n",
  });
  const change = await changeOf(site, {
    path: join(site.project, "pkg"),
    change: { base: "main" },
  });
  assert.deepEqual(reasons(change), {
    "ext/é.c": "vendored, by .gitattributes",
    "gen/a b.js": "generated, by .gitattributes",
  });
});

Deno.test("pieces hold every character to be read, and know their lines", async () => {
  await using site = await scratchSite();
  const numbered = (count) =>
    Array.from({ length: count }, (_, at) => `line ${at + 1} of a file\n`);
  const repo = makeRepo(site.project, { "old.txt": numbered(3000).join("") });
  repo.write({
    "a.lockfile": "x\rdiff --git a/b b/b\n",
    "long.txt": `${"😀".repeat(5000)}\n${numbered(500).slice(1).join("")}`,
    "old.txt": numbered(3000).map((line, at) => at % 9 ? line : line.toUpperCase()).join(""),
  });
  const change = await changeOf(site);
  const text = textToRead(change.text, change);
  const texts = change.pieces.map(({ start, end }) => text.slice(start, end));
  assert.equal(texts.join(""), text);
  assert(texts.every((piece) => piece.length <= 3000 && piece.isWellFormed()));
  const within = change.pieces.filter((_, at) => /^(@@.*\n)?[+ ]line/i.test(texts[at]));
  assert(within.length > 10);
  for (const { start, newLine } of within) {
    assert.equal(Number(text.slice(start).match(/^[+ ]line (\d+)/im)[1]), newLine);
  }
});

Deno.test("a change past the limit is refused with its largest files, and skipping them works", async () => {
  await using site = await scratchSite();
  const row = `${"a, b, ".repeat(200)}\n`;
  makeRepo(site.project).write({
    "a.csv": row.repeat(15_000),
    "b.csv": row.repeat(3000),
    "c.js": "1",
  });
  await assert.rejects(changeOf(site), {
    code: "too-large",
    message: /over 20 million.*a\.csv \(18\.0 MB\), b\.csv \(3\.6 MB\).*--skip a\.csv/,
  });
  const { pieces } = await changeOf(site, { skip: ["*.csv"] });
  assert.deepEqual(pieces.map(({ path }) => path), ["c.js"]);
});

Deno.test("the commits' whole messages are kept, oldest first and within a bound", async () => {
  await using site = await scratchSite();
  const repo = makeRepo(site.project);
  repo.commit({ "a": "1" }, "Round down\n\nThe bank does.");
  repo.commit({ "a": "2" }, `Explain\n\n${"at length ".repeat(1000)}`);
  const since = async (base) => (await changeOf(site, { change: { base } })).facts.change.messages;
  assert.match(
    await since("HEAD~2"),
    /^Commit \w+\nRound down\n\nThe bank does\.\n\nCommit.*not shown\.\)$/s,
  );
  for (const a of "3456") repo.commit({ a }, "long ".repeat(700));
  assert.match(await since("HEAD~6"), /^\(Not shown: 2 earlier commits\.\)/);
});
