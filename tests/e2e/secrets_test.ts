// Plants secrets of every shape in every route, and looks for them in all that leaves or is kept.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { markersIn } from "../../src/contract/secret_marks.ts";
import { FORMAT_NAMES } from "../../src/reports/formats.ts";
import { agreeable, reply, startFakeProvider } from "../support/fake_provider/mod.ts";
import { IMPLEMENTING, implementing } from "../support/implementing.ts";
import { scratchMoot, testWith, until } from "../support/moot.ts";
import { planted, privateKey, shapedKeys } from "../support/planted.ts";
import { makeRepo, writeFiles } from "../support/repo.ts";
import { seatMembers } from "../support/seats.ts";
import { hasTool, realTools, runs } from "../support/tools.ts";

/** Each route gets secrets of its own, so that none is caught for having been seen in another. */
function planter() {
  const values = new Map();
  const note = (route, value) => (values.set(value, route), value);
  return {
    note,
    text(route) {
      const secrets = planted(route);
      for (const value of secrets.values) note(route, value);
      return secrets.text;
    },
    key: (route) => note(route, shapedKeys(route).github),
    assertNoneIn(texts) {
      const narrowed = Object.entries(texts)
        .map(([place, text]) => [place, text.replace(/\0|\\+u0000/g, "")]);
      const leaks = narrowed.flatMap(([place, text]) =>
        [...values].filter(([value]) => text.includes(value))
          .map(([value, route]) => `${route} reached ${place}: ${value}`)
      );
      assert.deepEqual(leaks, []);
    },
  };
}

/** The requests, the meeting's exports, and every file of the data folder. */
async function allThatLeft(moot, provider, id) {
  const texts = { requests: JSON.stringify(provider.requests.map(({ body }) => body)) };
  for (const format of FORMAT_NAMES) {
    texts[format] = await (await moot.fetch(`/api/meetings/${id}/export?format=${format}`)).text();
  }
  assert.match(texts.markdown, /Secrets withheld/);
  await moot.json(["search", "withheld"]);
  await moot.run(["server", "stop", "--yes"]);
  for (const name of readdirSync(moot.dataDir, { recursive: true })) {
    const path = join(moot.dataDir, name);
    if (!statSync(path).isFile()) continue;
    const bytes = name.endsWith(".gz") ? gunzipSync(readFileSync(path)) : readFileSync(path);
    texts[name] = bytes.toString("latin1");
  }
  return texts;
}

const NAMED = [
  ...["tests/certs/prod.key", "server.key.bak", ".env copy", "dist-signing.key", "prod.tfvars"],
  "secrets/db_password.txt",
];

function projectWithSecrets(path, plant) {
  const shapeless = (name) => plant.note(name, `nothing gives away ${name.length} ${btoa(name)}`);
  const repo = makeRepo(path, {
    "history.txt": plant.text("history"),
    "removed.py": `${plant.text("removed lines")}kept = True\n`,
    "docker-compose.yml": plant.text("compose"),
    "clean.py": "print('nothing to hide')\n",
    ".env": shapeless("git mv"),
    ".env.local": shapeless("plain mv"),
    ".env.old": shapeless("committed mv"),
    ...Object.fromEntries(NAMED.map((name) => [name, shapeless(name)])),
  });
  repo.git("rm", "--quiet", "history.txt");
  repo.git("mv", ".env.old", "moved3.txt");
  repo.commit({}, `Rotate ${plant.key("commit subject")}`);
  repo.git("mv", ".env", "moved1.txt");
  renameSync(join(path, ".env.local"), join(path, "moved2.txt"));
  const account = privateKey();
  for (const line of account.lines) plant.note("service account", line);
  const cells = [{ source: [`key = "${plant.key("notebook")}"\n`] }];
  repo.write({
    "removed.py": "kept = True\n",
    "config.py": `client = connect("${plant.key("quoted")}", verify=False)\n${
      plant.text("config")
    }`,
    "notes.ipynb": JSON.stringify({ cells }),
    ".mcp.json": JSON.stringify({ env: { TOKEN: plant.key(".mcp.json") } }),
    "wide.ps1": Buffer.from(`\uFEFF$key = "${plant.key("UTF-16")}"\r\n`, "utf16le"),
    "gcp.json": JSON.stringify({ type: "service_account", private_key: account.text }),
    "key.txt": plant.text("partial read").replace(/^[^]*(?=-----BEGIN)/, ""),
    "own.txt": `${plant.note("saved key", "saved-0a1b2c")} ${plant.note("passed", "passed 9z8y")}`,
  });
  return repo;
}

