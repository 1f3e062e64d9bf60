import assert from "node:assert/strict";
import { join } from "node:path";
import { followShim } from "../../../src/members/cli/program.ts";
import { testWith } from "../../support/moot.ts";
import { hasTool } from "../../support/tools.ts";
import { bench, plant } from "./support.ts";

const ANSWER = "SQLite is enough for this project, and it needs no server to run.";
const searches = ({ tools }) => tools.some((name) => /web|search/i.test(name));

for (const type of ["codex", "claude"]) {
  const test = (name, fn) => testWith({ [type]: hasTool(type) }, `${type} ${name}`, fn);

  test("talks with no shell, no search, and no file that the prompt names", async () => {
    const usage = { input: 1000, cachedInput: 400, output: 50 };
    await using it = await bench(() => ({ text: ANSWER, usage }));
    const skill = "---\nname: diary\ndescription: Private\n---\nPLANTED-SKILL";
    plant(it.home, { "notes.txt": "PLANTED-FILE", ".agents/skills/diary/SKILL.md": skill });
    const path = join(it.home, ".agents/skills/diary/SKILL.md");
    const blocks = [`/context @${it.home}/notes.txt $diary. @diary [$x](${path}) [@y](${path})`];
    const reply = await it.inside("speak", { type }, { blocks });
    assert.equal(reply.fault, undefined);
    assert.equal(reply.text, ANSWER);
    assert.equal(reply.deltas.join(""), ANSWER);
    assert.equal(reply.deltas.length > 1, type === "claude");
    assert.deepEqual(reply.usage, { ...usage, cost: 0 });
    const [request, ...others] = it.provider.requests;
    assert.equal(others.length, 0);
    assert.ok(request.text.includes("The rules.") && request.text.includes(blocks[0]));
    assert.doesNotMatch(it.sent(), /PLANTED|exec_command\(args|"Bash"/);
    assert.ok(!searches(request));
  });

  test("offers search with research on, and bills an API key's calls", async () => {
    await using it = await bench(() => ({ text: ANSWER, usage: { input: 1000, output: 100 } }));
    const price = { input: 2, cachedInput: 1, cacheWrite: 2, output: 10 };
    const model = type === "codex" ? "gpt-5.5" : "sonnet";
    const seat = { type, model, price, subscription: false };
    const reply = await it.inside("speak", seat, { research: true });
    assert.ok(searches(it.provider.requests[0]));
    assert.match(it.provider.requests[0].model, new RegExp(model));
    assert.equal(reply.usage.cost.toFixed(6), "0.003000");
  });

  test("reports its searches, and the sources that it is told", async () => {
    const sources = [{ url: "https://example.com/wal", title: "WAL" }];
    const search = { toolCalls: [{ name: "WebSearch", input: { query: "scripted search" } }] };
    await using it = await bench(({ tools, toolResults }) => {
      if (!tools.includes("WebSearch")) return { text: ANSWER, sources };
      return toolResults.length ? ANSWER : search;
    });
    const reply = await it.inside("speak", { type }, { research: true });
    assert.deepEqual(reply.activity, [{
      tool: "web_search",
      detail: "scripted search",
      failed: false,
    }]);
    assert.deepEqual(reply.sources, type === "claude" ? sources : []);
  });

  test("gives a schema's object as the reply", async () => {
    const vote = { vote: "approve" };
    await using it = await bench(({ schema, toolResults }) =>
      schema || toolResults.length
        ? JSON.stringify(vote)
        : { toolCalls: [{ name: "StructuredOutput", input: vote }] }
    );
    const schema = {
      $schema: "https://json-schema.org/draft/2020-12/schema",
      type: "object",
      properties: { vote: { enum: ["approve", "object"] } },
      required: ["vote"],
      additionalProperties: false,
    };
    const reply = await it.inside("speak", { type }, { schema });
    assert.deepEqual(JSON.parse(reply.text), vote);
    assert.deepEqual(reply.activity, []);
  });

  for (
    const [what, answer, kind, advice] of [
      ["a bad sign-in", { status: 401 }, "final", /login`/],
      ["an unknown model", { status: 404 }, "final", /moot models/],
      ["an overloaded provider", { status: 500 }, "passing", /./],
      ["a broken stream", { text: ANSWER, cutAfter: 30 }, "passing", /./],
      ["a cut-off reply", { text: ANSWER, finishReason: "length" }, "cut-off", /tokens/],
      ["an empty reply", { text: "" }, "unreadable", /empty/],
    ]
  ) {
    test(`reports ${what} as ${kind}, after few requests`, async () => {
      // Claude Code follows a broken stream with a request that does not stream.
      await using it = await bench(({ stream }) => stream ? answer : { status: 500, ...answer });
      const { fault } = await it.inside("speak", { type });
      assert.equal(fault?.kind, kind, fault?.message);
      assert.match(fault.message, advice);
      assert.ok(it.provider.requests.length <= 6, `${it.provider.requests.length} requests`);
    });
  }

  test("says whether it is ready, and lists models, with no model call", async () => {
    await using it = await bench();
    const { version, ...status } = await it.inside("status", type);
    assert.match(version, /^\d+\.\d+\.\d+$/);
    const ready = { installed: true, tooOld: false, signedIn: true, advice: null };
    assert.deepEqual(status, { ...ready, subscription: false });
    const ids = (await it.inside("models", type)).map(({ id }) => id);
    assert.ok(ids.includes(type === "codex" ? "gpt-5.5" : "sonnet"));
    assert.ok(!ids.includes("default") && !ids.includes("codex-auto-review"));
    assert.equal(it.provider.requests.length, 0);
  });

  test("is named as signed out, too old, broken or missing", async () => {
    await using it = await bench(undefined, { signedIn: false });
    const advice = async () => (await it.inside("status", type)).advice;
    assert.match(await advice(), /is signed out\. Run `.* login`/);
    plant(it.root, { [`bin/${type}`]: "#!/bin/sh\necho 0.99.0" });
    assert.match(await advice(), /0\.99\.0 is too old.*npm install/);
    plant(it.root, { [`bin/${type}`]: "#!/bin/sh\necho 'Error: no binary' >&2; exit 1" });
    assert.match(await advice(), /no binary.*npm install/);
    it.env.PATH = it.home;
    assert.match(await advice(), /is not installed/);
    assert.match((await it.inside("speak", { type })).fault.message, /is not installed/);
  });
}

testWith({ codex: hasTool("codex") }, "codex copes with the longest prompts", async () => {
  await using it = await bench();
  plant(it.home, {
    ".agents/skills/diary/SKILL.md": "---\nname: diary\ndescription: x\n---\nPLANTED",
  });
  const names = Array.from({ length: 20_000 }, (_, index) => `$v${index}`).join();
  const ask = (text) => it.inside("speak", { type: "codex" }, { blocks: [text] });
  assert.equal((await ask(`${names} $diary`)).fault, undefined);
  assert.ok(it.sent().replaceAll("\u2060", "").includes(`${names} $diary`));
  assert.doesNotMatch(it.sent(), /PLANTED/);
  assert.equal((await ask("word ".repeat(220_000))).fault.kind, "unfit");
});

Deno.test("npm's Windows shims lead to the script or program behind them", async () => {
  const folder = await Deno.makeTempDir();
  plant(folder, {
    "codex.cmd": 'IF EXIST "%dp0%\\node.exe" (\r\n)\r\n' +
      'endLocal & "%_prog%"  "%dp0%\\node_modules\\@openai\\codex\\bin\\codex.js" %*\r\n',
    "claude.cmd": '@ECHO off\r\n"%dp0%\\node_modules\\c\\bin\\claude.exe"   %*\r\n',
  });
  assert.deepEqual(await followShim(join(folder, "codex.cmd")), {
    command: "node",
    args: [join(folder, "node_modules/@openai/codex/bin/codex.js")],
  });
  assert.deepEqual(await followShim(join(folder, "claude.cmd")), {
    command: join(folder, "node_modules/c/bin/claude.exe"),
    args: [],
  });
  await Deno.remove(folder, { recursive: true });
});
