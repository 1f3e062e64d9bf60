import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { picturesIn } from "../documents/pictures.ts";
import { council, fixture, read } from "../documents/support.ts";
import { filesWith } from "../store/support.ts";
import { BOTH_CLIS, cliCouncil } from "../support/cli_council.ts";
import { testWith } from "../support/moot.ts";
import { makeRepo } from "../support/repo.ts";
import { hasTool } from "../support/tools.ts";

const PHOTO = { "photo.jpg": fixture("turned.jpg") };
const [{ base64: SENT }] = (await read("photo.jpg", PHOTO["photo.jpg"])).images;
const ask = (...flags) => ["ask", "What does it show?", "--cycles", "1", ...flags];
const jury = (...flags) => ["jury", "Which database does it show?", ...flags];
const imageFiles = ({ dataDir }) =>
  readdirSync(dataDir, { recursive: true }).filter((name) => name.endsWith(".image"));

/** Refuses more pictures than `most` gives a model, and quotes the request, as some servers do. */
const refusing = (most, otherwise) => (request) => {
  const pictures = picturesIn(request);
  const limit = most[request.model];
  if (!(pictures.length > limit)) return otherwise?.(request);
  const cause = limit ? `At most ${limit} image(s) may be provided` : "Images are not supported";
  return { status: 400, body: { error: { message: `${cause}: ${pictures[0]}` } } };
};

Deno.test("a picture reaches every protocol, within the cached prefix, and is kept nowhere else", async () => {
  await using run = await council();
  const { moot, provider } = run;
  const types = ["openai", "anthropic", "gemini", "grok", "openrouter", "ollama"];
  for (const name of types) {
    const kind = name === "ollama" ? { type: "compatible", preset: name } : { type: name };
    const body = { ...kind, name, model: "m", key: "test-key", baseUrl: provider.baseUrl(name) };
    await (await moot.fetch("/api/connections", { body: { ...body, images: true } })).text();
  }
  const { id, verdict } = await moot.json(ask("--members", `${types},Ada`, ...run.attach(PHOTO)));
  assert.equal(verdict.code, "approved");
  assert.equal(new Set(provider.requests.map(({ type }) => type)).size, 7);
  for (const request of provider.requests) {
    assert.deepEqual(picturesIn(request), [SENT], request.type);
    assert.match(request.text, /^Image 1: photo.jpg$/m);
  }
  const toClaude = JSON.stringify(provider.requests.find(({ type }) => type === "anthropic").body);
  assert.ok(toClaude.indexOf(SENT) < toClaude.lastIndexOf("cache_control"));

  assert.match(JSON.stringify(await moot.json(["calls", "show", "last"])), /A picture, left out/);
  assert.deepEqual(await filesWith(moot.dataDir, SENT.slice(0, 60)), []);
  assert.deepEqual(await filesWith(moot.dataDir, "PRIVATE"), []);
  assert.equal(imageFiles(moot).length, 1);
  await moot.json(["documents", "forget", id, "--yes"]);
  assert.deepEqual(imageFiles(moot), []);
});

Deno.test("a member that cannot see is told so and named, and alone it starts nothing", async () => {
  await using run = await council();
  const { moot, provider } = run;
  await moot.json(["connections", "edit", "Bo", "--images", "no"]);
  const { code, stdout } = await moot.run(ask(...run.attach(PHOTO)));
  assert.equal(code, 0);
  assert.match(stdout, /Bo could not see photo.jpg/);
  const toBo = provider.requests.filter(({ model }) => model === "model-b");
  assert.deepEqual(toBo.flatMap(picturesIn), []);
  assert.match(toBo[0].text, /^You cannot see: photo.jpg$/m);

  const calls = provider.requests.length;
  for (const command of [ask, jury]) {
    const refused = await moot.run(command("--members", "Bo,Bo", "--attach", "photo.jpg"));
    assert.equal(refused.code, 1);
    assert.match(refused.stderr, /No member can see images, so none could read photo.jpg/);
  }
  assert.deepEqual([provider.requests.length, imageFiles(moot).length], [calls, 1]);
  const mixed = run.attach({ "form.pdf": fixture("form_and_scans.pdf") });
  const partly = await moot.run(ask("--members", "Bo,Bo", ...mixed));
  assert.equal(partly.code, 0);
  assert.match(partly.stdout, /Bo could not see the 2 scanned pages of form.pdf/);
});

Deno.test("what nobody saw is no approval, and the refusals are remembered", async () => {
  await using run = await council(refusing({ "model-a": 0, "model-b": 0 }));
  const { moot } = run;
  const { code, stdout } = await moot.run(ask(...run.attach(PHOTO)));
  assert.equal(code, 4);
  assert.match(stdout, /No member saw photo.jpg/);
  assert.deepEqual(await filesWith(moot.dataDir, SENT.slice(0, 60)), []);
  assert.match((await moot.run(ask("--attach", "photo.jpg"))).stderr, /No member can see/);

  for (const name of ["Ada", "Bo"]) {
    await moot.json(["connections", "edit", name, "--images", "yes"]);
  }
  const blind = await moot.run(jury("--attach", "photo.jpg"));
  assert.equal(blind.code, 4);
  assert.match(blind.stdout, /No member saw photo.jpg/);
});

