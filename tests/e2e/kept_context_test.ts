// Whole meetings and juries in which the real Codex and Claude Code keep their context.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { BOTH_CLIS, cliCouncil } from "../support/cli_council.ts";
import { jurors } from "../support/jurors.ts";
import { testWith } from "../support/moot.ts";
import { hasTool, reusableShare } from "../support/tools.ts";

const test = (name, fn) =>
  testWith({ codex: hasTool("codex"), claude: hasTool("claude") }, name, fn);

test("each CLI reads a file once, votes blind, and leaves no copy of a deleted meeting", async () => {
  await using it = await cliCouncil();
  const brief = `Which limit? ${crypto.randomUUID()}`;
  const { id, verdict } = await it.moot.json(["ask", brief, "--path", it.repo.path]);
  assert.equal(verdict.code, "approved");
  for (const cli of BOTH_CLIS) {
    const turns = it.turns(cli);
    assert.ok(turns.length > 2);
    assert.deepEqual(turns[0].entries, []);
    turns.slice(1).forEach((turn, at) => assert.ok(reusableShare(turns[at], turn) > 0.99));
    assert.equal(turns.at(-1).text.split(brief).length, 2);
    assert.equal(it.readsBy(cli), 1);
  }
  await it.moot.json(["delete", id, "--yes"]);
  const copies = spawnSync("grep", ["-rlsF", "-D", "skip", brief, it.moot.root, tmpdir()], {
    encoding: "utf8",
  });
  assert.equal(copies.stdout, "");
});

test("a juror keeps its context for round two, and judges without it", async () => {
  await using it = await cliCouncil(jurors([["Postgres"], ["Mongo", "Postgres"]]));
  await it.moot.json(["jury", "Which database?", "--members", BOTH_CLIS.join()]);
  for (const cli of BOTH_CLIS) {
    const at = (name) => it.turns(cli).find(({ step }) => step === name);
    assert.ok(reusableShare(at("juror"), at("rebuttal")) > 0.99);
    assert.doesNotMatch(at("rebuttal").text, /Step: group/);
  }
  const judging = BOTH_CLIS.flatMap(it.turns).find(({ step }) => step === "group");
  assert.doesNotMatch(judging.text, /Step: juror/);
});
