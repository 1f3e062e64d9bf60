import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runProcess } from "../../../src/host/process.ts";
import { plant } from "../../members/cli/support.ts";
import { testWith } from "../../support/moot.ts";
import { hasTool, realTools, toolPath } from "../../support/tools.ts";
import { openCourt } from "./support.ts";

const QUESTION = "JWT or sessions for auth?";
const weightsOf = ({ jurors }) => jurors.map(({ weight }) => weight);

Deno.test("an outcome leads to a rule, which counts only once approved, and follows the model", async () => {
  await using court = await openCourt();
  const { moot } = court;
  court.answer(["JWT", "JWT", "Sessions"]);
  const { id } = await court.hold(QUESTION);
  assert.match((await moot.run(["reflect"])).stdout, /Nothing to propose/);
  assert.match((await moot.run(["outcome", id, "Cookies"])).stderr, /"JWT", "Sessions", or none/);
  await moot.json(["outcome", id, "sessions"]);
  assert.match(
    (await moot.run(["reflect"])).stdout,
    /model-c \| security \| 1.\d+.*Fitted to 1 outcome.*JWT or.*Nothing has changed/s,
  );
  assert.deepEqual(weightsOf(await court.hold(QUESTION)), [1, 1, 1]);
  const { approved, proposal } = await moot.json(["reflect", "--yes"]);
  assert.equal(approved, true);
  const fitted = ["model-a", "model-b", "model-c"].map((name) =>
    proposal.rules.find(({ model }) => model === name).multiplier
  );
  await moot.json(["outcome", id, "sessions"]);
  assert.equal((await moot.json(["reflect", "--yes"])).proposal, null);

  await moot.json(["connections", "edit", "Cy", "--name", "Cyrus"]);
  await moot.run(["server", "stop", "--yes"]);
  const weighed = await court.run("jury", QUESTION);
  assert.deepEqual([weightsOf(weighed), weighed.confidence, weighed.weighted], [
    fitted,
    Math.round(100 * (fitted[0] + fitted[1]) / (fitted[0] + fitted[1] + fitted[2])) / 100,
    true,
  ]);
  assert.deepEqual(weightsOf(await court.run("jury", QUESTION, "--topic", "general")), [1, 1, 1]);
  await moot.json(["learn", "bo | Pricing | 2"]);
  assert.deepEqual(weightsOf(await court.run("jury", "Change our pricing?")), [1, 2, 1]);
  await moot.json(["weights", "remove", "model-b | pricing | 2", "--yes"]);
  assert.match(
    (await moot.run(["weights"])).stdout,
    /\nmodel-c \| security \| 1.\d+\n\n.*security +model-c +3 +3 +1 +0/s,
  );

  assert.match((await moot.run(["recall", "auth"])).stdout, /JWT \(2-1\)\. Ada sums up/);
  await moot.json(["delete", id, "--yes"]);
  assert.ok((await court.api("/weights")).scoreboard.every(({ right, wrong }) => !right && !wrong));
});

Deno.test("asking the absent again leaves an outcome's scores alone, and it can be cleared", async () => {
  await using court = await openCourt();
  const scores = async () =>
    (await court.api("/weights")).scoreboard.map(({ right, wrong }) => [right, wrong]);
  court.answer(["JWT", "JWT", { status: 400 }]);
  const { id } = await court.hold(QUESTION);
  await court.moot.json(["outcome", id, "JWT"]);
  court.answer([["JWT", "Cookies"], ["JWT", "Cookies"], "Cookies"]);
  await court.run("resume", id);
  assert.deepEqual(await scores(), [[1, 0], [1, 0]]);
  assert.equal((await court.moot.json(["outcome", id, "--clear"])).outcome, null);
  assert.deepEqual(await scores(), [[0, 0], [0, 0], [0, 0]]);
});

Deno.test("a simulated jury is repeatable and labelled, and never counts", async () => {
  await using court = await openCourt();
  const { moot } = court;
  const one = await court.run("jury", QUESTION, "--demo");
  const other = await court.run("jury", QUESTION, "--demo");
  assert.deepEqual(one.jurors, other.jurors);
  assert.ok(one.simulated && one.jurors.every(({ mocked }) => mocked));
  for (const args of [["show", one.id], ["list"], ["export", one.id]]) {
    assert.match((await moot.run(args)).stdout, /Simulated jury: no model|Demo · Jury/);
  }
  assert.match((await moot.run(["outcome", one.id, one.verdict])).stderr, /never counts/);
  assert.deepEqual(await moot.json(["recall", "auth"]), []);
  assert.deepEqual((await court.api("/weights")).scoreboard, []);
  assert.deepEqual([await court.api("/reflection"), court.provider.requests], [
    { proposal: null },
    [],
  ]);
});

testWith(
  { claude: hasTool("claude") },
  "a rule reaches a coding CLI that picks its own model",
  async () => {
    await using tools = await realTools(null, ["claude"]);
    await using court = await openCourt({ path: tools.path });
    await court.moot.json(["learn", "claude | general | 2"]);
    const members = [{ connection: "claude" }, { connection: "Ada" }];
    const { weights } = await court.api("/juries/preview", { members });
    assert.deepEqual(weights.map(({ weight }) => weight), [2, 1]);
  },
);

testWith(
  { hermes: hasTool("hermes") },
  "a jury sits through Hermes with no tools, and the owner's Hermes remembers it",
  async () => {
    await using tools = await realTools(null, ["hermes"]);
    await using court = await openCourt({ count: 2, path: tools.path });
    const { moot, provider } = court;
    const home = join(moot.home, ".hermes");
    const text = (name) => readFileSync(join(home, name), "utf8");
    plant(home, {
      "config.yaml": "model:\n  context_length: 64000\nsecurity:\n  allow_lazy_installs: false\n",
    });
    await moot.json(["hermes", "setup"]);
    await moot.json(["learn", "Bo | security | 1.75"]);
    assert.match(text("skills/moot-council/SKILL.md"), /model-b.*security.*1\.75/);

    court.answer(["JWT", "Sessions"]);
    const options = ["--option", "JWT", "--option", "Sessions", "--no-debate"];
    const { id, verdict, jurors } = await court.run(
      "jury",
      QUESTION,
      "--via",
      "hermes",
      ...options,
    );
    assert.deepEqual([verdict, ...jurors.map(({ via }) => via)], ["Sessions", "hermes", "hermes"]);
    assert.deepEqual(
      provider.requests.map((
        { step, tools, text },
      ) => [step, tools, text.includes("You are Hermes Agent"), text.includes("The Moot council")]),
      [["juror", [], true, false], ["juror", [], true, false], ["foreman", [], true, true]],
    );

    court.script = undefined;
    await court.run("jury", "Tabs or spaces?", "--demo");
    await moot.json(["weights", "remove", "Bo", "security", "--yes"]);
    assert.doesNotMatch(text("skills/moot-council/SKILL.md"), /model-b/);
    await runProcess({
      command: toolPath("hermes"),
      args: ["--provider", "moot-compatible", "--model", "model-a", "-z", "What was decided?"],
      cwd: moot.cwd,
      env: moot.env,
    });
    const recalled = provider.requests.find(({ text }) => text.includes("What was decided?")).text;
    assert.match(
      recalled,
      new RegExp(`\\[Moot ${id}\\].*JWT or sessions.*Sessions \\(1-1, won by weight\\)`),
    );
    assert.doesNotMatch(recalled, /Tabs or spaces/);
    await moot.json(["delete", id, "--yes"]);
    assert.doesNotMatch(text("memories/MEMORY.md"), /JWT/);
  },
);
