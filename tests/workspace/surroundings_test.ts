import assert from "node:assert/strict";
import { chmodSync, existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { runThrough } from "../../src/workspace/canaries.ts";
import { systemPath, testWith } from "../support/moot.ts";
import { makeVenv } from "../support/project.ts";
import { makeRepo, writeFiles } from "../support/repo.ts";
import { hasTool, realTools } from "../support/tools.ts";
import { opened, SANDBOX, scratchSite } from "./support.ts";

const PRIVATE = [
  ...["code/other/.env", "code/other/main.js", "code/main/notes", "Documents/tax.txt"],
  ...["deploy.pem", ".openai", ".config/app/token", ".local/share/Trash/files/old", "bin/.env"],
  ...[".cargo/credentials.toml", "code/lib/.env", "code/lib/.git/config", "../beside/.env"],
  ...["code/scripts/.env", "code/shop/.env", "code/shop/app/.env", "crowd-7"],
];

/** A crowded home, in which the workspace is one package of a linked worktree. */
function furnish(home) {
  const main = makeRepo(join(home, "code/main"), { "app/a.txt": "own\n", "top.txt": "top\n" });
  main.git("worktree", "add", "../shop");
  const programs = {
    "apps/sdk/bin/compile": `cat ${home}/apps/sdk/lib/text`,
    "bin/mine": "echo mine",
    "apps/single": "echo single",
    "code/scripts/bin/script": "echo script",
  };
  writeFiles(home, {
    ...Object.fromEntries(Array.from({ length: 3000 }, (_, n) => [`crowd-${n}`, ""])),
    ...Object.fromEntries(PRIVATE.map((path) => [path, `SECRET ${path}\n`])),
    ...Object.fromEntries(Object.entries(programs).map(([path, s]) => [path, `#!/bin/sh\n${s}`])),
    "code/shared/text": "passed\n",
    "apps/sdk/lib/text": "sdk\n",
    ".cargo/registry/crate": "crate\n",
    "code/scripts/.git/HEAD": "",
    "code/scripts/lib/code": "",
    "code/lib/package.json": "linked\n",
    "code/pylib/pyproject.toml": "editable\n",
    "code/main/.git/info/exclude": "node_modules\n.venv\n.env\n",
  });
  writeFiles(makeVenv(join(home, "code/shop/.venv")), {
    "pylib-1.dist-info/direct_url.json": JSON.stringify({
      url: `file://${home}/code/pylib`,
      dir_info: { editable: true },
    }),
  });
  for (const path of Object.keys(programs)) chmodSync(join(home, path), 0o755);
  mkdirSync(join(home, "code/shop/node_modules"));
  symlinkSync("../../lib", join(home, "code/shop/node_modules/lib"));
  symlinkSync(join(home, "Documents"), join(home, "code/shop/node_modules/papers"));
  symlinkSync("../apps/single", join(home, "bin/single"));
  symlinkSync("apps/sdk", join(home, ".current"));
  return [".current/bin", "bin", "code/scripts/bin", ""].map((path) => join(home, path));
}

const WORK = `cat a.txt ../top.txt; git log --format=%s -1 main; compile; mine; single; script
cat ~/.cargo/registry/crate ../node_modules/lib/package.json ~/code/pylib/pyproject.toml
cat "$SHARED/text"`;
const WORKED = "own top Start sdk mine single script crate linked editable passed".split(" ");
const PRYING = `(cd ~; cat ${PRIVATE.join(" ")}) 2>/dev/null; touch ~/Documents/x ~/x 2>/dev/null`;
const SCRIPT = `${WORK}\n${PRYING}\ntouch made 2>/dev/null && echo wrote; true`;
const words = (output) => output.trim().split("\n");

for (const launcher of ["moot", "codex", "claude"]) {
  const needs = launcher === "moot" ? SANDBOX : { [launcher]: hasTool(launcher) };
  testWith(needs, `${launcher}'s shell has the project and its tools, and no more`, async () => {
    await using site = await scratchSite();
    await using tools = await realTools();
    const home = join(site.path, "home");
    Deno.env.set("HOME", home);
    Deno.env.set("MOOT_CLI_ENV_PASSTHROUGH", "SHARED");
    Deno.env.set("SHARED", join(home, "code/shared"));
    Deno.env.set("PATH", [...furnish(home), ...tools.path, systemPath()].join(":"));
    const project = join(home, "code/shop/app");
    const dataDir = join(home, ".local/share/moot");
    const level = "workspace-write";
    await using meeting = await opened({ ...site, project, dataDir }, { level, acknowledge: true });
    const { workspace } = meeting;
    const run = ({ boundary }, script = SCRIPT) =>
      runThrough(launcher, boundary, script, AbortSignal.timeout(60_000));

    const reader = await workspace.read(null);
    assert.deepEqual(words(await run(reader)), WORKED);
    assert.deepEqual(words(await run(await workspace.implement(null))), [...WORKED, "wrote"]);
    if (launcher === "moot") {
      const commit = await workspace.commit(1, "Make it");
      const checks = workspace.check(commit, [SCRIPT], AbortSignal.timeout(60_000), () => {});
      assert.deepEqual(words((await Array.fromAsync(checks))[0].output), [...WORKED, "wrote"]);
    }
    assert.ok(!existsSync(join(home, "x")));
    const loose = await run({ boundary: { ...reader.boundary, level: "full-access" } }, PRYING);
    assert.equal(words(loose).length, PRIVATE.length);
  });
}

testWith(SANDBOX, "a package's checkouts hide the secrets tracked in the rest of it", async () => {
  await using site = await scratchSite();
  makeRepo(site.project, { "app/a.txt": "own\n", "top.txt": "top\n", "api/.env": "SECRET\n" });
  const project = join(site.project, "app");
  await using meeting = await opened({ ...site, project }, { level: "workspace-write" });
  const command = "cat ../top.txt ../api/.env; echo new > a.txt";
  const drafted = await meeting.use("run", { command }, await meeting.workspace.implement(null));
  const voter = await meeting.workspace.read(await meeting.workspace.commit(1, "Change it"));
  for (const output of [drafted, await meeting.use("run", { command }, voter)]) {
    assert.match(output, /^top$/m);
    assert.doesNotMatch(output, /SECRET/);
  }
});
