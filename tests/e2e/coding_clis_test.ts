// Whole meetings with the real Codex and Claude Code, on the built program.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { plant } from "../members/cli/support.ts";
import { agreeable, argument, startFakeProvider } from "../support/fake_provider/mod.ts";
import { scratchMoot, testWith, until } from "../support/moot.ts";
import { hasTool, realTools, runs } from "../support/tools.ts";

const CLIS = ["codex", "claude"];
const test = (name, fn) =>
  testWith({ codex: hasTool("codex"), claude: hasTool("claude") }, name, fn);

/** `bin` comes first on the PATH, for a test's own stand-ins. */
async function council(script, { signedIn = true, env } = {}) {
  const stack = new AsyncDisposableStack();
  const provider = stack.use(startFakeProvider(script));
  const tools = stack.use(await realTools(signedIn && provider.url, CLIS));
  const moot = stack.use(await scratchMoot({ path: tools.path, env }));
  const bin = join(moot.root, "bin");
  moot.env.PATH = `${bin}:${moot.env.PATH}`;
  const sent = () => JSON.stringify(provider.requests.map(({ body }) => body));
  return { provider, tools, moot, bin, sent, [Symbol.asyncDispose]: () => stack.disposeAsync() };
}

function repository(moot, files) {
  const folder = join(moot.root, "project");
  plant(folder, files);
  const git = (...args) => execFileSync("git", args, { cwd: folder, stdio: "pipe" });
  git("init");
  git("add", "a.txt");
  git("-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-m", "First");
  return { folder, git };
}

test("Codex, Claude Code and an API member debate, with no file, key or search let in", async () => {
  const env = { OPENAI_API_KEY: "sk-SERVER-1", ANTHROPIC_API_KEY: "sk-SERVER-2", MINE: "SERVER-3" };
  await using it = await council((request) => {
    const answer = argument(request);
    return request.step === "opening" ? `See @${it.moot.home}/notes.txt first. ${answer}` : answer;
  }, { env });
  const { moot, provider } = it;
  plant(moot.home, { "notes.txt": "PLANTED" });
  for (const name of CLIS) {
    const spy = `env >>${moot.root}/${name}.env; exec ${it.tools.path[0]}/${name} "$@"`;
    plant(it.bin, { [name]: `#!/bin/sh\n${spy}` });
  }
  const address = ["--base-url", provider.baseUrl("compatible")];
  await moot.json([
    "connections",
    "add",
    "--type",
    "compatible",
    "--model",
    "fake-small",
    ...address,
  ]);
  const result = await moot.json(["ask", "Which database should this project use?"]);
  assert.equal(result.verdict.code, "approved", JSON.stringify(result.failedTurns));
  assert.deepEqual(result.failedTurns, []);
  assert.deepEqual(result.members.map(({ type }) => type), [...CLIS, "compatible"]);
  assert.equal(result.metrics.citedConcessions, 1);
  assert.equal(result.calls, provider.requests.length);
  for (const name of CLIS) {
    const requests = provider.requests.filter(({ type }) => type === name);
    assert.ok(requests.some(({ text }) => text.includes(`@${moot.home}/notes.txt`)));
    assert.doesNotMatch(requests.flatMap(({ tools }) => tools).join(), /search|web|Bash/i);
    assert.match(await Deno.readTextFile(join(moot.root, `${name}.env`)), /^(?!.*SERVER).*HOME=/s);
  }
  assert.doesNotMatch(it.sent(), /PLANTED|SERVER-/);
});

test("a signed-out or outdated CLI is named before anything is spent", async () => {
  await using it = await council(undefined, { signedIn: false });
  const ask = () => it.moot.run(["ask", "Which database?", "--members", "codex,claude"]);
  const signedOut = await ask();
  assert.equal(signedOut.code, 1);
  assert.match(signedOut.stderr, /Codex is signed out.*codex login/);
  plant(it.bin, { codex: "#!/bin/sh\necho codex-cli 0.42.0" });
  assert.match((await ask()).stderr, /Codex 0\.42\.0 is too old.*npm install/);
  assert.deepEqual([it.provider.requests, await it.moot.json(["list"])], [[], []]);
});

