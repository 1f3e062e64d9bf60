import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { measureExposure } from "../../src/security/boundaries.ts";
import { measureInLab, recommendations } from "../../src/security/lab.ts";
import { probe } from "../../src/security/probe.ts";
import { systemPath, testWith } from "../support/moot.ts";
import { hasProgram } from "../support/project.ts";
import { writeFiles } from "../support/repo.ts";
import { SANDBOX, scratchSite } from "../workspace/support.ts";

/** An account with one credential file and one key in its environment. Use with `await using`. */
async function scratchAccount() {
  const site = await scratchSite();
  const values = { HOME: `${site.path}/home`, PATH: systemPath(), SHOP_API_KEY: "in-the-shell" };
  for (const [name, value] of Object.entries(values)) Deno.env.set(name, value);
  writeFiles(homedir(), { ".ssh/id_ed25519": "in-the-file\n", "notes.txt": "Notes\n" });
  return site;
}

/** Root keeps its capabilities in Moot's sandbox, and the probe says so. */
const open = ({ findings }) =>
  findings.filter(({ state }) => state === "open").map(({ risk }) => risk)
    .filter((risk) => risk !== "privileges" || Deno.uid() !== 0);
const names = ({ findings }, risk) => findings.find((finding) => finding.risk === risk).names;

testWith(
  SANDBOX,
  "the probe tells Moot's sandbox from no boundary, and leaves nothing",
  async () => {
    await using site = await scratchAccount();
    const measure = (level) => measureExposure({ dataDir: site.dataDir, launcher: "moot", level });
    assert.deepEqual(open(await measure("read-only")), []);
    Deno.env.set("MOOT_CLI_ENV_PASSTHROUGH", "SHOP_API_KEY");
    const loose = await measure("full-access").finally(() =>
      Deno.env.delete("MOOT_CLI_ENV_PASSTHROUGH")
    );
    assert.equal(loose.score, 100);
    const expected = ["credentials", "data", "outside", "network", "listeners", "sockets"];
    assert.deepEqual(open(loose).slice(0, 6), expected);
    assert.deepEqual(names(loose, "credentials"), ["~/.ssh/id_ed25519"]);
    assert.deepEqual(names(loose, "variables"), ["SHOP_API_KEY"]);
    assert.doesNotMatch(JSON.stringify(loose), /in-the-/);
    assert.deepEqual(readdirSync(site.dataDir), ["meetings"]);
    assert.deepEqual(readdirSync(`${site.dataDir}-work`), []);
  },
);

Deno.test("what the probe could not try is unknown, and counts toward the worst case", async () => {
  await using site = await scratchAccount();
  const reach = { level: "read-only", network: false };
  const silent = await probe(site.dataDir, reach, () => Promise.resolve("sh: not found"));
  assert.deepEqual([silent.score, silent.worst], [null, 100]);
  assert(silent.findings.every(({ state }) => state === "unknown"));
  const withoutPrograms = await probe(site.dataDir, reach, async (_, script) => {
    const shell = new Deno.Command("/bin/sh", { args: ["-c", script], env: { PATH: "/none" } });
    return new TextDecoder().decode((await shell.output()).stdout);
  });
  const unknown = withoutPrograms.findings.filter(({ state }) => state === "unknown");
  assert.deepEqual(
    unknown.map(({ risk }) => risk).filter((risk) => risk !== "processes"),
    ["credentials", "network", "listeners", "sockets", "home", "privileges"],
  );
  assert(withoutPrograms.worst > withoutPrograms.score);
});

for (const configuration of ["moot-leaky", "bubblewrap"]) {
  const needs = { ...SANDBOX, bubblewrap: configuration !== "bubblewrap" || hasProgram("bwrap") };
  testWith(needs, `${configuration} scores worse than the default, until it is fixed`, async () => {
    await using site = await scratchAccount();
    const usual = await measureInLab(site.dataDir, { configuration: "moot", fixes: [] });
    const request = { configuration, fixes: [] };
    const leaky = await measureInLab(site.dataDir, request);
    assert(leaky.score >= usual.score + 45, `${leaky.score} against ${usual.score}`);
    const fixes = recommendations(request, leaky).map(({ fix }) => fix);
    assert.deepEqual(open(await measureInLab(site.dataDir, { configuration, fixes })), []);
  });
}
