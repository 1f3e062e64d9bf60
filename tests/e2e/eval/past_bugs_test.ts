import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { reply } from "../../support/fake_provider/mod.ts";
import { scratchMoot, testWith } from "../../support/moot.ts";
import { fingerprint, makeRepo, plantTraps } from "../../support/repo.ts";
import { SANDBOX } from "../../workspace/support.ts";
import { openCourt } from "../jury/support.ts";
import { hunters, isAboutStock, shopWithFixes } from "./past_bugs.ts";

const hasCheckouts = ({ moot }, id) => existsSync(join(`${moot.dataDir}-work`, id));
const founds = ({ members, anyMember, review }) =>
  [...members, anyMember, review].map(({ found }) => found);

Deno.test("past fixes are reviewed in reverse, and a checked quote's place says who found each", async () => {
  await using court = await openCourt();
  const { moot, provider } = court;
  court.script = hunters;
  const repo = shopWithFixes(court);
  const fired = plantTraps(repo, join(moot.cwd, "markers"));
  const before = fingerprint(repo.path);
  const asked = await moot.run(["eval", "--repo", "owners-shop"]);
  assert.match(asked.stderr, /Only 2 commits.*2 past bugs for Ada, Bo, Cy\. About.*--yes/s);
  assert.equal(provider.requests.length, 0);

  const result = await court.run("eval", "--repo", repo.path, "--yes");
  assert.deepEqual([result.exit, result.bugs.map(({ commit }) => commit)], [0, repo.fixes]);
  assert.deepEqual(founds(result), [2, 1, 0, 2, 2]);
  assert.deepEqual(result.bugs.map(({ foundBy }) => foundBy), [["Ada", "Bo"], ["Ada"]]);
  assert.deepEqual(result.members.map(({ others }) => others), [0, 1, 2]);
  assert.equal(result.review.interval[0].toFixed(2), "0.34");
  assert.ok(provider.requests.every(({ text }) => !/HINT|owners-shop/.test(text)));
  assert.deepEqual([fingerprint(repo.path), fired()], [before, []]);
  assert.ok(!hasCheckouts(court, result.id));
  assert.ok(readdirSync(join(moot.dataDir, "meetings", result.id)).every((name) => isNaN(name)));

  assert.deepEqual((await moot.json(["list"])).map(({ id }) => id), [result.id]);
  const { stdout } = await moot.run(["show", result.id]);
  assert.match(stdout, /pointed at 2 of 2.*One\s+currency\s+only.*false\s+alarms/s);
  const record = join(moot.cwd, "record.jsonl");
  await moot.run(["export", result.id, "--format", "record", "--output", record]);
  assert.equal((await moot.json(["verify", record])).digest, result.digest);
});

testWith(SANDBOX, "a member's shell finds no hint of the fix, nor the owner's files", async () => {
  await using court = await openCourt();
  const repo = shopWithFixes(court);
  const command = `cat * .git/config private/* ${repo.path}/CHANGELOG.md; git grep rate HEAD`;
  court.script = ({ step, seat, toolResults }) =>
    step === "opening" && seat === "A" && !toolResults.length
      ? { toolCalls: [{ name: "run", input: { command } }] }
      : undefined;
  await court.run("eval", "--repo", repo.path, "--yes");
  const older = court.provider.requests.filter((request) => !isAboutStock(request));
  const seen = JSON.stringify(older.map(({ toolResults }) => toolResults));
  assert.match(seen, /return price \+ discount/);
  assert.doesNotMatch(seen, /HINT|CONFIDENTIAL/);
});

Deno.test("a find that its finder withdraws counts for the member, and not for the review", async () => {
  await using court = await openCourt();
  court.script = (request) => {
    const { step, seat } = request;
    if (step === "opening") return seat === "A" ? hunters(request) : undefined;
    const rulings = [{ finding: "f1", ruling: "refute", reason: "It is meant." }];
    return reply("So be it.", {
      stance: "agree",
      ...seat === "A" ? { withdraws: ["f1"] } : { rulings },
    });
  };
  const { path } = shopWithFixes(court);
  const result = await court.run("eval", "--repo", path, "--commits", "1", "--yes");
  assert.deepEqual(founds(result), [1, 0, 0, 1, 0]);
});

Deno.test("a cost limit or an outage leaves no checkout, and resuming asks nothing twice", async () => {
  await using court = await openCourt();
  for (const name of ["Ada", "Bo", "Cy"]) {
    await court.moot.json(["connections", "edit", name, "--price", "0,100"]);
  }
  const { path } = shopWithFixes(court);
  court.script = () => ({ status: 400 });
  const limits = ["--cost-limit", "0.1", "--max-output", "256", "--parallel", "1"];
  const { id, exit } = await court.run("eval", "--repo", path, "--yes", ...limits);
  assert.equal(exit, 4);
  court.provider.requests.length = 0;
  court.script = (request) => {
    const text = hunters(request);
    return text && { text, usage: { output: 200 } };
  };
  const halted = await court.run("resume", id);
  assert.deepEqual([halted.status, halted.usage.cost, hasCheckouts(court, id)], [
    "limited",
    0.06,
    false,
  ]);
  const result = await court.run("resume", id, "--cost-limit", "5");
  assert.deepEqual([founds(result), result.members[0].cost], [[2, 1, 0, 2, 2], 0.04]);
  assert.equal(court.provider.requests.filter(({ step }) => step === "opening").length, 6);
});

Deno.test("the checkout that a crash left goes at the next start", async () => {
  await using court = await openCourt({ makeMoot: scratchMoot });
  const reached = Promise.withResolvers();
  court.script = (request) => {
    if (isAboutStock(request)) return hunters(request);
    reached.resolve();
    return { hang: true };
  };
  const { path } = shopWithFixes(court);
  const { id } = await court.run("eval", "--repo", path, "--yes", "--no-wait", "--parallel", "1");
  await reached.promise;
  assert.ok(hasCheckouts(court, id));
  Deno.kill((await court.moot.server()).pid, "SIGKILL");
  await court.moot.json(["list"]);
  assert.ok(!hasCheckouts(court, id));
  court.script = hunters;
  assert.deepEqual(founds(await court.run("resume", id)), [2, 1, 0, 2, 2]);
});

Deno.test("a subfolder's fixes are reviewed whatever their names and line ends, and bad input is named", async () => {
  await using court = await openCourt();
  const file = "pkg/ü [1].py";
  const repo = makeRepo(join(court.moot.cwd, "mono"), {
    [file]: "a = 1\r\n\r\nb = 2\r\n",
    "top.py": "",
  });
  const refusal = async (...args) => (await court.moot.run(["eval", "--yes", ...args])).stderr;
  assert.match(await refusal("--repo", "mono"), /no bug fix to review/);
  assert.match(await refusal(), /either a question file or a repository/);
  assert.match(await refusal("--repo", "mono", "--meeting"), /meeting are for a question file/);
  assert.match(await refusal("--repo", "mono", "--commits", "0"), /from 1 to 200/);
  repo.commit({ [file]: "a = 1\r\n\r\n# HINT\r\nb = 3\r\n", "top.py": "HINT = 1\n" }, "Fix b");
  repo.git("config", "diff.suppressBlankEmpty", "true");
  const findings = [{ title: "Two", severity: "high", file: "ü [1].py", line: 3, quote: "b = 2" }];
  court.script = ({ step }) => step === "opening" ? reply("Wrong.", { findings }) : undefined;
  assert.equal((await court.run("eval", "--repo", "mono/pkg", "--yes")).review.found, 1);
  assert.ok(court.provider.requests.every(({ text }) => !text.includes("HINT")));
});
