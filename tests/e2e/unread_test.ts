// A review of material that nobody read is incomplete, and each remedy works.
import assert from "node:assert/strict";
import { join } from "node:path";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { scratchMoot, testWith } from "../support/moot.ts";
import { makeRepo } from "../support/repo.ts";
import { hasTool, realTools, runs } from "../support/tools.ts";
import { readingFirst, reviewing } from "../workspace/reviewing.ts";

const source = (name, lines) =>
  Array.from({ length: lines }, (_, n) => `\tconst ${name}_${n} = "${"text ".repeat(12)}";\n`).join(
    "",
  );

Deno.test("a review of a whole folder needs a file to have been read", async () => {
  let script = readingFirst(["missing.js", "src"]);
  await using council = await reviewing((request) => script(request));
  const failed = await council.review("--playbook", "security");
  assert.equal(failed.exit, 4);
  assert.match(failed.verdict.labels[0], /^No member read any file/);
  const blind = await council.review("--playbook", "security", "--level", "talk");
  assert.match(blind.verdict.labels[0], /Resume with --level read-only/);
  script = ({ text, toolResults }) =>
    text.includes("You have read no file yet") && !toolResults.length
      ? { toolCalls: [{ name: "read_file", input: { path: "src/cart.js" } }] }
      : undefined;
  assert.equal((await council.run("resume", failed.id)).exit, 0);
  assert.equal((await council.run("resume", blind.id, "--level", "read-only")).exit, 0);
});

Deno.test("a change that is only a binary or a withheld file is incomplete", async () => {
  await using council = await reviewing();
  council.repo.commit({});
  council.repo.write({ "logo.png": "\x89PNG\0\0\0\0", "plans.md": "Next year.\n" });
  const hidden = await council.review("--exclude", "*.md");
  assert.equal(hidden.exit, 4);
  assert.match(
    hidden.verdict.labels[0],
    /shown nothing of this change: logo.png, plans.md.*--include/,
  );
  const refused = await council.moot.run(["resume", hidden.id]);
  assert.match(refused.stderr, /Nothing is left to do.*review again with --include/s);
  const mixed = await council.review("--exclude", "*.md", "--include", "plans.md");
  assert.deepEqual([mixed.exit, mixed.verdict.unread.length], [0, 1]);
});

const CLIS = { codex: hasTool("codex"), claude: hasTool("claude") };

testWith(CLIS, "what Codex and Claude Code read counts, and what they cut does not", async () => {
  let answer;
  await using provider = startFakeProvider((request) =>
    request.toolResults.length ? undefined : answer(request)
  );
  await using tools = await realTools(provider.url, Object.keys(CLIS));
  await using moot = await scratchMoot({ path: tools.path });
  const repo = makeRepo(join(moot.home, "shop"), { "long.js": source("long", 1200) });
  for (const type of Object.keys(CLIS)) await moot.json(["connections", "add", "--type", type]);
  const run = async (...args) => JSON.parse((await moot.run([...args, "--json"])).stdout);

  answer = (request) => request.step === "opening" ? runs(request, "cat long.js") : undefined;
  const cut = await run("review", repo.path, "--playbook", "bugs", "--cycles", "1");
  assert.equal(cut.verdict.code, "incomplete");
  assert.match(cut.verdict.labels[0], /^No member read any file whole/);

  answer = (request) => ({
    toolCalls: [1, 201, 401, 601, 801, 1001].flatMap((line) =>
      request.type === "claude"
        ? {
          name: "Read",
          input: { file_path: join(repo.path, "long.js"), offset: line, limit: 200 },
        }
        : runs(request, `sed -n ${line},${line + 199}p long.js`).toolCalls
    ),
  });
  const { verdict } = await run("resume", cut.id);
  assert.deepEqual([verdict.code, verdict.unread], ["approved", []]);
});
