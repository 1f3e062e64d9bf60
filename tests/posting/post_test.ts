import assert from "node:assert/strict";
import { join } from "node:path";
import { clockTest } from "../support/clock.ts";
import { GITHUB_TOKEN } from "../support/github.ts";
import { refusal } from "../support/github_reviews.ts";
import { rules } from "../support/review_table.ts";
import { fault, numbered, openPullRequest, TOTAL, WRONG_TOTAL } from "./support.ts";

/** `fn` also gets the waits that posting asked for, which are skipped. */
function postTest(name, fn) {
  clockTest(name, async (clock) => {
    const waits = [];
    clock.skipWaits((ms) =>
      /posting\/pull_api/.test(new Error().stack) && ms !== 30_000 && waits.push(ms)
    );
    await using world = await openPullRequest();
    await world.newMachine();
    await fn(world, waits);
  });
}

const places = ({ comments }) =>
  comments.map(({ path, side, start_line, line }) =>
    `${path} ${side} ${start_line ?? line}-${line}`
  );
const suggestion = ({ body }) => body.match(/```suggestion\n([^]*)\n```/)?.[1];
const FAR = fault("Far from the change", 20, "const item20 = load();", { severity: "low" });

postTest(
  "a review is posted only on request, with each comment on its own lines",
  async (world) => {
    const { repo, posted } = world;
    repo.git("mv", "app/old.js", "app/new.js");
    world.push({
      "app/cart.js": numbered("item", 40, { 5: WRONG_TOTAL, 30: "", 31: "" }),
      "app/new.js": numbered("rate", 20, { 2: "", 10: "  first(tax);", 11: "  second(tax);" }),
    });
    const here = (finding, file = "cart.js") => ({ ...finding, file });
    world.findings = [
      here({ ...TOTAL, replacement: "const total = price - discount;" }),
      here(
        fault("Lost", 30, "const item30 = load();\nconst item31 = load();", { replacement: "x" }),
      ),
      here(
        fault("Order", 9, "first(tax);\n  second(tax);", { replacement: "  both(tax);" }),
        "new.js",
      ),
      here(fault("Rate gone", 2, "const rate2 = load();"), "new.js"),
      here(FAR),
    ];
    const { id } = await world.review("--path", "app");
    assert.deepEqual(posted.writes(), []);

    posted.pageSize = 1;
    const outcome = await world.run(["post", id]);
    assert.equal(outcome.exit, 0, outcome.stderr);
    assert.deepEqual(places(posted), [
      "app/cart.js RIGHT 5-5",
      "app/cart.js LEFT 30-31",
      "app/new.js RIGHT 9-10",
      "app/new.js LEFT 2-2",
    ]);
    assert.deepEqual(posted.comments.map(suggestion), [
      ...["  const total = price - discount;", undefined, "  both(tax);", undefined],
    ]);
    const [{ event, body, commit_id }] = posted.reviews;
    assert.deepEqual([event, commit_id, posted.writes().length], [
      "COMMENT",
      world.pull.head.sha,
      1,
    ]);
    assert.match(
      body,
      /5 findings, 4 blocking[^]*Other findings\n\n.*app\/cart.js:20: Far.*\n.*It breaks/,
    );

    assert.equal((await world.run(["post", id])).exit, 0);
    assert.equal(posted.writes().length, 1);
  },
);

