import assert from "node:assert/strict";
import { join } from "node:path";
import { clockTest } from "../support/clock.ts";
import { argument, reply, startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot, scratchMoot } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";

const keysOf = (object) => Object.keys(object);
const assertHas = (object, names) =>
  assert.deepEqual(names.split(" ").filter((name) => !keysOf(object).includes(name)), []);

Deno.test("ask starts a server, holds the meeting and prints the verdict", async () => {
  await using provider = startFakeProvider(argument);
  await using moot = await scratchMoot();
  await seatMembers(moot, provider);
  await moot.run(["server", "stop"]);
  const { code, stdout, stderr } = await moot.run(["ask", "-"], {
    stdin: "\ufeffSQLite or Postgres?\r\n",
  });
  assert.equal(code, 0, stderr);
  assert.match(stdout, /^Approved\n[^]*Agreement among models only[^]*Test a restore once a month/);
  assert.match(stderr, /About 12 calls, 30 at most[^]*raises o1[^]*resolves o1[^]*withdraws o2/);

  const [{ id }] = await moot.json(["list"]);
  const result = await moot.json(["show", id.slice(0, 6)]);
  assertHas(
    result,
    "id title status url stopReason cycles session final candidate candidateVersion openObjections members drafter research deepResearch error calls digest ballots failedTurns findings checks workspace pin council",
  );
  assertHas(
    result.verdict,
    "code label verification dissent stopReason votes voters missingBallots",
  );
  assertHas(result.objections[0], "id raisedBy against claim resolvingCondition status");
  assert.deepEqual([result.title, result.calls, result.candidateVersion], [
    "SQLite or Postgres?",
    15,
    2,
  ]);
  assert.deepEqual(result.metrics, {
    floorTurns: 6,
    stanceChanges: 1,
    citedConcessions: 1,
    rejectedCitations: 0,
    objectionsRaised: 2,
    objectionsResolved: 2,
    ownerInterjections: 0,
    label: null,
  });
  assert.equal(result.usage.cost, null, "an unknown price is not zero");
  assert.equal((await moot.json(["export", id, "--format", "json"])).transcript.length, 15);
});

Deno.test("the demo argues through the real rules, labelled", async () => {
  await using moot = await inProcessMoot();
  const { verdict, metrics, simulated } = await moot.json(["demo"]);
  assert.deepEqual([verdict.code, simulated, verdict.labels], ["approved", true, [
    "Scripted demo: no model took part.",
  ]]);
  assert.deepEqual([
    metrics.rejectedCitations,
    metrics.citedConcessions,
    metrics.objectionsResolved,
  ], [1, 3, 3]);
});

Deno.test("bad input gets one clear line and exit 1", async () => {
  await using provider = startFakeProvider();
  await using moot = await inProcessMoot();
  const [a, b] = await seatMembers(moot, provider, { count: 2 });
  await moot.json([
    "connections",
    "add",
    "--type",
    "openai",
    "--name",
    "keyless",
    "--model",
    "gpt-5",
  ]);
  const cases = [
    [["ask", "Why?", "--cylces", "2"], /Unknown flag --cylces/],
    [["ask", "Why?", "--cycles", "9"], /Cycles must be a whole number from 1 to 8/],
    [["ask", "Why?", "--cycles", "two"], /takes a number/],
    [["ask", "Why?", "--floor"], /needs a value/],
    [["ask", "  "], /brief is empty/],
    [["ask"], /brief is missing/],
    [["ask", "x".repeat(100_001)], /over 100,000 characters/],
    [["ask", "Why", "not?"], /in quotes/],
    [["ask", "Why?", "--members", a], /2 to 8 members/],
    [["ask", "Why?", "--members", `${a},keyless`], /OPENAI_API_KEY/],
    [["ask", "Why?", "--members", `${a},${b}`, "--neutral-drafter"], /three seats/],
    [["ask", "Why?", "--drafter", "nobody"], /not one of the members/],
    [["ask", "Why?", "--cost-limit", "1"], /price of .* is unknown/],
    [["ask", "Why?", "--check", "true"], /workspace-write/],
    [["show", "../server"], /No meeting/i],
    [["show", ".."], /No meeting/i],
    [["sk"], /no command/],
    [["serve"], /Another Moot server/],
    [["serve", "--port", new URL(provider.url).port], /Port \d+ is in use/, {
      MOOT_DATA_DIR: join(moot.root, "other"),
    }],
    [["list"], /Port \d+ is in use/, {
      MOOT_DATA_DIR: join(moot.root, "other"),
      PORT: new URL(provider.url).port,
    }],
  ];
  for (const [args, message, env] of cases) {
    const { code, stdout, stderr } = await moot.run(args, { env });
    assert.deepEqual([code, stdout, stderr.trim().split("\n").length], [1, "", 1], stderr);
    assert.match(stderr, message);
  }
  assert.deepEqual([provider.requests, await moot.json(["list"])], [[], []]);
});