const READ_EVERYTHING = "cat clean.py; git log -p --all --color | head -c 20000";
const READ_FILES = "cat clean.py; grep -rsh --exclude-dir=.git '' . | head -c 20000";

testWith(IMPLEMENTING, "a review by API members sends and keeps no secret", async () => {
  const plant = planter();
  const spoken = Promise.withResolvers();
  const call = (name, input) => ({ name, input });
  const files = ["config.py", "docker-compose.yml", "gcp.json", "own.txt", ...NAMED];
  const toolCalls = [
    ...[...files, "moved1.txt", "moved2.txt", "moved3.txt"].map((path) =>
      call("read_file", { path })
    ),
    call("read_file", { path: "key.txt", line: 5 }),
    call("read_file", { path: "config.py", column: 25 }),
    call("search", { pattern: ".", path: "key.txt" }),
    call("search", { pattern: ".", path: "config.py" }),
    ...[READ_EVERYTHING, READ_FILES, "tail -n 3 key.txt; cat wide.ps1", "echo $PASSED; cat moved*"]
      .map((command) => call("run", { command })),
  ];
  const ownWords = plant.text("reply");
  const ownCommand = call("run", { command: `echo ${plant.key("activity")} >/dev/null` });
  await using provider = startFakeProvider(async (request) => {
    await spoken.promise;
    const { step, seat, toolResults, text } = request;
    if (step === "opening" && seat === "A" && !toolResults.length) return { toolCalls };
    if (step === "opening" && seat === "B") {
      return toolResults.length
        ? `${ownWords}\n${agreeable(request)}`
        : { toolCalls: [ownCommand] };
    }
    if (step !== "opening") return undefined;
    const quote = text.match(/client = connect.*/)[0];
    const finding = { title: "No TLS check", severity: "low", file: "config.py", line: 1, quote };
    return reply("One finding.", { findings: [finding] });
  });
  const env = { MOOT_CLI_ENV_PASSTHROUGH: "PASSED", PASSED: "passed 9z8y" };
  await using moot = await scratchMoot({ env });
  const repo = projectWithSecrets(join(moot.root, "shop"), plant);
  writeFiles(moot.cwd, { "notes.md": plant.text("attachment") });
  await seatMembers(moot, provider, { count: 2, key: "saved-0a1b2c", contextTokens: 400_000 });
  // A key that was saved in an earlier run is known too.
  await moot.run(["server", "stop", "--yes"]);

  repo.git("switch", "--quiet", "--create", `fix/${plant.key("branch")}`);
  repo.write({ ".env.test": `DB_PASSWORD=${plant.note("named in the brief", "Daisy771qwe")}` });
  const brief = `Review this. Daisy771qwe fails. ${plant.text("brief")}`;
  const review = ["review", repo.path, "--brief", "-", "--attach", "notes.md", "--cycles", "1"];
  const { id } = await moot.json([...review, "--no-wait"], { stdin: brief });
  const events = moot.fetch(`/api/meetings/${id}/events`).then(async ({ body }) => {
    let heard = "";
    for await (const text of body.pipeThrough(new TextDecoderStream())) {
      if ((heard += text).includes('"type":"closed"')) return heard;
    }
  });
  await until(() => provider.requests.length);
  await moot.json(["say", id, "-"], { stdin: `Mind this: ${plant.text("message")}` });
  spoken.resolve();
  const result = await moot.json(["watch", id]);
  const shown = await moot.run(["show", id]);
  await moot.json(["rename", id, `About ${plant.key("title")}`]);

  assert.deepEqual(result.failedTurns, []);
  assert.deepEqual([result.findings[0].evidence, result.findings[0].line], ["verified", 1]);
  assert.match(result.findings[0].quote, /connect\("\[secret-withheld-\w+\]", verify=False\)/);
  for (
    const place of ["The brief", "A message", "notes.md, on lines", "config.py:1 (github key)"]
  ) {
    assert.ok(result.secrets.some((line) => line.startsWith(place)), place);
    assert.ok(shown.stdout.includes(place), place);
  }
  assert.ok(result.secrets.includes("The change to removed.py"));
  const inspection = await moot.json(["inspect", repo.path]);
  assert.ok(inspection.secrets.some((line) => line.startsWith("docker-compose.yml:1 (aws key)")));
  assert.match(
    JSON.stringify(provider.requests.map((each) => each.toolResults)),
    /nothing to hide/,
  );

  // A model's own tool call goes back to it as it made it.
  for (const request of provider.requests) {
    request.body = JSON.stringify(request.body).replace(ownCommand.input.command, "");
  }
  const heard = await events;
  plant.assertNoneIn({ heard, ...await allThatLeft(moot, provider, id) });
});