postTest("a fresh machine repeats nothing, and calls fixed only what changed", async (world) => {
  const { posted } = world;
  const lines = { 5: WRONG_TOTAL, 6: "  charge(card, total);", 7: "  notify(everyone);" };
  world.push({ "app/cart.js": numbered("item", 40, lines) });
  world.findings = [
    { ...TOTAL, replacement: "  const total = 0;" },
    fault("Charges twice", 6, lines[6]),
    fault("Tells everyone", 7, lines[7]),
    FAR,
  ];
  assert.equal((await world.review("--post")).exit, 2);

  await world.newMachine();
  const later = { ...lines, 1: "  leak(address);\n  pad();", 5: "  const total = price;" };
  world.push({ "app/cart.js": numbered("item", 40, later) });
  world.findings = [
    fault("Leaks", 1, "leak(address);"),
    fault("Double billing", 7, "charge(card, total)"),
  ];
  await world.review("--post");
  const [total, charge, notify, leak, ...more] = posted.comments.map(({ body }) => body);
  assert.match(total, /> \*\*Fixed:[^]*The total is wrong/);
  assert.doesNotMatch(total, /suggestion/);
  assert.match(charge, /Double billing/);
  assert.match(notify, /> \*\*Not raised again/);
  assert.match(leak, /Leaks/);
  assert.deepEqual(more, []);
  assert.match(posted.reviews[0].body, /2 findings[^]*Fixed.*total[^]*Not raised again.*Far from/);
  assert.match(posted.reviews[1].body, /^Moot has 1 new finding/);

  const writes = posted.writes().length;
  await world.newMachine();
  await world.review("--post");
  assert.equal(posted.writes().length, writes);

  world.push({ "app/cart.js": numbered("item", 40, { 5: later[5] }) });
  world.findings = [];
  world.script = ({ seat }) => seat === "B" ? { status: 400 } : undefined;
  assert.equal((await world.review("--post")).exit, 4);
  assert.match(posted.reviews[0].body, /This review is incomplete/);
  assert.deepEqual(posted.comments.map(({ body }) => body.includes("Fixed")), [
    ...[true, false, false, false],
  ]);
});

postTest("a copied marker is not trusted, and each playbook has its own review", async (world) => {
  const { posted } = world;
  const { id } = await world.review("--post");
  for (const each of [...posted.reviews, ...posted.comments]) each.user = { login: "mallory" };
  for (const login of [null, "ada"]) {
    posted.login = login;
    assert.equal((await world.run(["post", id])).added, 1);
    assert.equal((await world.run(["post", id])).added, 0);
  }
  await world.review("--post", "--playbook", "security");
  assert.deepEqual(posted.writes().map(({ operation }) => operation), [
    ...Array(4).fill("pulls/create-review"),
  ]);
});

postTest("no secret, local path or inexact suggestion is posted", async (world) => {
  const { posted, repo, moot } = world;
  const password = "hV7q2LmZ9xKd4TfB";
  const lines = { 1: "  one(call);", 2: "  second(argument); third(call);", 3: "  four(call);" };
  world.push({
    "app/cart.js": numbered("item", 40, { ...lines, 4: `  const password = "${password}";` }),
  });
  const why = `${repo.path}/app/cart.js, ${moot.dataDir}-work/x, ${moot.home}/y, ${GITHUB_TOKEN}`;
  world.findings = [
    fault("Disputed", 1, lines[1], { why, replacement: "  none();" }),
    fault("Part of a line", 2, "second(argument);", { replacement: "  none();" }),
    fault("A marker", 3, lines[3], { replacement: `  use("[secret-withheld-0123abcd]");` }),
    fault("A password", 4, "const password =", { why: `It is ${password}.` }),
  ];
  world.script = ({ step, seat }) =>
    step === "floor" && seat === "B"
      ? rules({ f1: "refute", f2: "confirm", f3: "confirm", f4: "confirm" })
      : undefined;
  await world.review("--post");
  assert.equal(posted.comments.length, 4);
  const sent = JSON.stringify(posted.writes().map(({ body }) => body));
  assert.match(sent, /disputed.*“app\/cart.js, /);
  for (const text of [world.root, moot.root, GITHUB_TOKEN, password, "suggestion", "-withheld-"]) {
    assert.ok(!sent.includes(text), text);
  }
});

postTest("one bad position costs only its own comment", async (world) => {
  const { posted } = world;
  world.findings = [TOTAL, fault("Beside it", 6, "const item6 = load();")];
  posted.trouble = ({ body }) =>
    [body, ...body?.comments ?? []].some((each) => each?.line === 6) && refusal(422, "Bad line");
  const { id } = await world.review("--post");
  assert.equal((await world.run(["post", id])).exit, 0);
  assert.deepEqual([places(posted), posted.reviews.length], [["app/cart.js RIGHT 5-5"], 1]);
  assert.match(posted.reviews[0].body, /On the diff\n\n.*total[^]*Other findings\n\n.*Beside it/);
});

