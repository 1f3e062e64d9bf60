import assert from "node:assert/strict";
import { join } from "node:path";
import { reply } from "../support/fake_provider/mod.ts";
import { numberedLine } from "../support/large_change.ts";
import {
  FALSE_FINDING,
  FAULT,
  finder,
  MENDED,
  rates,
  remembering,
  SOUND,
  TRUE_FINDING,
} from "../support/remembering.ts";

const FAR = `+${numberedLine("fee", 900)}`;
const states = ({ findings, setAside }) =>
  [...findings, ...setAside].map(({ id, status, since }) => `${id} ${status} ${since}`);

Deno.test("a branch goes through review, dismissal, a fix and a second review", async () => {
  await using council = await remembering();
  const { again, run, moot } = council;
  const first = await again();
  assert.deepEqual([first.exit, first.memory], [2, null], first.said);

  const same = await again();
  assert.deepEqual([same.exit, same.calls, same.memory.searched], [2, 0, "nothing"], same.said);
  assert.deepEqual(states(same), ["f1 confirmed open", "f2 confirmed open"]);

  assert.match((await run("dismiss", first.id, "f2")).said, /--reason/);
  assert.match((await run("dismiss", first.id, "f9", "--reason", "No")).said, /Choose from f1, f2/);
  const dismissal = await run("dismiss", first.id, "F2", "--reason", "A plugin reads it.");
  assert.equal(dismissal.title, FALSE_FINDING.title, dismissal.said);
  const shown = await run("show", first.id);
  assert.deepEqual([shown.digest, shown.exit], [first.digest, 2]);

  council.commit({ "src/rates.js": rates(MENDED) });
  const second = await again();
  assert.deepEqual(states(second), ["f1 fixed fixed", "f2 dismissed null"], second.said);
  assert.deepEqual([second.exit, second.setAside[1].reason], [0, "A plugin reads it."]);
  assert.ok(second.sent.includes(`-${FAULT}\n+${MENDED}`));
  assert.ok(
    second.sent.length < first.sent.length / 5,
    `${second.sent.length} of ${first.sent.length}`,
  );
  assert.deepEqual(
    second.coverage.map(({ path, readBy, carried }) => [path, readBy.length, carried]),
    [
      ["src/fee.js", 2, { review: same.id, whole: true }],
      ["src/rates.js", 2, { review: same.id, whole: false }],
    ],
  );

  for (const { id } of [first, same]) assert.equal((await run("delete", id, "--yes")).exit, 0);
  const record = join(moot.home, "record.json");
  await moot.run(["export", second.id, "--format", "record", "--output", record]);
  assert.equal((await moot.run(["verify", record])).code, 0);

  assert.match(
    (await moot.run(["dismissals"])).stdout,
    /src\/rates\.js:1541.*\n.*A plugin reads it/,
  );
  assert.equal((await run("dismissals", "undo", dismissal.id)).exit, 0);
  const third = await again();
  assert.deepEqual([third.exit, states(third)], [2, ["f2 confirmed open"]], third.said);
});

Deno.test("a reworded fault stays open, and one member cannot call it fixed", async () => {
  await using council = await remembering();
  council.script = finder([TRUE_FINDING]);
  await council.again();
  const quote = FAULT.replaceAll("price", "cost");
  const evidence = [{ file: "src/rates.js", line: 1501, quote }];
  const added = {
    ...TRUE_FINDING,
    title: "The fee is negative",
    file: "src/fee.js",
    line: 1,
    quote: "export const FEE = -25;",
  };
  council.script = finder([added], () => ({ evidence }));
  council.commit({ "src/rates.js": rates(quote), "src/fee.js": `${added.quote}\n` });
  const reworded = await council.again();
  assert.deepEqual(states(reworded), ["f1 confirmed open", "f2 confirmed new"], reworded.said);
  assert.deepEqual([reworded.exit, reworded.findings[0].quote], [2, quote]);

  council.script = finder([], (_, { seat }) => ({ ruling: seat === "A" ? "unsure" : "fixed" }));
  council.commit({ "src/rates.js": rates("") });
  const doubted = await council.again();
  assert.deepEqual([doubted.exit, states(doubted)], [5, ["f1 disputed open", "f2 disputed open"]]);
});

