// Secrets that git cuts short, or that are not in UTF-8.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { Gate } from "../../src/security/secrets/gate.ts";
import { shapedKeys } from "../support/planted.ts";
import { makeRepo } from "../support/repo.ts";
import { changeOf, scratchSite, survey } from "./support.ts";
import { writingSite } from "./write/support.ts";

const PASSWORD = ["Grüße", "4711x"].join("");
const LEGACY = `; Größe für Käufer\npassword=${PASSWORD}\n`;

Deno.test("no part of a secret is left in a hunk's heading or a long commit subject", async () => {
  await using site = await scratchSite();
  const { github } = shapedKeys("cut");
  const django = "django-insecure-k#2(x$9@!b7^z&q+4=w%m8u1v-5t_0s3r6(e)d8c7b2a9z4y1x3w5";
  const files = (value) => ({
    "settings.py": `SECRET_KEY = "${django}"\n\n\n\n\n  x = ${value}\n`,
    "client.py": `client = connect(${"retries, ".repeat(3)}"${github}")\n\n\n\n\n  x = ${value}\n`,
  });
  const repo = makeRepo(site.project);
  repo.commit(files(1), `${"Rotate it. ".repeat(8)}${github} ${"and so on ".repeat(9)}`);
  repo.write(files(2));
  const { text, facts } = await changeOf(site);
  assert.match(text, /@@ SECRET_KEY = "\[secret-withheld-\w+\]\n/);
  assert.match(text, /@@ client = connect\(.*"\[secret-withheld-\w+\]\n/);
  assert.match(facts.log[0], /it\. \[secret-withheld-\w+\]\.\.$/);
});

Deno.test("files are searched in the encoding that members read them in", async () => {
  await using site = await scratchSite();
  const { github } = shapedKeys("wide");
  makeRepo(site.project).write({
    "legacy.ini": Buffer.from(LEGACY, "latin1"),
    "notes.txt": `Log in with ${PASSWORD}.\n`,
    "large.log": Buffer.from(`${"A line of the log\r\n".repeat(10_000)}${github}\r\n`, "utf16le"),
  });
  const { text, facts } = await changeOf(site);
  assert.deepEqual(facts.secrets, ["large.log:10001 (github key)", "legacy.ini:2 (password)"]);
  assert.match(text, /Log in with \[secret-withheld-/);
  const included = await survey(site, { include: ["legacy.ini"] });
  assert.deepEqual(included.secrets, ["large.log:10001 (github key)"]);
});

Deno.test("a command's marker gets its value back in the file's own encoding", async () => {
  const files = (text) => ({
    "legacy.ini": Buffer.from(text, "latin1"),
    "wide.ini": Buffer.from(`\uFEFF${text}`, "utf16le"),
  });
  await using site = await writingSite((path) => makeRepo(path, files(LEGACY)));
  const wanted = `${LEGACY}retries=2\n`;
  const { id } = await site.propose(files(new Gate().hide(wanted)));
  for (const [name, bytes] of Object.entries(files(wanted))) {
    assert.deepEqual(execFileSync("git", ["show", `${id}:${name}`], { cwd: site.project }), bytes);
  }
});
