// `deno task test:install`: every way to install, from a fresh clone, on a machine with only Node.
// These need the npm registry, so they stand apart from the suite, which has no network.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "yaml";
import config from "../../deno.json" with { type: "json" };
import manifest from "../../package.json" with { type: "json" };
import { variables } from "../../src/host/environment.ts";
import { runProcess } from "../../src/host/process.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { ROOT, systemPath, until } from "../support/moot.ts";
import { makeRepo } from "../support/repo.ts";
import { faultyShop, FINDINGS, reporting } from "../workspace/reviewing.ts";

const REGISTRY_ACCESS = [
  ...["HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy", "NPM_CONFIG_REGISTRY"],
  ...["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "DENO_CERT", "DENO_TLS_CA_STORE"],
];

const root = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "moot install " }));
addEventListener("unload", () => Deno.removeSync(root, { recursive: true }));

function folder(name) {
  Deno.mkdirSync(join(root, name), { recursive: true });
  return join(root, name);
}

const programs = folder("programs");
for (const name of readdirSync(systemPath()).filter((name) => !/^(deno|moot)$/.test(name))) {
  // To the program itself, as the sandbox hides the folder that holds the suite's own links.
  const link = join(systemPath(), name);
  if (existsSync(link)) symlinkSync(Deno.realPathSync(link), join(programs, name));
}
const env = { ...variables(REGISTRY_ACCESS), HOME: folder("home"), PATH: programs, PORT: "0" };

const start = ([command, ...args], options = {}) =>
  runProcess({
    command,
    args,
    cwd: folder("elsewhere"),
    signal: AbortSignal.timeout(600_000),
    ...options,
    env: { ...env, ...options.env },
  });

