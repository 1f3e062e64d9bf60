import assert from "node:assert/strict";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { runInBoundary } from "../../src/workspace/sandbox.ts";
import { testWith } from "../support/moot.ts";
import { fingerprint, makeRepo, writeFiles } from "../support/repo.ts";
import { listener, SANDBOX, scratchSite } from "./support.ts";

function boundaryOf(site, overrides = {}) {
  const scratch = join(site.path, "work/m1/scratch");
  for (const folder of [scratch, site.project]) mkdirSync(folder, { recursive: true });
  const denyRead = [site.dataDir, join(site.path, "work")];
  const limits = { denyRead, allowRead: [], denyWrite: [], network: false, shell: true };
  return { level: "read-only", folder: site.project, scratch, ...limits, ...overrides };
}

testWith(SANDBOX, "a read-only command reads, and writes only in its scratch folder", async () => {
  await using site = await scratchSite();
  makeRepo(site.project);
  const before = fingerprint(site.project);
  const { code, output } = await runInBoundary(
    boundaryOf(site),
    `cat README.md; git status --short; touch new ../new 2>/dev/null; echo kept > $TMPDIR/a
     cat $TMPDIR/a >&2; echo "it's \\$5!"; exit 7`,
  );
  assert.deepEqual({ code, output }, { code: 7, output: "# Shop\nkept\nit's $5!\n" });
  assert.deepEqual(fingerprint(site.project), before);
  assert.ok(!existsSync(join(site.path, "new")));
});

testWith(SANDBOX, "denied paths cannot be read, whatever their names", async () => {
  await using site = await scratchSite();
  const secrets = ["shop/.env", "shop/app/[id]/.env", "shop/a b*/it's\n.key", "data/key"];
  writeFiles(site.path, Object.fromEntries(secrets.map((path) => [path, "planted\n"])));
  writeFiles(site.path, { "work/m2/scratch/diff": "planted\n", "shop/open": "planted\n" });
  const boundary = boundaryOf(site);
  boundary.denyRead.push(...secrets.map((path) => join(site.path, path)));
  const { output } = await runInBoundary(boundary, "grep -rls planted ..");
  assert.equal(output, "../shop/open\n");
});

testWith(
  SANDBOX,
  "the write level writes in its folder, bar git's files, without litter",
  async () => {
    await using site = await scratchSite();
    const folder = join(site.path, "work/m1/implement");
    const repo = makeRepo(folder);
    writeFiles(folder, { ".env": "planted\n" });
    const denyWrite = [join(folder, ".git")];
    const boundary = boundaryOf(site, { level: "workspace-write", folder, denyWrite });
    boundary.denyRead.push(join(folder, ".env"));
    const { output } = await runInBoundary(
      boundary,
      "exec 2>/dev/null; touch new .git/new; cat .env; ls -A",
    );
    assert.deepEqual(output.trim().split("\n").sort(), [".env", ".git", "README.md", "new"]);
    assert.equal(repo.git("status", "--short"), "?? .env\n?? new");
    assert.ok(!existsSync(join(folder, ".git/new")));
  },
);

testWith(SANDBOX, "the host's listeners are out of reach, with the network on or off", async () => {
  await using site = await scratchSite();
  await using tcp = listener();
  const socket = join(site.path, "host.sock");
  await using _unix = Deno.serve({ path: socket, onListen() {} }, () => new Response("reached"));
  const url = `http://127.0.0.1:${tcp.port}`;
  const command =
    `curl -s ${url}; curl -s --noproxy '' ${url}; curl -s --unix-socket ${socket} ${url}`;
  for (const network of [false, true]) {
    const { output } = await runInBoundary(boundaryOf(site, { network }), command);
    assert.doesNotMatch(output, /reached/);
  }
  assert.equal(tcp.visits(), 0);
  const loose = await runInBoundary(boundaryOf(site, { level: "full-access" }), command);
  assert.equal(loose.output, "reached".repeat(3));
});

testWith(SANDBOX, "a command gets a minimal environment, and ends when told to", async () => {
  await using site = await scratchSite();
  const stop = new AbortController();
  const result = await runInBoundary(boundaryOf(site), "env; echo ready; sleep 600", {
    signal: stop.signal,
    onOutput: (text) => text.includes("ready") && stop.abort(),
  });
  assert.ok(result.stopped);
  assert.match(result.output, /^HOME=/m);
  assert.doesNotMatch(result.output, /^(DENO|MOOT)_/m);
});

testWith(SANDBOX, "a sandbox that cannot start is a refusal, not a failed command", async () => {
  await using site = await scratchSite();
  const boundary = boundaryOf(site, { folder: join(site.path, "gone") });
  await assert.rejects(runInBoundary(boundary, "true"), /sandbox could not start.*gone/);
});

testWith(SANDBOX, "a command cannot undo its own mounts, even as root", async () => {
  await using site = await scratchSite();
  writeFiles(site.path, { "shop/.env": "planted\n", "data/key": "planted\n" });
  const boundary = boundaryOf(site);
  boundary.denyRead.push(join(site.project, ".env"));
  const command =
    "umount -l .env ../data; mount -o remount,bind,rw /; cat .env ../data/key; touch new";
  assert.doesNotMatch((await runInBoundary(boundary, command)).output, /planted/);
  assert.ok(!existsSync(join(site.project, "new")));
});