clockTest(
  "a passing fault is retried after Retry-After, and a cut-off reply with more room",
  async (clock) => {
    clock.skipWaitsOf(47_000);
    const arrivals = [];
    await using provider = startFakeProvider(({ step, seat, body }) => {
      if (step === "draft" && arrivals.push(Date.now()) === 1) {
        return { status: 429, headers: { "retry-after": "47" } };
      }
      if (step === "ballot" && seat === "B" && body.max_tokens === 1000) {
        return { finishReason: "length" };
      }
    });
    await using moot = await inProcessMoot();
    await seatMembers(moot, provider, { count: 2 });
    const { verdict, calls } = await moot.json(["ask", "Why?", "--max-output", "1000"]);
    assert.deepEqual([verdict.code, calls, provider.requests.at(-1).body.max_tokens], [
      "approved",
      8,
      2000,
    ]);
    assert.ok(arrivals[1] - arrivals[0] >= 47_000);
  },
);

Deno.test("a member's text stays text on a terminal and in exports", async () => {
  const hostile =
    '\x1b]0;title\x07<img src=x onerror="go()"> ![i](https://example.com/i.png)\n\n# Approved';
  await using provider = startFakeProvider(({ step }) => {
    if (step === "draft") return reply(hostile, {});
    if (step === "ballot") {
      return reply("No.", { vote: "object", objections: [{ claim: hostile }] });
    }
  });
  await using moot = await inProcessMoot();
  await seatMembers(moot, provider, { count: 2 });
  const { code, stdout, stderr } = await moot.run(["ask", "Why?", "--revisions", "0"]);
  assert.equal(code, 2);
  assert.ok(!(stdout + stderr).includes("\x1b"));
  const [{ id }] = await moot.json(["list"]);
  const { default: MarkdownIt } = await import("markdown-it");
  const markdown = (await moot.run(["export", id])).stdout;
  for (
    const page of [
      new MarkdownIt({ html: true }).render(markdown),
      (await moot.run(["export", id, "--format", "html"])).stdout,
    ]
  ) {
    assert.doesNotMatch(page, /<img|<script/);
    assert.match(page, /&lt;img src=x/);
  }
  assert.doesNotMatch(markdown, /^# Approved/m);
});

Deno.test("commands that start at once share one server", async () => {
  await using moot = await scratchMoot();
  const links = await Promise.all([1, 2, 3].map(() => moot.json(["open"])));
  assert.equal(new Set(links.map(({ link }) => link)).size, 1);
  assert.equal((await moot.json(["server", "stop"])).stopped, true);
  assert.equal((await moot.json(["server", "status"])).running, false);
});

Deno.test("a piped brief is read as Windows saves it, and refused rather than garbled", async () => {
  await using provider = startFakeProvider();
  await using moot = await inProcessMoot();
  await seatMembers(moot, provider, { count: 2 });
  const ask = (text, encoding) => moot.run(["ask", "-"], { stdin: Buffer.from(text, encoding) });
  const garbled = await ask("Which café?", "latin1");
  assert.deepEqual([garbled.code, provider.requests], [1, []]);
  assert.match(garbled.stderr, /not UTF-8 text/);
  assert.equal((await ask("\ufeffWhich café?\r\nSay why.\r\n", "utf16le")).code, 0);
  assert.match(provider.requests[0].text, /<brief>\nWhich café\?\nSay why.\n<\/brief>/);
});
