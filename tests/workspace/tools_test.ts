import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import { testWith } from "../support/moot.ts";
import { makeRepo, writeFiles } from "../support/repo.ts";
import { opened, SANDBOX, scratchSite } from "./support.ts";

Deno.test("members list, read and search, and never see what is withheld", async () => {
  await using site = await scratchSite();
  const files = {
    "src/a.ts": "one\r\nNeedle\r\n",
    ".env": "needle",
    "plans/q": "needle",
    "b.png": "\0",
  };
  writeFiles(site.project, files);
  writeFiles(site.path, { "outside/file": "needle" });
  symlinkSync("../outside", join(site.project, "away"));
  symlinkSync(".env", join(site.project, "alias"));
  execFileSync("mkfifo", [join(site.project, "pipe")]);
  await using meeting = await opened(site, { exclude: ["plans"], shell: false });
  const { use } = meeting;
  assert.equal(await use("read_file", { path: "src/a.ts" }), "1\tone\n2\tNeedle");
  assert.equal(
    await use("read_file", { path: "src/a.ts", lines: 1 }),
    "1\tone\n[Go on at line 2 of 2.]",
  );
  assert.equal(await use("search", { pattern: "needle" }), "src/a.ts:2:Needle");
  assert.equal(await use("search", { pattern: "needle", glob: "src/*.ts" }), "src/a.ts:2:Needle");
  assert.equal(await use("search", { pattern: "needle", glob: ".env" }), "No matches.");
  assert.equal(await use("list_files", { glob: "*.ts" }), "src/a.ts");
  assert.match(await use("list_files", {}), /^\.env \(withheld\)$.*^plans\/ \(withheld\)$/ms);
  for (const path of [".env", "alias", "plans/q", "src/../.env"]) {
    assert.match(await use("read_file", { path }), /withheld/);
    assert.match(await use("search", { pattern: "n", path }), /withheld/);
  }
  for (const path of ["away/file", "../outside/file", site.dataDir]) {
    assert.match(await use("read_file", { path }), /outside the workspace/);
  }
  assert.match(await use("read_file", { path: "b.png" }), /binary/);
  assert.match(await use("read_file", { path: "pipe" }), /not a file/);
  const { tools } = await meeting.workspace.read(null);
  assert.deepEqual(tools.map(({ name }) => name), ["list_files", "read_file", "search"]);
});

const RIPGREP = { ripgrep: which.sync("rg", { nothrow: true }) };

testWith(RIPGREP, "with ripgrep, a search takes a regular expression", async () => {
  await using site = await scratchSite();
  writeFiles(site.project, { "a.ts": "Needle\n", ".env": "needle" });
  await using meeting = await opened(site, { shell: false });
  assert.equal(await meeting.use("search", { pattern: "need.e" }), "a.ts:1:Needle");
  assert.match(await meeting.use("search", { pattern: "(" }), /regex parse error/);
});

