// Workspaces and temporary folders in the places where other systems and accounts have them.
import assert from "node:assert/strict";
import { mkdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { openWorkdir } from "../../src/members/cli/program.ts";
import { browse } from "../../src/workspace/browse.ts";
import { runInBoundary } from "../../src/workspace/sandbox.ts";
import { useEnvironment } from "../support/environment.ts";
import { testWith } from "../support/moot.ts";
import { makeRepo, writeFiles } from "../support/repo.ts";
import { listener, opened, SANDBOX, scratchSite, survey } from "./support.ts";

const withVariables = (variables) => useEnvironment({ ...Deno.env.toObject(), ...variables });

testWith(
  SANDBOX,
  "a project in a cloud folder is a workspace, and its neighbours stay hidden",
  async () => {
    await using site = await scratchSite();
    const home = join(site.path, "home");
    using _ = withVariables({ HOME: home });
    const drives = ["CloudStorage/OneDrive-Shop (Work)", "Mobile Documents/com~apple~CloudDocs"];
    writeFiles(home, { "Library/Keychains/login": "planted\n" });
    for (const [at, name] of drives.entries()) {
      const drive = join(home, "Library", name);
      makeRepo(join(drive, "shop"));
      writeFiles(drive, { "tax.txt": "planted\n" });
      symlinkSync(drive, join(home, `drive${at}`));
      await using it = await opened({ ...site, project: `~/drive${at}/shop` });
      assert.equal(it.facts.path, join(drive, "shop"));
      const command = "cat README.md ../tax.txt ~/Library/Keychains/login";
      const output = await it.use("run", { command });
      assert.match(output, /# Shop/);
      assert.doesNotMatch(output, /planted/);
    }
    const listed = async (path) =>
      (await browse(path, site.dataDir)).folders.map(({ name }) => name);
    assert.deepEqual(await listed("~/Library"), ["CloudStorage", "Mobile Documents"]);
    assert.deepEqual(await listed("~/Library/CloudStorage"), ["OneDrive-Shop (Work)"]);
    await assert.rejects(listed("~/Library/Keychains"), /cannot be browsed/);
    await assert.rejects(survey({ ...site, project: "~/Library" }), /cannot be a workspace/);
  },
);

testWith(
  SANDBOX,
  "the sandbox's proxy answers whatever the temporary folder is called",
  async () => {
    await using site = await scratchSite();
    await using own = listener();
    const scratch = join(site.path, "scratch");
    mkdirSync(site.project);
    const limits = { denyRead: [], allowRead: [], denyWrite: [], network: true, shell: true };
    const boundary = { level: "workspace-write", folder: site.project, scratch, ...limits };
    // The proxy turns down this machine's own listeners, and its answer shows that it was reached.
    const command =
      `curl -s -o /dev/null -w '%{http_code}' --noproxy '' http://127.0.0.1:${own.port}`;
    for (const name of ["t".repeat(100), "a,b"]) {
      mkdirSync(join(site.path, name));
      using _ = withVariables({ TMPDIR: join(site.path, name) });
      assert.equal((await runInBoundary(boundary, command)).output, "403");
    }
  },
);

Deno.test("a coding CLI's private folder can hold a socket, however long TMPDIR is", async () => {
  await using site = await scratchSite();
  const long = join(site.path, "t".repeat(100));
  mkdirSync(long);
  using _ = withVariables({ TMPDIR: long });
  await using workdir = await openWorkdir();
  const path = join(workdir.tmp, "claude-socks-0123456789abcdef.sock");
  Deno.listen({ transport: "unix", path }).close();
  assert.equal(statSync(workdir.root).mode & 0o777, 0o700);
});
