// Imports point inward, toward src/lib and src/rules, and form no cycle. The browser gets no server code.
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
  "connections",
  "security",
  "history",
  "integrations",
  "engine",
  "reports",
  "server",
  "client",
  "mcp",
  "cli",
];
const PURE = ["lib", "rules", "contract", "prompts"];
const FOR_THE_BROWSER = ["lib", "rules", "contract", "client"];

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

const faults: string[] = [];
const runtime = new Map<string, string[]>();
for (
  const { specifier, dependencies = [] }
    of (await Promise.all(["main.ts", "web/main.tsx"].map(modulesOf))).flat()
) {
  const from = pathOf(specifier);
  if (runtime.has(from)) continue;
  runtime.set(from, dependencies.flatMap(({ code }) => code ? [pathOf(code.specifier)] : []));
  for (const { code, type } of dependencies) {
    const to = pathOf((code ?? type)!.specifier);
    const problem = fault(from, to, !!code);
    if (problem) faults.push(`${from} ${problem}: ${to}`);
  }
}

const cleared = new Set<string>();
function findCycles(path: string, trail: string[]): void {
  if (trail.includes(path)) {
    faults.push(`A cycle: ${[...trail.slice(trail.indexOf(path)), path].join(" > ")}`);
  } else if (!cleared.has(path)) {
    for (const next of runtime.get(path) ?? []) findCycles(next, [...trail, path]);
    cleared.add(path);
  }
}
for (const path of runtime.keys()) findCycles(path, []);

if (faults.length) console.error(faults.join("\n"));
Deno.exit(faults.length ? 1 : 0);
