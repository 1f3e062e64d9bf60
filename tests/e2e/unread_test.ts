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
const manyFiles = (count, lines) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`f${n}.js`, source(`f${n}`, lines)]));

/** What a member is told is left, in pages of 200 lines. */
function pagesLeft({ text }) {
  const path = text.match(/Read all of it in ([^\n]*)/)?.[1];
  const ranges = text.match(/at its lines ([\d, -]+)\./)?.[1].split(", ") ?? [];
  return ranges.flatMap((range) => {
    const [first, last] = range.split("-").map(Number);
    const length = Math.ceil((last - first + 1) / 200);
    return Array.from({ length }, (_, n) => ({ path, line: first + n * 200 }));
  });
}

Deno.test("a large change is incomplete until members open what they are told is left", async () => {
  let reads = "one page";
  await using council = await reviewing((request) => {
    const pages = pagesLeft(request);
    const done = request.toolResults.length;
    if (done >= pages.length || (reads === "one page" && done)) return;
    const asked = reads === "all at once" ? pages : [pages[done]];
    return { toolCalls: asked.map((input) => ({ name: "read_file", input })) };
  });
  for (const { name } of await council.moot.json(["connections"])) {
    await council.moot.json(["connections", "edit", name, "--context", "32000"]);
  }
  council.repo.write(manyFiles(40, 50));
  const first = await council.review();
  assert.deepEqual([first.exit, first.verdict.code], [4, "incomplete"]);
  assert.match(
    first.verdict.labels[0],
    /^Fewer than two members read \d+ of 41 changed files.*Resume/,
  );
  assert.match(first.verdict.unread.join(), /src\/cart\.js/);
  // Pages that do not fit together are shortened, and so are not read.
  reads = "all at once";
  assert.equal((await council.run("resume", first.id)).exit, 4);
  reads = "in turn";
  const last = await council.run("resume", first.id);
  assert.deepEqual([last.exit, last.verdict.unread], [0, []]);
});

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
  const repo = makeRepo(join(moot.home, "shop"), { "README": "x\n" });
  repo.write(manyFiles(12, 100));
  for (const type of Object.keys(CLIS)) {
    await moot.json(["connections", "add", "--type", type, "--context", "24000"]);
  }
  const run = async (...args) => JSON.parse((await moot.run([...args, "--json"])).stdout);

  answer = (request) =>
    request.step === "opening" ? runs(request, `cat ${pagesLeft(request)[0].path}`) : undefined;
  const cut = await run("review", repo.path, "--cycles", "1");
  assert.equal(cut.verdict.code, "incomplete");
  assert.equal(cut.verdict.unread.filter((line) => /did not read.*f4\.js/.test(line)).length, 2);

  answer = (request) => ({
    toolCalls: pagesLeft(request).flatMap(({ path, line }) =>
      request.type === "claude"
        ? { name: "Read", input: { file_path: path, offset: line, limit: 200 } }
        : runs(request, `sed -n ${line},${line + 199}p ${path}`).toolCalls
    ),
  });
  const { verdict } = await run("resume", cut.id);
  assert.deepEqual([verdict.code, verdict.unread], ["approved", []]);
});
