// Runs the built product as a user would: from an empty folder, with a scratch home.
import { existsSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runProcess } from "../../src/host/process.ts";
import { APP_PERMISSIONS } from "../../src/host/self.ts";
import { runningServer } from "../../src/host/server_file.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SHARED = join(ROOT, "../shared");
const PROGRAM = new URL("../../dist/moot.js", import.meta.url);

/** How long a test waits for anything. Only a failure takes so long, however busy the machine is. */
export const PATIENCE_MS = 120_000;

export function mootInvocation(args) {
  const binary = Deno.env.get("MOOT_TEST_BIN");
  if (binary) return { command: binary, args };
  const runtime = ["run", "-q", "--no-config", "--unstable-kv", ...APP_PERMISSIONS];
  return { command: Deno.execPath(), args: [...runtime, fileURLToPath(PROGRAM), ...args] };
}

/** Links the system's programs that a folder lacks, but no coding client that the machine may have. */
export function linkSystemPrograms(folder) {
  const barred = ["codex", "claude", "hermes", "agentsec", "docker", "podman"];
  const seen = new Set([...barred, ...readdirSync(folder)]);
  for (const source of ["/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin"].filter(existsSync)) {
    for (const name of readdirSync(source).filter((name) => !seen.has(name))) {
      seen.add(name);
      try {
        Deno.symlinkSync(join(source, name), join(folder, name));
      } catch (error) {
        if (!(error instanceof Deno.errors.AlreadyExists)) throw error; // Another run linked it.
      }
    }
  }
}

/** The one folder on the tests' PATH. */
export function systemPath() {
  const folder = join(ROOT, ".cache/path");
  if (existsSync(folder)) return folder;
  Deno.mkdirSync(join(ROOT, ".cache"), { recursive: true });
  const draft = Deno.makeTempDirSync({ dir: join(ROOT, ".cache") });
  linkSystemPrograms(draft);
  Deno.chmodSync(draft, 0o755);
  try {
    Deno.renameSync(draft, folder);
  } catch {
    Deno.removeSync(draft, { recursive: true }); // A parallel test made it first.
  }
  return folder;
}

/** A test that needs something of the host: skipped without it, but failed under CI. */
export function testWith(needs, name, fn) {
  const missing = Object.keys(needs).filter((need) => !needs[need]);
  if (!missing.length) return Deno.test(name, fn);
  Deno.test(`${name} (needs ${missing.join(", ")})`, { ignore: !Deno.env.get("CI") }, () => {
    throw new Error(`Missing: ${missing.join(", ")}`);
  });
}

/** Asks less and less often: a condition may cost a request or a whole command. */
export async function until(condition, what = "the condition", timeoutMs = PATIENCE_MS) {
  const deadline = performance.now() + timeoutMs;
  for (let pauseMs = 10;; pauseMs = Math.min(250, pauseMs * 1.5)) {
    const value = await condition();
    if (value) return value;
    if (performance.now() > deadline) throw new Error(`Timed out waiting for ${what}`);
    await new Promise((done) => setTimeout(done, pauseMs));
  }
}

function argsOnFloor(floor, args) {
  const [command, ...rest] = args;
  const chosen = rest.some((arg) => /^--(floor|council)\b/.test(arg));
  return floor && !chosen && ["ask", "review"].includes(command)
    ? [command, "--floor", floor, ...rest]
    : args;
}

function bodyOnFloor(floor, route, body) {
  const convenes = floor && route === "/api/meetings" && !body.council;
  return convenes ? { ...body, settings: { floor, ...body.settings } } : body;
}

/**
 * Use with `await using`. The first command that needs a server starts one, on a free port. A
 * meeting that names no floor or council is held on `floor`, so that agreeable members reach every
 * step. With null it gets Moot's own default.
 */
export async function scratchMoot({ env: extraEnv = {}, path = [], floor = "turns" } = {}) {
  const root = await Deno.realPath(await Deno.makeTempDir({ prefix: "moot-test-" }));
  const [home, cwd, dataDir] = ["home", "cwd", "data"].map((name) => join(root, name));
  await Promise.all([home, cwd].map((folder) => Deno.mkdir(folder)));
  const env = {
    HOME: home,
    PATH: [...path, systemPath()].join(":"),
    DENO_DIR: join(ROOT, ".cache/deno"),
    MOOT_DATA_DIR: dataDir,
    MOOT_PRICES_URL: "off",
    PORT: "0",
    TMPDIR: tmpdir(),
    ...extraEnv,
  };
  const run = (args, options = {}) =>
    runProcess({
      ...mootInvocation(argsOnFloor(floor, args)),
      cwd,
      ...options,
      env: { ...env, ...options.env },
    });
  const json = async (args, options) => {
    const result = await run([...args, "--json"], options);
    if (!result.stdout) throw new Error(`moot ${args.join(" ")} failed: ${result.stderr}`);
    return JSON.parse(result.stdout);
  };
  /** The running server's `{ url, token, pid }`. */
  const server = async () => JSON.parse(await Deno.readTextFile(join(dataDir, "server.json")));
  const moot = {
    root,
    home,
    cwd,
    dataDir,
    env,
    run,
    json,
    server,
    async start() {
      if (!runningServer(dataDir)) await json(["open"]);
      return await server();
    },
    /** A request with the owner's credential. An object body is sent as JSON. */
    async fetch(route, { body, headers, ...init } = {}) {
      const { url, token } = await server();
      const isJson = body?.constructor === Object;
      return await fetch(url + route, {
        method: body === undefined ? "GET" : "POST",
        ...init,
        body: isJson ? JSON.stringify(bodyOnFloor(floor, route, body)) : body,
        headers: {
          authorization: `Bearer ${token}`,
          ...isJson && { "content-type": "application/json" },
          ...headers,
        },
      });
    },
    /** Stops the server, if one runs. Its meetings are interrupted. */
    async stop() {
      const pid = runningServer(dataDir)?.pid;
      if (!pid) return;
      // A server that the test has just killed cannot answer.
      await moot.fetch("/api/server/stop", { body: { confirmed: true } })
        .then((response) => response.text()).catch(() => {});
      await until(() => runningServer(dataDir)?.pid !== pid, "the server to stop");
    },
    async [Symbol.asyncDispose]() {
      await moot.stop();
      await Deno.remove(root, { recursive: true });
    },
  };
  return moot;
}

/**
 * A `scratchMoot` whose server is already running, in this process, which is several times quicker.
 * Commands are still the built program. It is not for tests of the server's own process: signals,
 * crashes, its log, or the secrets that it has seen. With MOOT_TEST_BIN, that program serves.
 */
export async function inProcessMoot(options) {
  const moot = await scratchMoot(options);
  if (Deno.env.get("MOOT_TEST_BIN")) {
    await moot.start();
    return moot;
  }
  // Imported by address, so that a test file with no use for the server does not load it.
  const { serveInProcess } = await import(import.meta.resolve("./in_process.ts"));
  const untilStopped = await serveInProcess(moot.env, PROGRAM);
  const { stop } = moot;
  moot.stop = () => stop().then(untilStopped);
  return moot;
}
