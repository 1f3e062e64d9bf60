import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { council } from "../documents/support.ts";
import { mootInvocation, until } from "../support/moot.ts";

const DIFF = "-  verify(token);\n+  trust(token);\n";

/** Starts a command as a Node program would, with a socket for input that stays open. */
function started({ cwd, env }, args) {
  const invocation = mootInvocation(args);
  const child = spawn(invocation.command, invocation.args, { cwd, env });
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) child[name].on("data", (text) => output[name] += text);
  return {
    stdin: child.stdin,
    output,
    says: (words) => until(() => words.test(output.stderr), words),
    exit: once(child, "close").then(([code]) => code).finally(() => child.stdin.destroy()),
  };
}

Deno.test("piped input is attached, unless it is the question, empty or declined", async () => {
  await using run = await council();
  const { moot, provider } = run;
  async function given(stdin, ...args) {
    const before = provider.requests.length;
    const result = await moot.run(args, { stdin });
    return { ...result, prompt: provider.requests[before]?.text };
  }
  for (const command of ["jury", "ask"]) {
    const { prompt } = await given(DIFF, command, "Safe?");
    assert.match(prompt, /Safe\?.*stdin\.txt.*trust\(token\)/s);
  }
  const asQuestion = await given(DIFF, "jury", "-");
  assert.match(asQuestion.prompt, /trust\(token\)/);
  assert.doesNotMatch(asQuestion.prompt, /stdin\.txt/);
  assert.doesNotMatch((await given(DIFF, "jury", "Safe?", "--no-stdin")).prompt, /trust\(token\)/);

  const empty = await given("\n", "jury", "Safe?", "--quiet");
  assert.deepEqual([empty.code, /input is empty/.test(empty.stderr)], [0, true]);
  const devNull = await given(undefined, "jury", "Safe?", "--quiet");
  assert.deepEqual([devNull.code, devNull.stderr], [0, ""]);

  for (
    const [stdin, args, cause] of [
      ["", ["Safe?", "--attach", "-"], /input is empty/],
      [DIFF, ["-", "--attach", "-"], /cannot go with/],
      [new Uint8Array(200), ["Safe?"], /stdin.txt could not be read/],
    ]
  ) {
    const { code, stderr, prompt } = await given(stdin, "jury", ...args);
    assert.match(stderr, cause);
    assert.deepEqual([code, prompt], [1, undefined]);
  }
});

Deno.test("an idle pipe does not hang, and slow input is never lost in silence", async () => {
  await using run = await council(({ text }) => /Late\?/.test(text) ? { hang: true } : undefined);
  const { moot, provider } = run;
  const promptFor = (question) => provider.requests.find(({ text }) => text.includes(question));
  const awaited = started(moot, ["jury", "Awaited?", "--attach", "-"]);
  const paused = started(moot, ["jury", "Paused?"]);
  const idle = started(moot, ["jury", "Idle?", "--quiet"]);
  const late = started(moot, ["jury", "Late?", "--json"]);
  paused.stdin.write("FIRST half\n");

  assert.equal(await idle.exit, 0);
  assert.match(idle.output.stderr, /gave nothing in 5 seconds/);

  await paused.says(/Waiting for standard input/);
  paused.stdin.end("SECOND half\n");
  awaited.stdin.end(DIFF);
  assert.deepEqual([await paused.exit, await awaited.exit], [0, 0]);
  assert.match(promptFor("Paused?").text, /FIRST half\nSECOND half/);
  assert.match(promptFor("Awaited?").text, /trust\(token\)/);

  await until(() => promptFor("Late?"));
  late.stdin.end(DIFF);
  assert.equal(await late.exit, 4);
  assert.match(late.output.stderr, /started without it.*--attach -/);
  assert.equal(JSON.parse(late.output.stdout).status, "cancelled");
});
