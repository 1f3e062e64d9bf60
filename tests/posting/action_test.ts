// Runs action.yml's steps as a runner would, with the inputs of the workflow in the docs.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { runProcess } from "../../src/host/process.ts";
import { GITHUB_TOKEN } from "../support/github.ts";
import { refusal } from "../support/github_reviews.ts";
import { mootInvocation, PATIENCE_MS, ROOT, scratchMoot } from "../support/moot.ts";
import { numbered, openPullRequest, TOTAL } from "./support.ts";

const read = (...path) => Deno.readTextFileSync(join(...path));
const ACTION = parse(read(ROOT, "action.yml"));
const [, WORKFLOW] = read(ROOT, "docs/pull-requests.md").match(/```yaml\n(.*?)```/s);
const STEP = parse(WORKFLOW).jobs.moot.steps.at(-1);

/** The install step needs the registry, so the built program is put on the PATH in its place. */
async function runAction(world, given = {}, { checkout = true } = {}) {
  await using moot = await scratchMoot();
  if (checkout) {
    world.repo.git("clone", "--quiet", "--depth=1", `file://${world.repo.path}`, moot.cwd);
  }
  const { command, args } = mootInvocation([]);
  const program = `#!/bin/sh\nexec '${[command, ...args].join("' '")}' "$@"`;
  Deno.writeTextFileSync(join(moot.home, "moot"), program, { mode: 0o755 });
  const members = STEP.with.members.replace(", ", "\n").replace(
    /^(\w+)\/.*/gm,
    (line, type) =>
      `${line} --base-url ${world.provider.baseUrl(type)} --key-env ${type.toUpperCase()}_API_KEY`,
  );
  const known = {
    "github.token": GITHUB_TOKEN,
    "github.event.pull_request.html_url": world.pull.html_url,
  };
  const evaluated = (text) => text.replace(/\$\{\{ (\S+) \}\}/g, (_, name) => known[name]);
  for (const [name, input] of Object.entries(ACTION.inputs)) {
    known[`inputs.${name}`] = { members, ...given }[name] ?? evaluated(input.default);
  }
  const { env: variables, run } = ACTION.runs.steps.find(({ id }) => id === "review");
  const env = {
    ...moot.env,
    ...Object.fromEntries(Object.keys(STEP.env).map((name) => [name, "test-key"])),
    ...Object.fromEntries(Object.entries(variables).map(([name, text]) => [name, evaluated(text)])),
    PATH: `${moot.home}:${moot.env.PATH}`,
    GITHUB_API_URL: world.github.env.GITHUB_API_URL,
    GITHUB_ACTION_PATH: ROOT,
    GITHUB_OUTPUT: join(moot.root, "output"),
    GITHUB_STEP_SUMMARY: join(moot.root, "summary"),
    RUNNER_TEMP: await Deno.makeTempDir({ dir: moot.root }),
  };
  for (const name of ["output", "summary"]) Deno.writeTextFileSync(join(moot.root, name), "");
  const { code, stdout, stderr } = await runProcess({
    command: "bash",
    args: ["--noprofile", "--norc", "-eo", "pipefail", "-c", run],
    cwd: moot.cwd,
    env,
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  const [, exit, sarif] = read(env.GITHUB_OUTPUT).match(/^exit=(\d)\n(?:sarif=(.*))?/) ?? [];
  return {
    code,
    log: stdout + stderr,
    exit,
    results: sarif && JSON.parse(read(sarif)).runs[0].results,
    summary: read(env.GITHUB_STEP_SUMMARY),
  };
}

Deno.test("the workflow is under 15 lines, and no input is pasted into a script", () => {
  assert.ok(WORKFLOW.trimEnd().split("\n").length < 15);
  for (const { run } of ACTION.runs.steps) assert.doesNotMatch(run, /\$\{\{/);
});

Deno.test("the Action posts from a shallow clone, and then marks the fix with no checkout", async () => {
  await using world = await openPullRequest();
  const { posted } = world;
  const marker = join(world.root, "ran");
  world.findings = [{ ...TOTAL, why: "It breaks. ##[error]Forged" }];
  const focus = `$(touch ${marker}); *`;
  const first = await runAction(world, { arguments: `--focus '${focus}'\r\n--cycles 1` });
  assert.deepEqual([first.code, first.exit, first.results?.length], [2, "2", 1], first.log);
  assert.ok(world.provider.requests[0].text.includes(focus) && !existsSync(marker));
  assert.match(first.log, /^::stop-commands::(\w{32})\n[^]*Forged[^]*\n::\1::\n(?![^]*Forged)/m);
  assert.deepEqual(posted.comments.map(({ path, line }) => [path, line]), [["app/cart.js", 5]]);

  world.push({ "app/cart.js": numbered("item", 40, { 5: "  const total = price;" }) });
  world.findings = [];
  const second = await runAction(world, {}, { checkout: false });
  assert.deepEqual([second.code, second.results], [0, []], second.log);
  assert.deepEqual([posted.reviews.length, posted.comments.length], [1, 1]);
  assert.match(posted.comments[0].body, /Fixed/);
});

Deno.test("with a read-only token the Action fails, and shows the review in the job", async () => {
  await using world = await openPullRequest();
  world.findings = [{ ...TOTAL, severity: "low" }];
  const unposted = await runAction(world, { post: "false" });
  assert.deepEqual([unposted.code, world.posted.writes()], [0, []], unposted.log);

  world.posted.trouble = ({ body }) => body && refusal(403, "Resource not accessible");
  const { code, exit, log, summary } = await runAction(world);
  assert.deepEqual([code, exit], [1, "0"], log);
  assert.match(log, /^::warning title=Moot,file=app\/cart.js,line=5::/m);
  assert.match(summary, /The total is wrong/);
});

Deno.test("a mistake in the Action's inputs is named", async () => {
  await using world = await openPullRequest();
  const mistakes = [
    [{ members: "gpt, claude" }, /provider\/model, such as/],
    [{ members: "# Ours\n\nacme/one, acme/two" }, /--type must be one of.*"acme"/],
    [{ members: "" }, /two or more/],
    [{ pr: "" }, /no pull request/],
    [{ post: "no" }, /true or false/],
    [{ arguments: "--focus 'open" }, /not closed/],
  ];
  for (const [given, message] of mistakes) {
    const { code, log } = await runAction(world, given, { checkout: false });
    assert.match(log, message);
    assert.equal(code, 1);
  }
});