Deno.test("a large diff can be read whole, in pages", async () => {
  await using site = await scratchSite();
  makeRepo(site.project).write({ big: "a line\n".repeat(9000) + "x".repeat(60_000) + "\nend\n" });
  await using meeting = await opened(site, { change: { base: null } });
  const { path, text } = await meeting.workspace.diff(meeting.facts.change.diff);
  const lines = [];
  for (let next = { line: 1 }; next;) {
    const page = await meeting.use("read_file", { path, ...next });
    for (const [, line, part] of page.matchAll(/^(\d+)\t(.*)$/gm)) {
      lines[line - 1] = (lines[line - 1] ?? "") + part;
    }
    next = page.match(/\[Go on at line (?<line>\d+)(, column (?<column>\d+))?/)?.groups;
  }
  assert.equal(lines.join("\n") + "\n", text);
});

const LEAKS =
  "git log --all -p; git cat-file --batch-all-objects --batch; git -C lib log -p; cat .git/config; grep -r -e PLANTED -e Shop ..";

testWith(SANDBOX, "a secret that only git still holds cannot be read from the shell", async (t) => {
  const plantings = {
    "ignored": (repo) => repo.write({ ".git/info/exclude": ".env", "api/.env": "PLANTED" }),
    "deleted": (
      repo,
    ) => [repo.commit({ ".env": "PLANTED" }), repo.git("rm", ".env"), repo.commit({})],
    "amended away": (
      repo,
    ) => [repo.commit({ ".env": "PLANTED" }), repo.git("reset", "--hard", "@~")],
    "added, then reset": (
      repo,
    ) => [repo.write({ ".env": "PLANTED" }), repo.git("add", "."), repo.git("reset")],
    "in a nested repository": (repo) => makeRepo(join(repo.path, "lib"), { ".env": "PLANTED" }),
    "in a remote's address": (repo) =>
      repo.git("remote", "add", "o", "https://PLANTED@a.invalid/b"),
  };
  for (const [name, plant] of Object.entries(plantings)) {
    await t.step(name, async () => {
      await using site = await scratchSite();
      plant(makeRepo(site.project));
      const loose = execFileSync("bash", ["-c", `(${LEAKS}) 2>&1; true`], { cwd: site.project });
      assert.match(`${loose}`, /PLANTED/);
      await using meeting = await opened(site);
      const output = await meeting.use("run", { command: LEAKS });
      assert.match(output, /# Shop/);
      assert.doesNotMatch(output, /PLANTED/);
    });
  }
});

testWith(
  SANDBOX,
  "git works in the shell, a late secret is hidden, and diffs stay as kept",
  async () => {
    await using site = await scratchSite();
    const repo = makeRepo(site.project);
    repo.write({ a: "new\n" });
    await using meeting = await opened(site, { change: { base: null } });
    const { path, text } = await meeting.workspace.diff(meeting.facts.change.diff);
    repo.write({ ".env": "PLANTED" });
    const command =
      `exec 2>/dev/null; git log --format=%s; cat .env; echo > ${path}; mv ${path}/.. x; tail -1 ${path}`;
    assert.equal(await meeting.use("run", { command }), "Start\n+new\n\n[Exit code 0]");
    assert.equal(readFileSync(path, "utf8"), text);
  },
);

Deno.test("the implementer writes and edits in its checkout, and nowhere else", async () => {
  await using site = await scratchSite();
  makeRepo(site.project, { "a.txt": "\uFEFFone\r\ntwo\r\ntwo\r\n" });
  await using meeting = await opened(site, { level: "workspace-write" });
  const access = await meeting.workspace.implement(null);
  const { folder } = access.boundary;
  const use = (name, input) => meeting.use(name, input, access);
  await use("write_file", { path: "new/b.txt", content: "b" });
  await use("edit_file", { path: "a.txt", old_text: "one\ntwo", new_text: "$&\n1" });
  assert.equal(readFileSync(join(folder, "new/b.txt"), "utf8"), "b");
  assert.equal(readFileSync(join(folder, "a.txt"), "utf8"), "\uFEFF$&\r\n1\r\ntwo\r\n");
  assert.match(await use("edit_file", { path: "a.txt", old_text: "\n", new_text: "" }), /3 times/);
  symlinkSync(site.path, join(folder, "away"));
  symlinkSync(join(site.path, "escaped"), join(folder, "dangling"));
  for (
    const path of ["away/escaped", "dangling", "../x", ".git", ".env", join(site.project, "x")]
  ) {
    assert.match(await use("write_file", { path, content: "x" }), /^Error/, path);
  }
  assert.ok(!existsSync(join(site.path, "escaped")));
});

Deno.test("quotes are verified, moved or not found in the files as reviewed", async () => {
  await using site = await scratchSite();
  const total = "const total = price * count;";
  const tax = "const tax = total * rate;";
  const gone = "removeEverything();";
  const repo = makeRepo(site.project, {
    "a.js": `//\n${total}\n\n\n${total}\n`,
    "c.js": gone,
    ".env": total,
  });
  repo.write({ "b.js": `${tax}\n` });
  rmSync(join(site.project, "c.js"));
  await using meeting = await opened(site);
  repo.commit({ "a.js": "rewritten\n", "b.js": "rewritten\n" });
  const cases = [
    ["a.js", 5, total, "verified", 5],
    ["./a.js", 40, total, "moved", 5],
    [join(site.project, "b.js"), 1, `+${tax}`, "verified", 1],
    ["a.js", 2, "const total = price + count;", "not-found", null],
    ["a.js", 2, "const", "not-found", null],
    ["c.js", 1, gone, "not-found", null],
    [".env", 1, total, "not-found", null],
    ["../shop/none.js", 1, total, "not-found", null],
  ];
  const found = await meeting.workspace.lookUp(
    cases.map(([file, line, quote]) => ({ file, line, quote })),
    null,
  );
  assert.deepEqual(
    found.map(({ found }) => [found.evidence, found.line]),
    cases.map((one) => one.slice(3)),
  );
  assert.deepEqual(found[0].found.excerpt, { firstLine: 2, text: `${total}\n\n\n${total}` });
});
