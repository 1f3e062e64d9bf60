// What GitHub's code scanning needs of a SARIF log, beyond the format's own schema.
import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { exportAs } from "../../src/reports/exports.ts";
import { replayRecord } from "../../src/reports/verify.ts";
import { keptRecords } from "../releases/records.ts";
import { BUG, finding, reporting, reviewing } from "../workspace/reviewing.ts";

const PACKAGE = "apps/the #1 shop";
const FILE = "[id]/50%: é?.js";

Deno.test("SARIF has the repository's paths, whole rules and lasting fingerprints", async () => {
  let findings;
  await using council = await reviewing((request) => reporting(findings)(request));
  const { moot, repo } = council;
  async function reviewed(text, reported) {
    findings = reported.map(([line, quote]) => finding(`At ${line}`, "high", line, quote, FILE));
    repo.write({ [`${PACKAGE}/${FILE}`]: text });
    const { stdout } = await moot.run(["review", join(repo.path, PACKAGE), "--fresh", "--json"]);
    const exported = await moot.run(["export", JSON.parse(stdout).id, "--format", "sarif"]);
    return JSON.parse(exported.stdout).runs[0];
  }
  const hashes = ({ results }) =>
    Object.fromEntries(
      results.map(({ properties, partialFingerprints }) => [
        properties.claimedLine,
        partialFingerprints.primaryLocationLineHash,
      ]),
    );
  const code = `${BUG}\nconst unrelated = true;\n${BUG}\n`;

  const run = await reviewed(code, [[1, BUG], [3, BUG], [9, "eval(request.body.price)"]]);
  for (const { locations } of run.results) {
    const { uri, uriBaseId } = locations[0].physicalLocation.artifactLocation;
    assert.equal(decodeURIComponent(uri), `${PACKAGE}/${FILE}`);
    const address = new URL(uri, run.originalUriBaseIds[uriBaseId].uri);
    assert.equal(fileURLToPath(address), join(repo.path, PACKAGE, FILE));
  }
  assert.ok(run.automationDetails.id.startsWith(`moot/changes/${PACKAGE}/`));
  const texts = run.tool.driver.rules.flatMap((rule) => [rule.fullDescription, rule.help]);
  assert.deepEqual(texts.map(({ text }) => text.length > 0), Array(10).fill(true));
  const first = hashes(run);
  assert.equal(new Set(Object.values(first)).size, 3);

  // The code has moved down, and the models quote less of it, in another order.
  const part = "price * quantity - discount * 100";
  const second = hashes(await reviewed(`// A comment\n${code}`, [[4, part], [2, part]]));
  assert.deepEqual(second, { 2: first[1], 4: first[3] });
});

Deno.test("a review of release 0.1.0 exports, with paths from its workspace", () => {
  const { record, result } = keptRecords("0.1.0")["a review with findings"];
  const log = exportAs("sarif", replayRecord(record), [], { title: "", url: "", pin: null });
  const [{ results }] = JSON.parse(log).runs;
  assert.ok(results.length);
  assert.deepEqual(
    results.map(({ locations }) => locations[0].physicalLocation.artifactLocation),
    result.findings.map(({ file }) => ({ uri: file, uriBaseId: "WORKSPACE" })),
  );
  for (const { partialFingerprints } of results) {
    assert.match(partialFingerprints.primaryLocationLineHash, /^[0-9a-f]{16}:\d+$/);
  }
});
