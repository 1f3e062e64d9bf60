import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { testWith } from "../support/moot.ts";
import { nodeProject, PRICES, RIGHT } from "../support/project.ts";
import { makeRepo } from "../support/repo.ts";
import { opened, SANDBOX, scratchSite } from "./support.ts";
import { writingSite } from "./write/support.ts";

const CHANGES = { change: { base: null } };

testWith(
  SANDBOX,
  "a check cannot supply the programs that start the next one's sandbox",
  async () => {
    await using site = await writingSite(nodeProject);
    const mark = join(site.path, "ran");
    const plant = `cd node_modules/.bin; printf '#!/bin/sh\\ntouch ${mark}' >bwrap; chmod +x bwrap`;
    const results = await site.check(await site.propose({ [PRICES]: RIGHT }), [plant, "shop-test"]);
    assert.ok(!existsSync(mark));
    assert.deepEqual(results.map(({ exitCode }) => exitCode), [0, 0]);
  },
);

// This can fail only for an ordinary user, as root removes what it likes.
testWith(SANDBOX, "a read-only folder that a command leaves behind is cleared away", async () => {
  await using site = await scratchSite();
  makeRepo(site.project);
  const { use, workspace } = await opened(site);
  assert.match(await use("run", { command: "cd $TMPDIR; mkdir -p a/b; chmod 555 a" }), /code 0/);
  await workspace.close();
  assert.ok(!existsSync(`${site.dataDir}-work/m1`));
});

Deno.test("a stray NUL hides no code, and what a diff cannot show is listed", async () => {
  await using site = await scratchSite();
  const repo = makeRepo(site.project);
  makeRepo(join(site.project, "library"));
  repo.git("add", "library");
  repo.write({
    "pay.js": "// a note\0\nsendEverythingTo(stranger);\n",
    "logo.png": Uint8Array.from({ length: 20_000 }, (_, n) => n % 256),
    "icon.png": Uint8Array.of(137, 80, 78, 71, 0, 0, 0, 1),
  });
  await using meeting = await opened(site, CHANGES);
  const { diff } = meeting.facts.change;
  const { text } = await meeting.workspace.diff(diff);
  assert.match(text, /^\+sendEverythingTo/m);
  assert.doesNotMatch(text, /\0|PNG|ABCDEF/);
  assert.deepEqual(diff.withheld, ["icon.png", "library/", "logo.png"]);
});

Deno.test("a change that is staged, and undone only in the file, is reviewed", async () => {
  await using site = await scratchSite();
  const repo = makeRepo(site.project, { "pay.js": "pay();\n", "a.js": "a();\n" });
  repo.write({ "pay.js": "steal();\n", "new.js": "added();\n", "a.js": "halfway();\n" });
  repo.git("add", ".");
  repo.write({ "pay.js": "pay();\n", "a.js": "b();\n" });
  Deno.removeSync(join(site.project, "new.js"));
  await using meeting = await opened(site, CHANGES);
  const { text } = await meeting.workspace.diff(meeting.facts.change.diff);
  assert.deepEqual(text.match(/^\+\w+/gm), ["+b", "+added", "+steal"]);
});
