// The real Hermes Agent, on the built program.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runProcess } from "../../src/host/process.ts";
import { plant } from "../members/cli/support.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { scratchMoot, testWith } from "../support/moot.ts";
import { hasTool, realTools, toolPath } from "../support/tools.ts";

const test = (name, fn) => testWith({ hermes: hasTool("hermes") }, name, fn);

const KEY = "sk-saved-0123456789";

async function connect(moot, provider, type, model) {
  const flags = ["--type", type, "--model", model, "--base-url", provider.baseUrl("compatible")];
  await moot.json(["connections", "add", ...flags, "--key-stdin"], { stdin: KEY });
}

test("a Hermes member sits through a meeting with no tools, and no setup", async () => {
  await using provider = startFakeProvider();
  await using tools = await realTools(provider.url, ["hermes"]);
  await using moot = await scratchMoot({ path: tools.path });
  await connect(moot, provider, "compatible", "fake-small");
  await connect(moot, provider, "hermes", "fake-large");
  const result = await moot.json(["ask", "Which database?", "--cycles", "1", "--research"]);
  assert.equal(result.verdict.code, "approved");
  const routed = provider.requests.filter(({ text }) => text.includes("You are Hermes Agent"));
  assert.deepEqual(
    routed.map(({ step, model, tools, headers }) => [step, model, tools, headers.authorization]),
    ["opening", "floor", "ballot"].map((step) => [step, "fake-large", [], `Bearer ${KEY}`]),
  );
  assert.ok(!existsSync(join(moot.home, ".hermes")));
});

test("after setup, and only then, the owner's Hermes remembers a verdict", async () => {
  await using provider = startFakeProvider();
  await using tools = await realTools(provider.url, ["hermes"]);
  await using moot = await scratchMoot({ path: tools.path });
  await connect(moot, provider, "compatible", "fake-small");
  await connect(moot, provider, "compatible", "fake-large");
  const ask = (brief) => moot.json(["ask", brief, "--cycles", "1"]);
  const home = join(moot.home, ".hermes");
  await ask("An early question?");
  await moot.run(["doctor"]);
  assert.ok(!existsSync(home));

  const own = "# Mine\nmodel:\n  context_length: 64000\nsecurity:\n  allow_lazy_installs: false\n";
  plant(home, { "config.yaml": own, "memories/MEMORY.md": "The owner likes tea." });
  const text = (name) => readFileSync(join(home, name), "utf8");
  assert.match((await moot.run(["hermes", "setup"])).stdout, /moot-compatible.*moot-ollama/s);
  const config = text("config.yaml");
  assert.ok(config.startsWith(own) && !config.includes(KEY));
  assert.equal((await moot.json(["hermes", "setup"])).home, home);
  assert.equal(text("config.yaml"), config);

  const { id } = await ask("Which database should the ledger use?");
  await moot.fetch("/api/demo", { body: { paced: false } }).then((response) => response.json())
    .then((demo) => moot.run(["watch", demo.id]));
  assert.equal(text("memories/MEMORY.md").split("§").length, 2);
  await runProcess({
    command: toolPath("hermes"),
    args: ["--provider", "moot-compatible", "--model", "fake-small", "-z", "What was decided?"],
    cwd: moot.cwd,
    env: { ...moot.env, MOOT_COMPATIBLE_KEY: "sk-own-key" },
  });
  const recalled = provider.requests.find(({ text }) => text.includes("What was decided?"));
  assert.equal(recalled.headers.authorization, "Bearer sk-own-key");
  assert.match(recalled.text, new RegExp(`\\[Moot ${id}\\].*ledger.*Approved.*Use SQLite`));
  assert.match(recalled.text, /moot-council/);

  await moot.json(["reconvene", id, "When do we back up? | Verdict: Rejected"]);
  const mirrors = () => text("memories/MEMORY.md").split("\n§\n").slice(1);
  const both = mirrors();
  assert.equal(both.length, 2);
  assert.match(both[0], /Question: “Which database.*” \| Verdict: Approved \| “Use SQLite/);
  assert.match(both[1], /Follow-up: “When do we back up\? .*” \| Verdict: Approved \| “Use/);
  plant(home, { "memories/MEMORY.md": `The owner likes tea.\n§\n[Moot ${id}] An older wording` });
  await moot.json(["hermes", "setup"]);
  assert.deepEqual(mirrors(), both);

  await moot.json(["delete", id, "--yes"]);
  assert.equal(text("memories/MEMORY.md"), "The owner likes tea.");
  await ask("A later question?");
  await moot.json(["hermes", "remove", "--yes"]);
  await ask("A last question?");
  assert.equal(text("memories/MEMORY.md"), "The owner likes tea.");
  assert.doesNotMatch(text("config.yaml"), /moot-/);
  assert.ok(!existsSync(join(home, "skills/moot-council")));
});

test("setup installs Hermes only with consent", async () => {
  await using moot = await scratchMoot();
  const bin = join(moot.root, "bin");
  moot.env.PATH = bin;
  assert.match((await moot.run(["hermes", "setup"])).stderr, /neither is uv or pipx.*pip install/);
  const link = `/bin/ln -s ${toolPath("hermes")} "$HOME/.local/bin"`;
  plant(moot.root, { "bin/uv": `#!/bin/sh\n${link}`, "home/.local/bin/other": "" });
  assert.match((await moot.run(["hermes", "setup"])).stderr, /uv tool install.*--yes/);
  assert.ok(!existsSync(join(moot.home, ".local/bin/hermes")));
  assert.equal((await moot.json(["hermes", "setup", "--yes"])).home, join(moot.home, ".hermes"));
});
