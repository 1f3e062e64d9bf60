// Runs the test suite apart from the developer's own home, keys, coding clients and network.
// Arguments go to `deno test`: paths, and flags such as --filter.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { variables } from "../src/host/environment.ts";

// Imported by address, which keeps the untyped test code out of the type check.
const { systemPath } = await import(import.meta.resolve("../tests/support/moot.ts"));

/** A network namespace that has only loopback. */
const ISOLATE = ["bwrap", "--dev-bind", "/", "/", "--unshare-net", "--die-with-parent", "--"];

async function quietly([command, ...args]: string[]): Promise<string | null> {
  try {
    const { success, stdout } = await new Deno.Command(command, { args }).output();
    return success ? new TextDecoder().decode(stdout) : null;
  } catch {
    return null;
  }
}

function summary(report: string, succeeded: boolean): string {
  const count = (pattern: RegExp): number => report.match(pattern)?.length ?? 0;
  const failed = count(/<(failure|error)\b/g);
  const skipped = count(/<skipped\b/g);
  const passed = count(/<testcase\b/g) - failed - skipped;
  // A file that cannot be loaded fails the run without appearing in the report.
  return `${passed} passed, ${succeeded ? failed : failed || 1} failed, ${skipped} skipped`;
}

const deno = Deno.execPath();
const given = Deno.args.some((arg) => existsSync(arg)) ? Deno.args : [...Deno.args, "tests"];
const scratch = await Deno.realPath(await Deno.makeTempDir({ prefix: "moot-suite-" }));
const reportFile = join(scratch, "report.xml");
const [info, isolation] = await Promise.all([
  quietly([deno, "info", "--json"]),
  quietly([...ISOLATE, "true"]),
  // The last chance to download what only the tests import.
  quietly([deno, "test", "--no-run", "--no-check", ...given]),
]);
const isolated = isolation !== null;
if (!isolated) console.error("No network namespace here: tests of the real CLIs cannot run.");

const [command, ...args] = [
  ...isolated ? ISOLATE : [],
  ...[deno, "test", "-A", "--no-check", "--parallel", `--junit-path=${reportFile}`, ...given],
];
const ours = Object.keys(Deno.env.toObject()).filter((name) => name.startsWith("MOOT_TEST_"));
const { code } = await new Deno.Command(command, {
  args,
  clearEnv: true,
  env: {
    DENO_JOBS: "2",
    ...variables(["CI", "DENO_JOBS", "LANG", "NO_COLOR", "TERM", "TMPDIR", ...ours]),
    HOME: scratch,
    PATH: systemPath(),
    DENO_DIR: JSON.parse(info!).denoDir,
    DENO_NO_UPDATE_CHECK: "1",
    MOOT_TEST_ISOLATED: isolated ? "1" : "",
  },
}).spawn().status;

console.log(summary(await Deno.readTextFile(reportFile).catch(() => ""), code === 0));
await Deno.remove(scratch, { recursive: true });
Deno.exit(code);
