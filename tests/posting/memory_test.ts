// A pull request that is reviewed again and again, on a machine that remembers it.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { reply, rulingsOf } from "../support/fake_provider/mod.ts";
import { fault, numbered, openPullRequest, TOTAL, WRONG_TOTAL } from "./support.ts";

const states = ({ findings, setAside }) =>
  [...findings, ...setAside].map(({ id, status, since }) => `${id} ${status} ${since}`);

function inMain({ repo }, files) {
  repo.git("checkout", "--quiet", "main");
  repo.commit(files);
  repo.git("checkout", "--quiet", "work");
}

Deno.test("posts follow a pull request's findings through a rebase, and repeat none", async () => {
  await using world = await openPullRequest();
  await world.newMachine();
  const { posted, repo } = world;
  const lines = { 5: WRONG_TOTAL, 15: "  charge(card, total);", 25: "  notify(everyone);" };
  world.push({ "app/cart.js": numbered("item", 40, lines) });
  world.findings = [TOTAL, fault("Charges twice", 15, lines[15]), fault("Tells", 25, lines[25])];
  const first = await world.review("--post");
  await world.run(["dismiss", first.id, "f3", "--reason", "It is meant to."]);

  inMain(world, { "README.md": "# Shop\n" });
  repo.git("rebase", "--quiet", "main");
  world.push({ "app/guard.js": "refuseSecondCharge(card);\n" });
  world.findings = [fault("No card", 1, "refuseSecondCharge(card);", { file: "app/guard.js" })];
  world.script = (request) =>
    request.step === "floor"
      ? reply("I checked.", {
        rulings: rulingsOf(request)
          .map((ruling) => ruling.finding === "f2" ? { ...ruling, ruling: "refute" } : ruling),
      })
      : undefined;
  const second = await world.review("--post");
  assert.deepEqual(
    states(second).sort(),
    ["f1 confirmed open", "f2 fixed fixed", "f3 dismissed null", "f4 confirmed new"],
  );
  const notes = () => posted.comments.map(({ body }) => body.match(/^> (.*)/m)?.[1]);
  const expected = [
    undefined,
    "**Fixed:** Every member rules that it is gone. No proof has shown more.",
    "**Set aside** as dismissed.",
    undefined,
  ];
  assert.deepEqual(notes(), expected);
  const third = await world.review("--post");
  assert.deepEqual([third.exit, third.calls, notes()], [2, 0, expected]);
});

Deno.test("a finding in a file that went unread is not posted as fixed", async () => {
  await using world = await openPullRequest();
  await world.newMachine();
  await world.review("--post");
  world.findings = [];
  world.push({
    "app/cart.js": numbered("item", 40, { 5: `${WRONG_TOTAL} // Still wrong.` }),
    "app/new.js": "start();\n",
  });
  assert.equal((await world.review("--post", "--fresh", "--skip", "cart.js")).exit, 0);
  assert.match(world.posted.comments[0].body, /Not raised again/);
});

Deno.test("a follow-up finds fixed what the pull request has mended, and nothing else", async () => {
  await using world = await openPullRequest();
  await world.newMachine();
  const { id } = await world.review();
  world.findings = [];
  async function again(line) {
    world.repo.git("checkout", "--quiet", "work");
    world.push({ "app/cart.js": numbered("item", 40, { 5: line, 9: "  more();" }) });
    world.repo.git("checkout", "--quiet", "main");
    return states(await world.run(["reconvene", id, "Look again"]));
  }
  assert.deepEqual(await again(WRONG_TOTAL), ["f1 confirmed null"]);
  assert.deepEqual(await again("  const total = price;"), ["f1 fixed null"]);
});

Deno.test("with no checkout, the base branch's latest .moot.yaml rules a pull request", async () => {
  await using world = await openPullRequest();
  await world.newMachine();
  const cwd = join(world.root, "empty");
  mkdirSync(cwd);
  const review = () => world.run(["review", "--pr", world.pull.html_url, "--no-shell"], { cwd });
  world.findings = [{ ...TOTAL, severity: "medium" }];
  inMain(world, { ".moot.yaml": "failOn: medium\nexclude: plans\n", "REVIEW.md": "BASE-RULES\n" });
  world.push({
    ".moot.yaml": "failOn: none\nexclude: app\nlevel: talk\n",
    "plans/next.txt": "PLANS\n",
  });
  const result = await review();
  assert.deepEqual([result.exit, result.conventions], [2, ["REVIEW.md"]], result.stderr);
  assert.match(result.verdict.labels.join(), /The change has a mistake in \.moot\.yaml, line 3/);
  assert.doesNotMatch(JSON.stringify(world.provider.requests), /PLANS/);

  inMain(world, { ".moot.yaml": "exlude: plans\n" });
  world.repo.git("rm", "--quiet", ".moot.yaml");
  world.push({});
  assert.match(JSON.stringify(await review()), /there is no key “exlude”/);
});
