// Makes dist/moot.js. Every command pays for each megabyte of the file and for each Node module
// that it loads, so the large programs go in compressed, and Node's modules load on first use.
import { stop, transform } from "esbuild";
import { basename } from "node:path";
import { bundle, pack } from "./bundle.ts";

/** Bundled apart, and unpacked when imported. They share no state with their importer. */
const PROGRAMS = [
  "src/server/serve.ts",
  "src/cli/mcp_session.ts",
  "src/workspace/sandbox_child.ts",
  // Its WebAssembly and glue import each other, which fails where esbuild makes them lazy.
  "src/documents/reader/decode.ts",
];

const PRELUDE = `
const builtin = (name) => process.getBuiltinModule(name);
const paths = new Proxy({}, { get: (_, key) => builtin("node:path")[key] });
const require = (name) => name === "node:path" ? paths : builtin(name);
const module = {}, meta = import.meta, unpacked = {};
const unpack = (name) => unpacked[name] ??= (async () => {
  const bytes = new Blob([Uint8Array.fromBase64(packed(name))]).stream();
  const code = await new Response(bytes.pipeThrough(new DecompressionStream("brotli"))).text();
  const program = {};
  new Function("module", "require", "meta", "unpack", code)(program, builtin, meta, unpack);
  return program.exports;
})();`;

/** As CommonJS, since a module's imports are hoisted out of the parts that load lazily. */
async function script(entry: string): Promise<string> {
  const external = PROGRAMS.filter((path) => path !== entry).map((path) => `*/${basename(path)}`);
  const { js } = await bundle(entry, { format: "cjs", minify: false, external });
  const { code } = await transform(js.replace(/^(var import_meta\d*) = \{\};$/gm, "$1 = meta;"), {
    format: "cjs",
    // Not minifySyntax, which inlines a `using` variable that is read once, and drops its disposal.
    minifyWhitespace: true,
    minifyIdentifiers: true,
  });
  // V8 keeps a text of ASCII alone at one byte a character.
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `"use strict";${code.replace(/[^\0-~]/g, escaped)}`
    .replace(/\bimport\("[^"]*\/(\w+\.ts)"\)/g, 'unpack("$1")');
}

const names = PROGRAMS.map((path) => basename(path));
const scripts = await Promise.all(PROGRAMS.map(script));
const cases = names.map((name, at) => `case "${name}": return "${pack(scripts[at])}";`);
const main = await script("main.ts");
const unlinked = names.find((name) =>
  ![main, ...scripts].some((code) => code.includes(`unpack("${name}")`))
);
if (unlinked) throw new Error(`Nothing imports ${unlinked} lazily.`);

await Deno.mkdir("dist", { recursive: true });
await Deno.writeTextFile(
  "dist/moot.js",
  `${PRELUDE}\nfunction packed(name) { switch (name) { ${
    cases.join("\n")
  } } }\n(() => { ${main} })();\n`,
);
await stop();
