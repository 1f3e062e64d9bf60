// Imports point inward, toward src/lib and src/rules, and form no cycle, not even of types.
// The browser gets no server code, and no name is exported from two files.
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";

/** From the inside out. A layer may import those before it. */
const LAYERS = [
  "lib",
  "rules",
  "contract",
  "host",
  "security/secrets",
  "prompts",
  "members",
  "documents",
  "workspace",
  "store",
  "calls",
  "connections",
  "security",
  "history",
  "integrations",
  "engine",
  "reports",
  "posting",
  "server",
  "client",
  "mcp",
  "cli",
];
const PURE = ["lib", "rules", "contract", "prompts"];
const FOR_THE_BROWSER = ["lib", "rules", "contract", "client"];
const ENTRY_POINTS = ["main.ts", "web/main.tsx"];
const DECLARED_EXPORT =
  /^export (?:abstract |async )?(?:class|const|function\*?|interface|let|type) (\w+)/gm;

interface Module {
  specifier: string;
  dependencies?: { code?: { specifier: string }; type?: { specifier: string } }[];
}

const pathOf = (specifier: string): string =>
  specifier.startsWith("file:")
    ? relative(".", fileURLToPath(specifier)).replaceAll("\\", "/")
    : specifier;
const layerOf = (path: string): string =>
  LAYERS.find((layer) => path.startsWith(`src/${layer}/`)) ?? path.split("/")[0];

async function modulesOf(entry: string): Promise<Module[]> {
  const { stdout } = await new Deno.Command(Deno.execPath(), { args: ["info", "--json", entry] })
    .output();
  return JSON.parse(new TextDecoder().decode(stdout)).modules;
}

function fault(from: string, to: string, runs: boolean): string | false {
  const inner = layerOf(to);
  const outer = layerOf(from);
  if (PURE.includes(outer) && to.startsWith("node:")) return "does I/O";
  if (!to.startsWith("src/")) return false;
  if (outer === "web" || outer === "client") {
    return runs && !FOR_THE_BROWSER.includes(inner) && "brings server code to the browser";
  }
  return from.startsWith("src/") && LAYERS.indexOf(inner) > LAYERS.indexOf(outer) &&
    "points outward";
}

/** The shortest chain of imports that leads from a file back to it. */
function cycleThrough(start: string, imports: Map<string, string[]>): string[] | undefined {
  const chains = new Map([[start, [start]]]);
  for (const [path, chain] of chains) {
    for (const next of imports.get(path) ?? []) {
      if (next === start) return chain;
      if (!chains.has(next)) chains.set(next, [...chain, next]);
    }
  }
}

/** Shortest first. One that goes through a file of a shorter one is left until that is mended. */
function cycles(imports: Map<string, string[]>): string[] {
  const all = [...imports.keys()].map((path) => cycleThrough(path, imports))
    .filter((cycle) => cycle !== undefined).sort((one, other) => one.length - other.length);
  const kept: string[][] = [];
  for (const cycle of all) {
    if (!kept.flat().some((path) => cycle.includes(path))) kept.push(cycle);
  }
  return kept.map((cycle) => `A cycle: ${[...cycle, cycle[0]].join(" > ")}`);
}

function namesExportedTwice(paths: string[]): string[] {
  const exported = paths.flatMap((path) => {
    const names = readFileSync(path, "utf8").matchAll(DECLARED_EXPORT).map(([, name]) => name);
    return [...new Set(names)].map((name) => ({ name, path }));
  });
  return [...Map.groupBy(exported, ({ name }) => name)]
    .filter(([name, uses]) => uses.length > 1 && name !== "main")
    .map(([name, uses]) => `${name} is exported from ${uses.map(({ path }) => path).join(", ")}`);
}

const faults: string[] = [];
const imports = new Map<string, string[]>();
const modules = await Promise.all(ENTRY_POINTS.map(modulesOf));
for (const { specifier, dependencies = [] } of modules.flat()) {
  const from = pathOf(specifier);
  if (imports.has(from) || !/^(src|web)\/.*\.tsx?$/.test(from)) continue;
  const targets: string[] = [];
  for (const { code, type } of dependencies) {
    const target = code ?? type;
    if (!target) continue;
    const to = pathOf(target.specifier);
    const problem = fault(from, to, !!code);
    if (problem) faults.push(`${from} ${problem}: ${to}`);
    targets.push(to);
  }
  imports.set(from, targets);
}
faults.push(...cycles(imports), ...namesExportedTwice([...imports.keys()]));

if (faults.length) console.error(faults.join("\n"));
Deno.exit(faults.length ? 1 : 0);
