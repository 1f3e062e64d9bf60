// Runs the test suite apart from the developer's own home, keys, coding clients and network.
// Each file gets a process of its own, as tests set variables. Flags such as --filter go to `deno test`.
import { existsSync, globSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { variables } from "../src/host/environment.ts";

// Imported by address, which keeps the untyped test code out of the type check.
const { linkSystemPrograms, systemPath } = await import(
  import.meta.resolve("../tests/support/moot.ts")
);

const PATH: string = systemPath();
linkSystemPrograms(PATH); // Those installed since the last run.
/** A network namespace that has only loopback. */
const ISOLATE = ["bwrap", "--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"];
/** Tests spend much of their time waiting, for a child process or a time limit. */
const FILES_AT_ONCE = Math.min(8, 2 * availableParallelism());
/** Their files start first, so that the run does not end with one long file on one core. */
const SLOW_FOLDERS = /^tests.(e2e|browser|mcp|members.(cli|hermes))\b/;

async function quietly([command, ...args]: string[]): Promise<string | null> {
  try {
    const { success, stdout } = await new Deno.Command(command, { args, env: { PATH } }).output();
    return success ? new TextDecoder().decode(stdout) : null;
  } catch {
    return null;
  }
}

const deno = Deno.execPath();
const paths = Deno.args.filter((arg) => existsSync(arg));
const flags = Deno.args.filter((arg) => !paths.includes(arg));
const isSlow = (file: string): number => Number(SLOW_FOLDERS.test(file));
const files = (paths.length ? paths : ["tests"])
  .flatMap((path) => statSync(path).isDirectory() ? globSync(`${path}/**/*_test.ts`) : [path])
  .sort((a, b) => isSlow(b) - isSlow(a) || statSync(b).size - statSync(a).size);
const [info, isolation] = await Promise.all([
  quietly([deno, "info", "--json"]),
  quietly([...ISOLATE, "true"]),
  // The last chance to download what only the tests import.
  quietly([deno, "test", "--no-run", "--no-check", ...files]),
]);
const isolated = isolation !== null;
if (!isolated) console.error("No network namespace here: tests of the real CLIs cannot run.");

const ours = Object.keys(Deno.env.toObject()).filter((name) => name.startsWith("MOOT_TEST_"));
const totals = { passed: 0, failed: 0, skipped: 0 };
const failedFiles: string[] = [];

async function runFile(file: string): Promise<void> {
  const home = await Deno.realPath(await Deno.makeTempDir({ prefix: "moot-suite-" }));
  const reportFile = join(home, "report.xml");
  // In memory where it can be: tests make and sync many thousands of small files.
  const temporary = await Deno.realPath(await Deno.makeTempDir());
  const [command, ...args] = [
    ...isolated ? [...ISOLATE, "--tmpfs", temporary] : [],
    ...[deno, "test", "-A", "--no-check", `--junit-path=${reportFile}`, ...flags, file],
  ];
  const { success, stdout, stderr } = await new Deno.Command(command, {
    args,
    clearEnv: true,
    env: {
      ...variables(["CI", "LANG", "TMPDIR", ...ours]),
      HOME: home,
      ...isolated && { TMPDIR: temporary },
      PATH,
      DENO_DIR: JSON.parse(info!).denoDir,
      DENO_NO_UPDATE_CHECK: "1",
      NO_COLOR: "1",
      MOOT_TEST_ISOLATED: isolated ? "1" : "",
    },
  }).output();
  console.log(
    [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes)).join("").trim() + "\n",
  );
  const report = await Deno.readTextFile(reportFile).catch(() => "");
  const count = (pattern: RegExp): number => report.match(pattern)?.length ?? 0;
  const failed = count(/<(failure|error)\b/g);
  const skipped = count(/<skipped\b/g);
  totals.passed += count(/<testcase\b/g) - failed - skipped;
  // A file that cannot be loaded fails without appearing in the report.
  totals.failed += success ? 0 : failed || 1;
  totals.skipped += skipped;
  if (!success) failedFiles.push(file);
  for (const folder of [home, temporary]) await Deno.remove(folder, { recursive: true });
}

const queue = files.values();
await Promise.all(Array.from({ length: FILES_AT_ONCE }, async () => {
  for (const file of queue) await runFile(file);
}));

for (const file of failedFiles) console.log(`FAILED ${file}`);
console.log(`${totals.passed} passed, ${totals.failed} failed, ${totals.skipped} skipped`);
Deno.exit(totals.failed ? 1 : 0);