postTest(
  "rate limits are waited out, and an unclear POST is not sent twice",
  async (world, waits) => {
    const { posted } = world;
    const { id } = await world.review();
    const spent = (seconds) => ({
      "x-ratelimit-remaining": "0",
      "x-ratelimit-reset": `${Math.ceil(Date.now() / 1000) + seconds}`,
    });
    posted.trouble = () => refusal(403, "API rate limit exceeded", spent(3000));
    assert.match((await world.run(["post", id])).reason, /rate limit is used up/);
    posted.trouble = ({ body }) => body && refusal(502, "Bad Gateway");
    assert.match((await world.run(["post", id])).reason, /502/);
    assert.deepEqual([waits, posted.writes().length], [[], 1]);

    const limits = [
      () => refusal(403, "You have exceeded a secondary rate limit."),
      () => refusal(429, "Slow down", { "retry-after": "7" }),
      () => refusal(403, "API rate limit exceeded", spent(100)),
    ];
    posted.trouble = ({ body }) => body && limits.shift()?.();
    assert.equal((await world.run(["post", id])).exit, 0);
    assert.deepEqual([waits[0], waits[1], waits[2] > 90_000], [60_000, 7000, true]);
    assert.equal(posted.reviews.length, 1);
  },
);

postTest("a moved head is named, and an older review never replaces a newer", async (world) => {
  const { posted, repo } = world;
  world.findings = [{ ...TOTAL, replacement: "  const total = 0;" }];
  const old = await world.review();
  world.push({ "notes.txt": "More\n" });
  await world.run(["post", old.id]);
  assert.match(posted.reviews[0].body, /has changed since this review/);
  assert.equal(posted.comments[0].commit_id, old.workspace.head);
  assert.equal(suggestion(posted.comments[0]), undefined);

  posted.reviews.length = posted.comments.length = 0;
  repo.git("reset", "--soft", "main");
  world.push({});
  assert.equal((await world.run(["post", old.id])).added, 0);
  assert.match(posted.reviews[0].body, /has changed since[^]*### Findings/);

  await world.review("--post", "--quiet");
  const writes = posted.writes().length;
  assert.match((await world.run(["post", old.id])).stderr, /newer code/);
  assert.equal(posted.writes().length, writes);
});

postTest("a failed post keeps the verdict's exit, and goes to the job's summary", async (world) => {
  const { posted } = world;
  posted.trouble = ({ body }) => body && refusal(403, "Resource not accessible by integration");
  const env = { GITHUB_STEP_SUMMARY: join(world.root, "summary.md") };
  const args = ["review", "--pr", "7", "--no-shell", "--post"];
  const failed = await world.run(args, { env });
  assert.deepEqual([failed.exit, failed.verdict.code], [2, "findings"]);
  assert.match(failed.stderr, new RegExp(`pull-requests: write.*\n.*moot post ${failed.id}`));
  assert.match(failed.stderr, /^::error title=Moot,file=app\/cart.js,line=5::The total is wrong/m);
  assert.match(Deno.readTextFileSync(env.GITHUB_STEP_SUMMARY), /The total is wrong\n.*It breaks/);

  const clean = await world.run([...args, "--fail-on", "none"]);
  assert.deepEqual([clean.exit, clean.verdict.code], [1, "approved"]);
  assert.doesNotMatch(clean.stderr, /::/);
  posted.trouble = () => {};
  assert.equal((await world.run(["post", failed.id])).added, 1);
});

postTest("a long review fits GitHub's limits, and says what it left out", async (world) => {
  const { posted } = world;
  world.push({ "app/big.js": numbered("entry", 90) });
  const long = { file: "app/big.js", why: "*é_ ".repeat(500), fix: "<@a ".repeat(500) };
  world.findings = Array.from(
    { length: 90 },
    (_, at) => fault(`${at} ${"語*".repeat(300)}`, at + 1, `const entry${at + 1} = load();`, long),
  );
  const { stderr } = await world.review("--post");
  assert.deepEqual([posted.comments.length, posted.writes().length], [50, 1], stderr);
  assert.match(posted.reviews[0].body, /90 findings[^]*And \d+ more/);
});

postTest("what cannot be posted is refused before anything is spent", async (world) => {
  assert.match((await world.run(["review", "--post"])).error, /Name it with --pr/);
  assert.match((await world.review("--post", "--no-wait")).error, /moot post ID/);
  assert.deepEqual(world.provider.requests, []);
  const { id } = await world.run(["demo"]);
  assert.match((await world.run(["post", id])).error, /Only a review with --pr/);
});
