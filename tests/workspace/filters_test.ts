import assert from "node:assert/strict";
import { existsSync, rmSync, truncateSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { testWith } from "../support/moot.ts";
import { makeRepo } from "../support/repo.ts";
import { changeOf, opened, SANDBOX, scratchSite, survey } from "./support.ts";

// Git runs these as it would the real programs, and they store what those do.
const GIT_CRYPT = String.raw`printf '\0GITCRYPT\0'; sha256sum`;
const LFS = String.raw`t=$(mktemp); cat >"$t"
  printf 'version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize %d\n' \
    "$(sha256sum <"$t" | cut -c-64)" "$(wc -c <"$t")"; rm "$t"`;

/** A repository whose `pattern` goes through a filter. `ran` is whether it has run since. */
function filtered(site, [name, command], pattern, files) {
  const repo = makeRepo(site.project, {
    app: "1\n",
    ".gitattributes": `${pattern} filter=${name}\n`,
  });
  const marker = join(site.path, "ran");
  repo.git("config", `filter.${name}.clean`, `touch '${marker}'; ${command}`);
  repo.commit(files);
  rmSync(marker);
  return { ...repo, ran: () => existsSync(marker) };
}

const touch = (site, path) => utimesSync(join(site.project, path), 1000, 1000);
const PLAIN = "host: PLANTED one\n";

const ENCRYPTING = [
  ["git-crypt", GIT_CRYPT],
  ["git-crypt-staging", GIT_CRYPT],
  ["crypt", "base64"],
  ["team", "openssl enc -aes-256-cbc -pbkdf2 -nosalt -a -k word"],
  ["values", "sed s/PLANTED/hidden/ # as sops would"],
  ["home-made", "sha256sum | base64"],
];

for (const filter of ENCRYPTING) {
  Deno.test(`a file under the filter ${filter[0]} is withheld, changed or not`, async () => {
    await using site = await scratchSite();
    const repo = filtered(site, filter, "conf/**", { "conf/same": PLAIN, "conf/edited": PLAIN });
    assert.equal((await survey(site)).dirty, false);
    repo.write({ "conf/edited": PLAIN.repeat(50), "conf/new": PLAIN, app: "2\n" });
    for (const base of [null, "HEAD~1"]) {
      const { text, withheld } = await changeOf(site, { change: { base } });
      assert.doesNotMatch(text, /PLANTED/);
      assert.deepEqual(withheld, ["conf/edited", "conf/new", ...base ? ["conf/same"] : []]);
    }
    await using meeting = await opened(site, { shell: false });
    assert.match(await meeting.use("read_file", { path: "conf/same" }), /withheld/);
    assert.equal(await meeting.use("search", { pattern: "PLANTED" }), "No matches.");
    const included = await changeOf(site, { include: ["conf/edited"] });
    assert.deepEqual([included.text.match(/^\+host: PLANTED/gm).length, included.withheld], [50, [
      "conf/new",
    ]]);
    assert.ok(!repo.ran());
  });
}

Deno.test("an encrypted file stays withheld when it is moved or its attribute is removed", async () => {
  await using site = await scratchSite();
  const repo = filtered(site, ENCRYPTING[0], "*.yml", { "a.yml": PLAIN, "b.yml": `${PLAIN}b` });
  repo.git("mv", "a.yml", "moved.txt");
  repo.write({ ".gitattributes": "", "b.yml": PLAIN.repeat(50), "moved.txt": PLAIN.repeat(50) });
  repo.write({ "notes": PLAIN, "notes.secret": "ciphertext" });
  const { text, facts } = await changeOf(site);
  assert.doesNotMatch(text, /PLANTED/);
  assert.deepEqual(facts.withheld, ["b.yml", "moved.txt", "notes", "notes.secret", ".git/objects"]);
});

testWith(
  SANDBOX,
  "the shell reads neither an encrypted file nor its key, in a submodule too",
  async () => {
    await using site = await scratchSite();
    const repo = filtered(site, ENCRYPTING[0], "*.yml", { "a.yml": PLAIN });
    repo.write({ ".git/git-crypt/keys/default": "PLANTED" });
    filtered({ ...site, project: join(site.project, "lib") }, ENCRYPTING[0], "b", { b: PLAIN });
    await using meeting = await opened(site);
    const output = await meeting.use("run", { command: "cat app; grep -r PLANTED ." });
    assert.match(output, /^1$/m);
    assert.doesNotMatch(output, /PLANTED/);
  },
);

Deno.test("a clean Git LFS checkout is no change, and a changed file in it is unread", async () => {
  await using site = await scratchSite();
  const repo = filtered(site, ["lfs", LFS], "*.csv", { "a.csv": "1,row\n", "b.csv": "2,row\n" });
  touch(site, "a.csv");
  await assert.rejects(changeOf(site), { code: "nothing-to-review" });
  assert.equal((await survey(site, { level: "workspace-write" })).dirty, false);
  repo.write({ "b.csv": "3,row\n", "c.csv": "4,row\n" });
  touch(site, "b.csv");
  const { files, withheld, text } = await changeOf(site);
  assert.deepEqual([files, withheld], [["b.csv", "c.csv"], ["b.csv", "c.csv"]]);
  assert.doesNotMatch(text, /row/);
  assert.ok(!repo.ran());
  repo.commit({});
  assert.deepEqual((await changeOf(site, { change: { base: "HEAD~1" } })).withheld, files);
});

function notebook(source, ran) {
  const cell = {
    cell_type: "code",
    execution_count: ran ? 7 : null,
    id: ran ? "f3a9" : "0",
    metadata: ran ? { scrolled: true } : {},
    outputs: ran ? [{ output_type: "stream", text: ["PLANTED"] }] : [],
    source: [source],
  };
  return `${JSON.stringify({ cells: [cell], metadata: {}, nbformat: 4 }, null, 1)}\n`;
}

Deno.test("the outputs that git strips from a notebook are no change, and are not shown", async () => {
  await using site = await scratchSite();
  const repo = filtered(site, ["nbstripout", "cat"], "*.ipynb", { "a.ipynb": notebook("head()") });
  repo.write({ "a.ipynb": notebook("head()", true) });
  await assert.rejects(changeOf(site), { code: "nothing-to-review" });
  repo.write({
    "a.ipynb": notebook("tail()", true),
    "new.ipynb": notebook("fresh()", true),
    "broken.ipynb": `<<<<<<<\n${notebook("x", true)}`,
  });
  const { text, withheld } = await changeOf(site);
  assert.match(text, /^- +"head\(\)"\n\+ +"tail\(\)"$.*^\+ +"fresh\(\)"$/ms);
  assert.deepEqual(withheld, ["broken.ipynb"]);
  await using meeting = await opened(site, { shell: false });
  assert.doesNotMatch(text + await meeting.use("read_file", { path: "a.ipynb" }), /PLANTED/);
  assert.equal(await meeting.use("search", { pattern: "PLANTED" }), "No matches.");
  assert.equal(await meeting.use("search", { pattern: "tail" }), 'a.ipynb:10:"tail()"');
});

Deno.test("a huge file is refused by name, tracked or not, and the remedies work", async () => {
  await using site = await scratchSite();
  const repo = makeRepo(site.project, { app: "1\n", "data/tracked.log": "1\n" });
  repo.write({ app: "2\n", "dump.sql": "" });
  for (const path of ["dump.sql", "data/tracked.log"]) {
    truncateSync(join(site.project, path), 600e6);
  }
  await assert.rejects(changeOf(site), {
    code: "too-large",
    message: /^data\/tracked\.log has 600 MB.*--exclude data\/tracked\.log /,
  });
  const exclude = ["data/tracked.log"];
  await assert.rejects(changeOf(site, { exclude }), /dump\.sql has 600 MB.*have git ignore it/);
  repo.write({ ".git/info/exclude": "dump.sql\n" });
  const { files, withheld } = await changeOf(site, { exclude });
  assert.deepEqual([files, withheld], [["app", ...exclude], exclude]);
});