Deno.test("what an earlier review did not cover is searched", async () => {
  await using council = await remembering();
  const { again, repo } = council;
  const searched = async (...flags) => (await again(...flags)).sent.includes(FAR);
  council.script = ({ seat }) => seat === "B" ? reply("I have no list.", {}) : undefined;
  assert.equal((await again()).exit, 4);
  council.script = finder([]);
  assert.equal((await again("--skip", "src/rates.js")).memory, null);
  const unskipped = await again();
  assert.deepEqual([unskipped.sent.includes(FAR), unskipped.sent.includes("FEE = 25")], [
    true,
    false,
  ]);
  assert.equal(await searched("--fresh"), true);
  assert.equal(await searched("--focus", "Rounding"), true);

  const cart = (first, last) => `${first}\n${"// A line.\n".repeat(20)}${last}\n`;
  const rebase = (text) => {
    repo.git("checkout", "-q", "main");
    council.commit({ "src/unit.js": text });
    repo.git("checkout", "-q", "rates");
    repo.git("rebase", "-q", "main");
  };
  rebase(cart("const UNIT = 1;", "pay(1);"));
  council.commit({ "src/unit.js": cart("const UNIT = 1;", "pay(5 * UNIT);") });
  assert.equal(await searched("--focus", "Rounding"), false);
  rebase(cart("const UNIT = 100;", "pay(1);"));
  assert.match((await again("--focus", "Rounding")).sent, /^\+pay\(5 \* UNIT\);/m);

  repo.git("rm", "-q", "src/fee.js");
  assert.match((await again("--focus", "Rounding")).sent, /^-export const FEE = 25;/m);
  repo.git("checkout", "-qb", "other");
  assert.equal(await searched("--focus", "Rounding"), true);
});

Deno.test("a dismissal hides the same fault in other words, and no other on its line", async () => {
  await using council = await remembering();
  council.script = finder([FALSE_FINDING]);
  await council.run("dismiss", (await council.again()).id, "f1", "--reason", "A plugin reads it.");
  assert.deepEqual(states(await council.again("--fresh")), ["f1 dismissed null"]);

  const raised = ["Nothing uses this rate", "The rate is text", "The rate is dead code"]
    .map((title) => ({ ...FALSE_FINDING, title }));
  // The third is the same fault to Member B, and not to its finder.
  council.script = finder(
    raised,
    (id, { seat }) =>
      id === "f1" || id === "f3" && seat === "B" ? { ruling: "duplicate", of: "d1" } : {},
  );
  const fresh = await council.again("--fresh");
  assert.deepEqual(
    states(fresh),
    ["f2 confirmed null", "f3 unconfirmed null", "f1 dismissed null"],
    fresh.said,
  );
  assert.match(fresh.sent, /<finding id="d1"[^<]*A plugin reads it\./);

  const quote = FALSE_FINDING.quote.replace("the text", "other text");
  council.commit({ "src/rates.js": rates(FAULT).replace(FALSE_FINDING.quote, quote) });
  council.script = finder([]);
  assert.ok(states(await council.again()).includes("f1 confirmed open"));
});

Deno.test("a carried finding with a proof is fixed when that passes, whatever members rule", async () => {
  await using council = await remembering();
  const proof = { files: [], command: "! grep -qs '[*] 20' src/rates.js" };
  council.script = finder([{ ...TRUE_FINDING, proof }]);
  assert.deepEqual(states(await council.again()), ["f1 reproduced null"]);
  council.script = finder([], () => ({ ruling: "refute" }));
  council.commit({ "src/rates.js": rates(FAULT.replaceAll("price", "cost")) });
  assert.deepEqual(states(await council.again()), ["f1 disputed open"]);
  council.commit({ "src/rates.js": rates(MENDED) });
  const fixed = await council.again();
  assert.deepEqual([fixed.exit, fixed.calls, fixed.setAside[0].reason], [
    0,
    2,
    "Its proof now passes.",
  ]);
});