for (const cli of ["codex", "claude"]) {
  for (const shell of [true, false]) {
    const needs = { ...IMPLEMENTING, [cli]: hasTool(cli) };
    testWith(needs, `${cli} reads no secret ${shell ? "with" : "without"} a shell`, async () => {
      const plant = planter();
      await using provider = startFakeProvider((request) => {
        if (request.type !== cli || request.step !== "opening" || request.toolResults.length) {
          return;
        }
        if (shell) return runs(request, `${READ_FILES}; ${READ_EVERYTHING}; cat .git/logs/HEAD`);
        return {
          toolCalls: ["clean.py", "config.py", "moved2.txt"].map((name) => readsFile(name)),
        };
      });
      await using tools = await realTools(provider.url, [cli]);
      const env = { MOOT_CLI_ENV_PASSTHROUGH: "PASSED", PASSED: "passed 9z8y" };
      await using moot = await scratchMoot({ path: tools.path, env });
      const repo = projectWithSecrets(join(moot.root, "shop"), plant);
      const readsFile = (name) =>
        cli === "claude"
          ? { name: "Read", input: { file_path: join(repo.path, name) } }
          : { name: "exec", input: `text(await tools.mcp__moot__read_file({ path: "${name}" }))` };
      await seatMembers(moot, provider, { count: 1, key: "saved-0a1b2c" });
      const flags = ["--members", `${cli},Ada`, "--cycles", "1", ...shell ? [] : ["--no-shell"]];
      const result = await moot.json(["review", repo.path, ...flags]);
      assert.deepEqual(result.failedTurns, []);
      const results = provider.requests.filter(({ type }) => type === cli).map((r) =>
        r.toolResults
      );
      assert.match(JSON.stringify(results), /nothing to hide/);
      assert.match(result.verdict.unread.join(), /git's history.*config\.py/);
      plant.assertNoneIn(await allThatLeft(moot, provider, result.id));
    });
  }
}

Deno.test("a jury sends no secret, a file named as secret is refused, and --include sends one", async () => {
  const plant = planter();
  await using provider = startFakeProvider();
  await using moot = await scratchMoot();
  await seatMembers(moot, provider, { count: 2, key: "saved-0a1b2c" });
  const [attached, inFolder, removed] = ["attached", "folder", "removed"]
    .map((seed) => shapedKeys(`included ${seed}`).stripe);
  const saved = plant.note("saved key", "saved-0a1b2c");
  writeFiles(moot.cwd, {
    "notes.md": plant.text("attachment"),
    ".env": `A=${attached}\nB=${saved}`,
  });
  const jury = ["jury", `Is this safe? ${plant.text("question")}`, "--attach", "notes.md"];

  const refused = await moot.run([...jury, "--attach", ".env"]);
  assert.equal(refused.code, 1);
  assert.match(refused.stderr, /By its name, it holds secrets.*--include \.env/);
  assert.deepEqual(provider.requests, []);

  const result = await moot.json([...jury, "--attach", ".env", "--include", ".env"]);
  assert.equal(result.secrets[0], "The question");
  assert.ok(provider.requests[0].text.includes(`A=${attached}\nB=[secret-withheld-`));

  const repo = makeRepo(join(moot.root, "shop"), { "sent.py": removed });
  repo.write({ "sent.py": inFolder, "kept.py": plant.text("beside an included file") });
  await moot.json(["review", repo.path, "--include", "sent.py", "--cycles", "1"]);
  assert.match(provider.requests.at(-1).text, new RegExp(`-${removed}\n.*\n\\+${inFolder}`));
  plant.assertNoneIn(await allThatLeft(moot, provider, result.id));
});

testWith(
  IMPLEMENTING,
  "an implementer keeps the real values, and a check's output none",
  async () => {
    const plant = planter();
    const settings = `retries = 1\n${plant.text("settings")}`;
    const names = ["edited.py", "rewritten.py", "shell.py"];
    const shownIn = (request) => `${request.toolResults[0]}`.replace(/^\d+\t/gm, "") + "\n";
    const script = (request) => {
      if (request.step !== "draft") return undefined;
      if (request.toolResults.length === 1) {
        return { toolCalls: [{ name: "read_file", input: { path: "rewritten.py" } }] };
      }
      if (request.toolResults.length > 2) return undefined;
      const shown = shownIn({ toolResults: request.toolResults.slice(1) });
      const content = shown.replace("retries = 1", "retries = 2");
      const start = (text) => text.split("\n").slice(0, 3).join("\n");
      const stray = { path: "stray.py", content: markersIn(request.text.match(/Use \S+/)[0])[0] };
      return {
        toolCalls: [
          { name: "write_file", input: { path: "rewritten.py", content } },
          {
            name: "edit_file",
            input: { path: "edited.py", old_text: start(shown), new_text: start(content) },
          },
          { name: "run", input: { command: `cat >shell.py <<'END'\n${content}END` } },
          { name: "write_file", input: stray },
        ],
      };
    };
    await using council = await implementing(() => "true", { script, makeMoot: scratchMoot });
    const { moot, repo, provider } = council;
    const printed = btoa(plant.text("check output"));
    repo.commit({
      ...Object.fromEntries(names.map((name) => [name, settings])),
      "printed": printed,
    });
    const meeting = await council.run(
      ...[
        "ask",
        `Use ${plant.key("brief")} and retry twice.`,
        "--path",
        repo.path,
        "--cycles",
        "1",
      ],
      ...["--members", "api,voter", "--level", "workspace-write", "--check", "base64 -d printed"],
    );
    assert.equal(meeting.exit, 0, meeting.said);
    assert.ok(meeting.secrets.includes("The output of a check"));
    assert.match(
      JSON.stringify(provider.requests.map((each) => each.toolResults)),
      /nothing was written/,
    );
    assert.deepEqual(repo.git("diff", "--name-only", "main", meeting.commit.id).split("\n"), names);
    const wanted = settings.replace("retries = 1", "retries = 2");
    const patch = await (await moot.fetch(`/api/meetings/${meeting.id}/patch`)).bytes();
    execFileSync("git", ["apply", "--check"], { cwd: repo.path, input: patch });
    assert.equal((await council.run("apply", meeting.id, "--yes")).exit, 0);
    for (const name of names) {
      assert.equal(
        readFileSync(join(repo.path, name), "utf8"),
        wanted,
        name,
      );
    }
    plant.assertNoneIn(await allThatLeft(moot, provider, meeting.id));
  },
);