async function run(words, options) {
  const { code, stdout, stderr } = await start(words, options);
  assert.equal(code, 0, `${words.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

/** The working tree as a repository, so that uncommitted work is tested too. */
const source = makeRepo(join(root, "source"), {});
const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
for (const file of execFileSync("git", listing, { cwd: ROOT, encoding: "utf8" }).split("\0")) {
  if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(source.path, file));
}
source.commit({});
const clone = join(root, "fresh clone");
source.git("clone", "--quiet", ".", clone);

const task = (name) => ["npx", "-y", `deno@${Deno.version.deno}`, "task", name];

/** Returns the words that run the installed link, with the install folder read-only. */
async function install(name, what) {
  const prefix = folder(name);
  await run(["npm", "install", "-g", "--prefix", prefix, what]);
  const readOnly = ["bwrap", "--dev-bind", "/", "/", "--ro-bind", prefix, prefix, "--"];
  return { prefix, link: [...readOnly, join(prefix, "bin/moot")] };
}

const PROOF = {
  files: [{
    path: "proof.mjs",
    content: `import { readFileSync } from "node:fs";
      const { total } = await import("data:text/javascript," + encodeURIComponent(readFileSync("src/cart.js")));
      process.exit(total({ price: 5, quantity: 1, discount: 1 }) === 4 ? 0 : 1);`,
  }],
  command: "node proof.mjs",
};

/** With a document and a proof, so that the server has to start each kind of child of itself. */
async function holdMeeting({ prefix, link }) {
  const finds = reporting([{ ...FINDINGS[1], proof: PROOF }]);
  await using provider = startFakeProvider((request) =>
    request.review ? finds(request) : undefined
  );
  const options = { env: { MOOT_DATA_DIR: `${prefix} data` } };
  const moot = (...args) => run([...link, ...args], options);
  assert.equal(await moot("--version"), `moot ${config.version}\n`);
  try {
    for (const name of ["model-a", "model-b"]) {
      const endpoint = ["--type", "compatible", "--base-url", provider.baseUrl("compatible")];
      await moot("connections", "add", "--name", name, "--model", name, ...endpoint);
    }
    const attach = ["--attach", join(ROOT, "tests/documents/fixtures/agreement.docx")];
    const result = JSON.parse(await moot("ask", "Should we sign?", ...attach, "--json"));
    assert.deepEqual([result.verdict.code, result.verdict.unread], ["approved", []]);
    const shop = faultyShop(folder(`${basename(prefix)} project`));
    const review = await start([...link, "review", shop.path, "--json"], options);
    assert.equal(review.code, 2, review.stderr);
    const [{ status, proof }] = JSON.parse(review.stdout).findings;
    assert.equal(status, "reproduced", JSON.stringify(proof));
    const refused = await start([...link, "ask", "-"], { ...options, stdin: " " });
    assert.deepEqual([refused.code, /brief is empty/.test(refused.stderr)], [1, true]);
  } finally {
    await moot("server", "stop", "--yes");
  }
}

/** Resolves once the web app has been served, to a function that waits for the command's end. */
async function serve(words, options) {
  let said = "";
  const hear = (text) => said += text;
  const ended = start(words, { ...options, onStdout: hear, onStderr: hear });
  const address = until(() => said.match(/http:\/\/127\.0\.0\.1:\d+/)?.[0], "a link", 600_000);
  const early = ended.then(() => assert.fail(said));
  const page = await fetch(await Promise.race([address, early]));
  assert.match(await page.text(), /<title>Moot/);
  return () => ended;
}

Deno.test("package.json agrees with deno.json, and with the Deno that runs the tests", () => {
  assert.equal(manifest.version, config.version);
  assert.deepEqual([...new Set(Object.values(manifest.optionalDependencies))], [Deno.version.deno]);
});

Deno.test("a fresh clone starts with only Node", async () => {
  const stop = new AbortController();
  const ended = await serve(task("start"), { cwd: clone, signal: stop.signal });
  stop.abort();
  await ended();
});

Deno.test("the tarball holds a meeting and a review, and carries its notices", async () => {
  const tarball = (await run(task("pack"), { cwd: clone })).trim().split("\n").at(-1);
  const installed = await install("from tarball", join(clone, "dist", tarball));
  await holdMeeting(installed);
  assert.ok(!existsSync(join(env.HOME, ".cache/moot")), "It should have needed no build.");

  const dist = join(installed.prefix, "lib/node_modules", manifest.name, "dist");
  const notices = readFileSync(join(dist, "THIRD_PARTY_NOTICES.txt"), "utf8");
  for (const part of ["hono", "preact", "unpdf", "anydoc-wasm", "Adobe Systems", "apply-seccomp"]) {
    assert.ok(notices.includes(part), part);
  }
  assert.doesNotMatch(notices, /playwright|fast-check/);
});

Deno.test("an install from git builds once, holds a meeting and a review, and passes signals on", async () => {
  const installed = await install("from git", `git+${pathToFileURL(source.path)}`);
  await holdMeeting(installed);
  assert.equal(readdirSync(join(env.HOME, ".cache/moot")).length, 1);

  const pidFile = join(root, "launcher.pid");
  const script = 'echo $$ > "$0"; exec "$1" serve';
  const ended = await serve(["sh", "-c", script, pidFile, installed.link.at(-1)]);
  Deno.kill(Number(readFileSync(pidFile, "utf8")), "SIGTERM");
  assert.equal((await ended()).code, 0);
});

Deno.test("the Action's install step puts a working moot on the job's PATH", async () => {
  const job = {
    RUNNER_TEMP: folder("runner"),
    GITHUB_ACTION_PATH: source.path,
    GITHUB_PATH: join(root, "added"),
  };
  const { runs } = parse(readFileSync(join(source.path, "action.yml"), "utf8"));
  await run(["bash", "-c", runs.steps[0].run], { env: job });
  const PATH = `${readFileSync(job.GITHUB_PATH, "utf8").trim()}:${programs}`;
  assert.equal(
    await run(["env", "moot", "--version"], { env: { PATH } }),
    `moot ${config.version}\n`,
  );
});