Deno.test("an open finding outlasts an incomplete review, and an exclusion of its file", async () => {
  await using council = await remembering(40);
  const { again } = council;
  council.script = finder([]);
  assert.equal((await again()).exit, 0);
  council.script = (request) =>
    request.seat === "B" ? reply("I have no list.", {}) : finder([TRUE_FINDING])(request);
  const broken = await again("--fresh");
  assert.deepEqual([broken.exit, broken.findings.length], [4, 1]);
  council.script = finder([]);
  const next = await again();
  assert.deepEqual([next.exit, next.memory.searched], [2, "all"], next.said);

  const hidden = await again("--exclude", "src/rates.js");
  assert.deepEqual([hidden.exit, hidden.sent.includes(FAULT)], [4, false]);
  assert.match(hidden.verdict.labels[0], /left f1 open/);
  assert.deepEqual(states(await again()), ["f1 confirmed open"]);
});

Deno.test("each kind of target follows only its own reviews", async () => {
  await using council = await remembering(40);
  const { repo } = council;
  const follows = async (...target) => (await council.run("review", ...target)).memory?.review;
  const range = await council.run("review", "main..HEAD");
  assert.equal(await follows("main..HEAD"), range.id);
  repo.write({ "src/fee.js": "export const FEE = 30;\n" });
  repo.git("add", "-A");
  const targets = [["--staged"], ["--commit", "HEAD"], ["src/fee.js"], [
    "--base",
    "main",
    "src/fee.js",
  ]];
  for (const target of [...targets, ["--base", "main"]]) {
    assert.equal(await follows(...target), undefined, target.join(" "));
  }
  repo.git("checkout", "-qfb", "other", "main");
  council.commit({ "src/other.js": "export const OTHER = 1;\n" });
  assert.equal(await follows("main..HEAD"), undefined);
});

Deno.test("the estimate counts what is left to search, until the conventions change", async () => {
  await using council = await remembering(3000);
  const { moot, repo } = council;
  const parts = async (fresh) => {
    const body = { workspace: { path: repo.path, base: "main" }, fresh };
    return (await (await moot.fetch("/api/estimate", { body })).json()).estimate.parts;
  };
  await council.again();
  council.commit({ "src/rates.js": rates(MENDED, 3000) });
  assert.equal(await parts(false), undefined);
  assert.ok(await parts(true) > 1);
  repo.git("checkout", "-q", "main");
  council.commit({ "AGENTS.md": "Rates are fractions.\n" });
  repo.git("checkout", "-q", "rates");
  assert.ok(await parts(false) > 1);
  assert.ok((await council.again()).sent.includes(FAR));
});

Deno.test("a dismissal holds for a fix and a follow-up of another review, until it is undone", async () => {
  await using council = await remembering(50);
  const { run, provider } = council;
  const first = await council.again();
  const second = await council.again();
  const commit = await run("review", "--commit", "HEAD");
  const dismissal = await run("dismiss", first.id, "f2", "--reason", "A plugin reads it.");
  const again = async () => states(await run("reconvene", commit.id, "Look again")).join();
  council.script = finder([]);
  assert.equal(await again(), "f1 confirmed null,f2 dismissed null");

  council.script = () => undefined;
  provider.requests.length = 0;
  await run("fix", second.id, "--revisions", "0");
  const { text } = provider.requests.find(({ step }) => step === "draft");
  assert.deepEqual([text.includes(FAULT), text.includes(SOUND)], [true, false]);

  await run("dismissals", "undo", dismissal.id);
  assert.equal(await again(), "f1 confirmed null,f2 confirmed null");
});

Deno.test("with the same code, checks run again and nothing is called fixed", async () => {
  await using council = await remembering(40);
  const raising = (request) =>
    request.step === "opening" && !request.toolResults.length
      ? { toolCalls: [{ name: "read_file", input: { path: "src/fee.js" } }] }
      : request.step === "opening" && request.seat === "A"
      ? reply("I read it.", { findings: [TRUE_FINDING] })
      : undefined;
  council.script = raising;
  assert.equal((await council.run("review", "--playbook", "bugs")).exit, 2);
  council.script = finder([], () => ({ ruling: "refute" }));
  const refuted = await council.run("review", "--playbook", "bugs");
  assert.deepEqual(states(refuted), ["f1 withdrawn null"]);

  assert.equal((await council.again()).exit, 0);
  const checked = await council.again("--check", "false");
  assert.deepEqual([checked.exit, checked.memory.searched], [3, "nothing"]);
});
