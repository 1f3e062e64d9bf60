import assert from "node:assert/strict";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { inProcessMoot, scratchMoot, testWith } from "../support/moot.ts";
import { makeRepo, scratchFolder, writeFiles } from "../support/repo.ts";
import { startGitServer } from "../workspace/git_server.ts";
import { SANDBOX } from "../workspace/support.ts";

testWith(
  SANDBOX,
  "Inspect shows git, secrets, documents and canaries, and a document attaches",
  async () => {
    await using moot = await inProcessMoot();
    const repo = makeRepo(join(moot.home, "shop"));
    const rtf = String.raw`{\rtf1\ansi Refunds take ten days.}`;
    repo.write({ ".env": "KEY=1", ".env.example": "KEY=", "docs/terms.rtf": rtf });
    const found = await moot.json(["inspect", repo.path]);
    assert.deepEqual([found.git.branch, found.git.changed], ["main", 3]);
    assert.deepEqual([found.withheld, found.documents], [[".env"], ["docs/terms.rtf"]]);
    assert.deepEqual(found.sandboxes.map(({ problem }) => problem), [null, null]);
    assert.match(
      (await moot.run(["inspect", repo.path])).stdout,
      /read-only +holds +7 of 7 canaries blocked/,
    );

    writeFiles(moot.home, { "private.rtf": rtf });
    symlinkSync("../private.rtf", join(repo.path, "link.rtf"));
    const attach = async (file) =>
      await (await moot.fetch("/api/workspaces/attach", { body: { path: repo.path, file } }))
        .json();
    assert.equal((await attach("docs/terms.rtf")).problem, null);
    for (const file of ["link.rtf", "../private.rtf", ".env"]) {
      assert.match((await attach(file)).error.message, /cannot be attached/);
    }
  },
);

Deno.test("Browse starts at home, marks repositories, and stays out of hidden folders", async () => {
  await using moot = await inProcessMoot();
  makeRepo(join(moot.home, "shop"));
  writeFiles(moot.home, { ".ssh/keys/a": "", "notes/a": "", "file": "" });
  await moot.start();
  const browse = async (path = "") =>
    await (await moot.fetch(`/api/workspaces/browse?path=${path}`)).json();
  const { folders, objection } = await browse();
  assert.deepEqual(folders.map(({ name, repository }) => [name, repository]), [["notes", false], [
    "shop",
    true,
  ]]);
  assert.match(objection, /home folder/);
  assert.equal((await browse("~/shop")).objection, null);
  for (const path of ["~/.ssh", moot.dataDir]) {
    assert.equal((await browse(path)).error.code, "forbidden");
  }
});

Deno.test("playbooks lists the eight, and prints a brief", async () => {
  await using moot = await scratchMoot();
  const playbooks = await moot.json(["playbooks"]);
  assert.equal(new Set(playbooks.map(({ brief }) => brief)).size, 8);
  assert.deepEqual(playbooks.map(({ failOn }) => failOn), Array(8).fill("high"));
  assert.match((await moot.run(["playbooks", "bugs"])).stdout, /^Find the bugs.*unexamined/s);
});

Deno.test("a clone is shallow, refreshes in place, and never loses local work", async () => {
  await using served = await scratchFolder();
  const upstream = makeRepo(join(served.path, "team/shop"));
  const first = upstream.commit({ a: "1\n" });
  await using server = await startGitServer(served.path);
  await using moot = await inProcessMoot({ env: server.env });
  const clone = (suffix = "") => moot.json(["clone", `${server.url}/team/shop${suffix}`]);
  const { path, head, outcome } = await clone(".git");
  assert.deepEqual([head, outcome], [first, "cloned"]);
  assert.ok(path.startsWith(join(moot.home, "moot-repos")));
  const local = makeRepo(path, {});
  assert.equal(local.git("rev-list", "--count", "HEAD"), "1");
  assert.equal((await clone("/")).outcome, "current");

  upstream.git("commit", "--amend", "--message", "Rewritten");
  const second = upstream.commit({ a: "2\n" });
  assert.equal((await clone()).head, second);
  assert.equal(readFileSync(join(path, "a"), "utf8"), "2\n");

  upstream.commit({ "notes.local": "theirs\n" });
  local.write({ ".git/info/exclude": "*.local\n", "notes.local": "mine\n" });
  assert.match((await clone()).message, /left as it is.*notes\.local/);
  assert.equal(readFileSync(join(path, "notes.local"), "utf8"), "mine\n");

  upstream.commit({ a: "3\n" });
  local.write({ a: "mine\n" });
  assert.match((await clone()).message, /uncommitted work/);
  const mine = local.commit({});
  const kept = await clone();
  assert.deepEqual([kept.outcome, kept.head], ["kept", mine]);
});

Deno.test("a branch is cloned beside the default one, and refreshed there", async () => {
  await using served = await scratchFolder();
  const upstream = makeRepo(join(served.path, "team/shop"));
  await using server = await startGitServer(served.path);
  await using moot = await inProcessMoot({ env: server.env });
  const clone = ["clone", `${server.url}/team/shop`];
  const main = await moot.json(clone);
  upstream.git("checkout", "-b", "fix/till");
  for (const outcome of ["cloned", "updated"]) {
    const head = upstream.commit({ a: outcome });
    const cloned = await moot.json([...clone, "--branch", "fix/till"]);
    assert.deepEqual([cloned.path, cloned.head, cloned.outcome], [
      `${main.path}@fix%2Ftill`,
      head,
      outcome,
    ]);
  }
  assert.equal((await moot.json(clone)).head, main.head);
  assert.match((await moot.run([...clone, "--branch=nope"])).stderr, /no branch or tag named nope/);
  assert.match(
    (await moot.run([...clone, "--branch=../x"])).stderr,
    /cannot be the name of a branch/,
  );
});

Deno.test("a clone uses git's own credentials, never prompts, and says what failed", async () => {
  await using served = await scratchFolder();
  makeRepo(join(served.path, "private/shop"));
  await using server = await startGitServer(served.path);
  await using moot = await inProcessMoot({ env: server.env });
  const url = `${server.url}/private/shop`;
  const failures = [
    [url, /could not read Username.*sign git in/],
    [`${server.url}/none`, /not found.*Check the address/],
    [url.replace("https", "http"), /https address/],
    [url.replace("//", "//owner:sesame@"), /Leave the credentials out/],
    [served.path, /https address/],
  ];
  for (const [address, message] of failures) {
    const { code, stderr } = await moot.run(["clone", address]);
    assert.equal(code, 1);
    assert.match(stderr, message);
  }
  assert.deepEqual(readdirSync(join(moot.home, "moot-repos")), []);
  writeFiles(moot.home, {
    ".gitconfig": '[credential]\nhelper = "!echo username=owner; echo password=sesame; :"\n',
  });
  assert.equal((await moot.json(["clone", url])).outcome, "cloned");
});
