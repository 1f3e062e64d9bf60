// `deno task compile [--target TRIPLE|all]...`: dist/moot.js as a single binary.
import { parseArgs } from "node:util";
import { APP_PERMISSIONS } from "../src/host/self.ts";

const TARGETS = [
  "x86_64-unknown-linux-gnu",
  "aarch64-unknown-linux-gnu",
  "x86_64-apple-darwin",
  "aarch64-apple-darwin",
  "x86_64-pc-windows-msvc",
];

const NO_RUNTIME = `Deno's runtime (denort) could not be downloaded, so there is no binary.
These work without it, and are described in docs/installing.md:
  deno task start      runs Moot from this checkout
  deno task pack       makes a tarball for \`npm install -g\``;

function fail(message: string): never {
  console.error(message);
  Deno.exit(1);
}

function chosenTargets(): string[] {
  const usage = `Usage: deno task compile [--target all|${TARGETS.join("|")}]`;
  const options = { target: { type: "string", multiple: true } } as const;
  try {
    const { target = [Deno.build.target] } = parseArgs({ args: Deno.args, options }).values;
    if (target.includes("all")) return TARGETS;
    return target.every((each) => TARGETS.includes(each)) ? target : fail(usage);
  } catch {
    return fail(usage);
  }
}

async function compile(target: string, output: string): Promise<void> {
  // With deno.json, every npm package that it names would be embedded beside the bundle.
  const args = [
    ...["compile", "--no-config", "--no-lock", "--no-npm", "--no-check", "--no-prompt"],
    ...["--unstable-kv", ...APP_PERMISSIONS],
    ...["--target", target, "--output", output, "dist/moot.js"],
  ];
  const { success, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
  if (success) return;
  const said = new TextDecoder().decode(stderr).trim();
  fail(/denort-\S+\.zip/.test(said) ? `${said}\n\n${NO_RUNTIME}` : said);
}

const runtime = Deno.env.get("DENORT_BIN");
/** Given itself as the runtime, Deno checks the flags and imports, and writes a plain Deno. */
const checkOnly = !!runtime && Deno.realPathSync(runtime) === Deno.realPathSync(Deno.execPath());

for (const target of checkOnly ? [Deno.build.target] : chosenTargets()) {
  const name = `moot-${target}${target.includes("windows") ? ".exe" : ""}`;
  const output = `dist/${checkOnly ? "check-" : ""}${name}`;
  await compile(target, output);
  if (checkOnly) await Deno.remove(output);
  console.log(checkOnly ? `${target}: flags and imports accepted. No binary was kept.` : output);
}