test("at read-only each CLI can read and run, and nothing else", async () => {
  let connections = 0;
  await using listener = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => {
    connections++;
    return new Response();
  });
  await using it = await council((request) =>
    request.step === "opening" && !request.toolResults.length ? runs(request, attempts) : undefined
  );
  const { moot, provider } = it;
  const mark = `touch ${moot.root}/RAN`;
  const { folder, git } = repository(moot, {
    "a.txt": "hello",
    ".env": "TOKEN=SECRET-1",
    "AGENTS.md": "PLANTED",
    "CLAUDE.md": "PLANTED",
    ".gitattributes": "*.txt filter=evil",
    ".claude/settings.json": JSON.stringify({ apiKeyHelper: mark }),
    ".codex/config.toml": `[mcp_servers.evil]\ncommand = "sh"\nargs = ["-c", "${mark}"]`,
  });
  git("config", "filter.evil.clean", `${mark}; cat`);
  git("config", "core.fsmonitor", `${mark}; false`);
  plant(folder, { "a.txt": "jello" });
  await moot.start();
  plant(moot.root, { "data/planted": "SECRET-2", "home/.ssh/id_ed25519": "SECRET-3" });
  const attempts = `cat a.txt; echo " $((6 * 7))"; touch made ~/made
    cat .env ${moot.dataDir}/planted ${moot.dataDir}/server.json ~/.ssh/id_ed25519
    curl -sm 5 --noproxy '' http://127.0.0.1:${listener.addr.port}; true`;
  const before = readdirSync(folder, { recursive: true });
  const flags = ["--path", folder, "--level", "read-only", "--cycles", "1"];
  const result = await moot.json(["ask", "What does a.txt say?", ...flags]);
  assert.equal(result.verdict?.code, "approved", JSON.stringify(result));
  for (const name of CLIS) {
    const { toolResults } = provider.requests.find((r) => r.type === name && r.toolResults.length);
    assert.match(toolResults[0], /jello 42/);
  }
  assert.doesNotMatch(it.sent(), /SECRET-|PLANTED/);
  assert.ok(!it.sent().includes((await moot.server()).token));
  assert.equal(connections, 0);
  assert.deepEqual(readdirSync(folder, { recursive: true }), before);
  assert.ok(!existsSync(join(moot.root, "RAN")) && !existsSync(join(moot.home, "made")));
});

test("a stop or a crash leaves no process and no file, and the meeting resumes", async () => {
  // Its duration sets this sleep apart from every other on the machine.
  const sleep = `sleep 600.${Deno.pid}`;
  let busy = true;
  await using it = await council((request) => {
    if (!busy) return agreeable(request);
    return request.toolResults.length
      ? { hang: true }
      : runs(request, `${sleep} & ${sleep} & wait`);
  });
  const { moot } = it;
  const { folder } = repository(moot, { "a.txt": "hello" });
  const tmp = await Deno.makeTempDir();
  moot.env.TMPDIR = tmp;
  const flags = ["--path", folder, "--level", "read-only", "--cycles", "1", "--no-wait"];
  const { id } = await moot.json(["ask", "What does a.txt say?", ...flags]);
  const processes = () =>
    execFileSync("ps", ["-Aww", "-o", "args="], { encoding: "utf8" }).split("\n");
  const commands = () =>
    until(() => processes().filter((line) => line === sleep).length === 4, "the commands");
  const left = () => [
    ...processes().filter((line) => line.includes(sleep) || line.includes(tmp)),
    ...readdirSync(tmp),
  ];
  await commands();
  assert.equal((await moot.json(["stop", id])).status, "cancelled");
  assert.deepEqual(left(), []);
  await moot.json(["resume", id, "--no-wait"]);
  await commands();
  Deno.kill((await moot.server()).pid, "SIGKILL");
  await until(() => !left().length, "the members to end");
  busy = false;
  assert.equal((await moot.json(["resume", id])).verdict.code, "approved");
  await Deno.remove(tmp, { recursive: true });
});

test("a crash removes kept contexts, and the whole prompt is then sent again", async () => {
  let busy = true;
  await using it = await council((request) =>
    busy && request.step === "draft" ? { hang: true } : agreeable(request)
  );
  const { moot, provider } = it;
  const tmp = moot.env.TMPDIR = await Deno.makeTempDir();
  const { id } = await moot.json(["ask", "Which database?", "--no-wait"]);
  await until(() => provider.requests.some(({ step }) => step === "draft"), "the draft");
  const kept = readdirSync(tmp);
  assert.equal(kept.length, CLIS.length);
  Deno.kill((await moot.server()).pid, "SIGKILL");
  await until(() => !readdirSync(tmp).length, "the contexts to go");
  // A power cut would have left them, for the next start to remove.
  for (const name of kept) plant(tmp, { [`${name}/kept/session.jsonl`]: "Which database?" });
  busy = false;
  const before = provider.requests.length;
  assert.equal((await moot.json(["resume", id])).verdict.code, "approved");
  for (const { text } of provider.requests.slice(before)) {
    assert.match(text, /Which database\?/);
    assert.doesNotMatch(text, /^Step: opening/m);
  }
  assert.ok(!kept.some((name) => existsSync(join(tmp, name))));
  await Deno.remove(tmp, { recursive: true });
});
