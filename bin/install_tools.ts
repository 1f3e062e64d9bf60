// Installs the real programs that the tests drive, at pinned versions. Safe to run again.
// Needs npm, and Python 3.11 to 3.13 with its venv module.
import { mkdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";

const folder = resolve(Deno.env.get("MOOT_TEST_TOOLS") || ".cache/tools");

const npm = (pin: string): string[][] => [
  ["npm", "install", "--prefix", "npm", "--no-audit", "--no-fund", "--save-exact", pin],
];
const pip = (pin: string): string[][] => [
  ["python3", "-m", "venv", "hermes"],
  [join(folder, "hermes/bin/python"), "-m", "pip", "install", "--quiet", pin],
];

const TOOLS = [
  { name: "codex", pin: "@openai/codex@0.177.4", steps: npm, bin: "npm/node_modules/.bin" },
  {
    name: "claude",
    pin: "@anthropic-ai/claude-code@2.1.358",
    steps: npm,
    bin: "npm/node_modules/.bin",
  },
  { name: "hermes", pin: "hermes-agent==0.19.0", steps: pip, bin: "hermes/bin" },
];

await mkdir(join(folder, "bin"), { recursive: true });
for (const { name, pin, steps, bin } of TOOLS) {
  const stamp = join(folder, `${name}.pin`);
  if (pin === await readFile(stamp, "utf8").catch(() => "")) continue;
  console.log(`Installing ${pin}`);
  for (const [command, ...args] of steps(pin)) {
    const { success } = await new Deno.Command(command, { args, cwd: folder }).spawn().status;
    if (!success) throw new Error(`Could not install ${pin}: ${command} failed`);
  }
  await rm(join(folder, "bin", name), { force: true });
  await symlink(join("..", bin, name), join(folder, "bin", name));
  await writeFile(stamp, pin);
}
console.log(`codex, claude and hermes are in ${join(folder, "bin")}`);