Deno.test("a removed picture stays seen or unseen, and starts no new meeting", async () => {
  const most = {};
  await using run = await council(refusing(most));
  const { moot, provider } = run;
  async function heldAndForgotten(command) {
    const { id } = JSON.parse((await moot.run(command("--json", ...run.attach(PHOTO)))).stdout);
    await moot.json(["documents", "forget", id, "--yes"]);
    return id;
  }
  const again = async () => await moot.run(["reconvene", await heldAndForgotten(ask), "And now?"]);
  const from = await heldAndForgotten(jury);
  const calls = provider.requests.length;
  assert.match((await moot.run(["ask", "--from", from])).stderr, /photo.jpg were removed/);
  assert.equal(provider.requests.length, calls);

  assert.equal((await again()).code, 0);
  Object.assign(most, { "model-a": 0, "model-b": 0 });
  const unseen = await again();
  assert.equal(unseen.code, 4);
  assert.match(unseen.stdout, /No member saw photo.jpg/);
});

Deno.test("a jury gets a piped scan, and a juror gets as many pages as it takes", async () => {
  await using run = await council(refusing({ "model-b": 1 }));
  const { code, stdout } = await run.moot.run(jury(), { stdin: fixture("scan_formats.pdf") });
  assert.equal(code, 0);
  assert.match(stdout, /Bo saw only 1 of the 3 scanned pages of stdin.txt/);
  const sent = (model) =>
    run.provider.requests.filter((each) => each.model === model).map((each) =>
      picturesIn(each).length
    );
  assert.deepEqual([sent("model-a"), sent("model-b")], [[3, 0], [3, 1]]);
});

Deno.test("a review gets a picture, and is not clean if nobody saw it", async () => {
  const most = {};
  await using run = await council(refusing(most));
  const { path } = makeRepo(join(run.moot.root, "project"), { "a.txt": "Old\n" });
  Deno.writeTextFileSync(join(path, "a.txt"), "New\n");
  const review = ["review", "--path", path, ...run.attach(PHOTO)];
  const seen = await run.moot.run(review);
  assert.equal(seen.code, 0, seen.stderr);
  assert.deepEqual(picturesIn(run.provider.requests[0]), [SENT]);
  Object.assign(most, { "model-a": 0, "model-b": 0 });
  assert.equal((await run.moot.run(review)).code, 4);
});

Deno.test("the estimate counts pictures", async () => {
  await using run = await council();
  const { moot } = run;
  await moot.json(["connections", "edit", "Ada", "--price", "10,10"]);
  const post = async (route, body) => await (await moot.fetch(route, { body })).json();
  const { id } = await post("/api/documents?name=a.pdf", fixture("scan_formats.pdf"));
  const low = async (attachments) =>
    (await post("/api/juries/preview", { question: "Red?", attachments })).estimate.low;
  const tokens = (await low([id]) - await low([])) * 1e5;
  assert.equal(Math.floor(tokens / 58 ** 2), 3);
});

const CLIS = { codex: hasTool("codex"), claude: hasTool("claude") };

testWith(CLIS, "both CLIs get a picture, once in a kept session", async () => {
  await using it = await cliCouncil();
  Deno.writeFileSync(join(it.moot.cwd, "photo.jpg"), PHOTO["photo.jpg"]);
  const { id, verdict } = await it.moot.json(ask("--attach", "photo.jpg", "--path", it.repo.path));
  assert.equal(verdict.code, "approved");
  for (const cli of BOTH_CLIS) {
    assert.ok(it.turns(cli).length > 2);
    for (const turn of it.turns(cli)) assert.deepEqual(picturesIn(turn), [SENT], cli);
    assert.equal(it.readsBy(cli), 1);
  }
  assert.deepEqual(await filesWith(it.moot.dataDir, SENT.slice(0, 60)), []);
  await it.moot.json(["delete", id, "--yes"]);
  assert.deepEqual(imageFiles(it.moot), []);
});

testWith(CLIS, "both CLIs get a scan's pages as jurors", async () => {
  await using it = await cliCouncil(() => undefined);
  const { code } = await it.moot.run(jury(), { stdin: fixture("scan_formats.pdf") });
  assert.equal(code, 0);
  for (const cli of BOTH_CLIS) assert.equal(picturesIn(it.turns(cli)[0]).length, 3, cli);
});

testWith(
  CLIS,
  "a CLI whose provider refuses a picture does not count as having seen it",
  async () => {
    await using it = await cliCouncil((request) => refusing({ [request.model]: 0 })(request));
    const { code, stdout } = await it.moot.run(ask(), { stdin: PHOTO["photo.jpg"] });
    assert.equal(code, 4);
    assert.equal(stdout.match(/(Codex|Claude Code) could not see stdin.txt/g)?.length, 2, stdout);
  },
);

testWith(CLIS, "nor does Claude Code when it drops a picture by itself and answers", async () => {
  const error = { type: "invalid_request_error", message: "Could not process image" };
  await using it = await cliCouncil((request) =>
    picturesIn(request).length ? { status: 400, body: { type: "error", error } } : undefined
  );
  const stdin = PHOTO["photo.jpg"];
  const { code, stdout } = await it.moot.run(jury("--members", "claude,claude"), { stdin });
  assert.equal(code, 4);
  assert.match(stdout, /No member saw stdin.txt/);
});
