#!/usr/bin/env node
// What npm links as `moot`. It runs dist/moot.js on the Deno that npm installed beside it.
// package.json has no script to build it, since `prepare` fails in a global install from git.
const { spawn, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const { dirname, join } = require("node:path");
const process = require("node:process");

const ROOT = dirname(__dirname);
const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1" };

function findDeno() {
  const { platform, arch } = process;
  const name = `@deno/${platform}-${arch}${platform === "linux" ? "-glibc" : ""}`;
  try {
    return require.resolve(`${name}/deno${platform === "win32" ? ".exe" : ""}`);
  } catch {
    throw new Error(
      `${name} is not installed. Install Moot again with --include=optional. ` +
        "It needs macOS, Windows or a Linux with glibc.",
    );
  }
}

/** An install from git has only sources, in a folder that may be read-only. */
function buildOnce(deno) {
  const cache = env.XDG_CACHE_HOME || join(require("node:os").homedir(), ".cache");
  const { ino, mtimeMs } = fs.statSync(ROOT);
  const program = join(cache, "moot", `moot-${ino}-${Math.round(mtimeMs)}.js`);
  if (fs.existsSync(program)) return program;

  console.error("Building Moot for its first run. This downloads its libraries, once.");
  fs.mkdirSync(dirname(program), { recursive: true, mode: 0o700 });
  const draft = fs.mkdtempSync(`${program}-`);
  try {
    for (const name of require("../package.json").files) copy(join(ROOT, name), join(draft, name));
    const build = spawnSync(deno, ["task", "-q", "build"], { cwd: draft, env, encoding: "utf8" });
    if (build.status !== 0) {
      const cause = build.error?.message ?? build.stderr.trim();
      throw new Error(`The build failed. It needs the npm registry.\n${cause}`);
    }
    fs.renameSync(join(draft, "dist/moot.js"), program);
    return program;
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
}

/** Not fs.cpSync, whose copy of a read-only folder is read-only too. */
function copy(from, to) {
  const stats = fs.statSync(from, { throwIfNoEntry: false });
  if (stats?.isFile()) fs.writeFileSync(to, fs.readFileSync(from));
  if (!stats?.isDirectory()) return;
  fs.mkdirSync(to);
  for (const name of fs.readdirSync(from)) copy(join(from, name), join(to, name));
}

function run(deno, program) {
  const permissions = Object.keys(require("../deno.json").permissions.app);
  const args = [
    ...["run", "-q", "--no-prompt", "--no-config", "--no-lock", "--node-modules-dir=none"],
    ...["--unstable-kv", ...permissions.map((name) => `--allow-${name}`)],
    ...[program, ...process.argv.slice(2)],
  ];
  const child = spawn(deno, args, { env, stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    // A Windows console signals the child itself, and `kill` there would end it abruptly.
    process.on(signal, () => process.platform === "win32" || child.kill(signal));
  }
  child.on("error", fail);
  child.on("exit", (code, signal) => {
    process.exit(code ?? 128 + require("node:os").constants.signals[signal]);
  });
}

function fail(error) {
  console.error(`moot: ${error.message}`);
  process.exit(1);
}

try {
  const deno = findDeno();
  const packed = join(ROOT, "dist/moot.js");
  run(deno, fs.existsSync(packed) ? packed : buildOnce(deno));
} catch (error) {
  fail(error);
}
