// Writes dist/THIRD_PARTY_NOTICES.txt, from the packages that the bundler really takes in.
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { bundle } from "./bundle.ts";

const READER = "src/documents/reader";
const RULE = `\n\n${"=".repeat(80)}\n`;

const HEADING = `Moot includes the software below, under the licences shown.
The text of Apache-2.0 is in the LICENSE file that comes with Moot.

The single binary also includes Deno (MIT, copyright the Deno authors) and the libraries in it:
https://github.com/denoland/deno/blob/main/LICENSE.md`;

/** What is embedded other than as JavaScript. `licences` is a folder of the package. */
const EMBEDDED = [
  { name: "pdfjs-dist", licences: "cmaps", what: "Adobe's CMaps" },
  { name: "pdfjs-dist", what: "PDF.js, of which unpdf holds a build" },
  { name: "pdfjs-dist", licences: "wasm", what: "The JBIG2 and JPEG 2000 decoders" },
  { name: "@cf-wasm/photon", what: "WebAssembly, with the Rust crates compiled into it" },
  { name: "@firecrawl/anydoc-wasm", what: "WebAssembly, with the Rust crates compiled into it" },
  { name: "@anthropic-ai/sandbox-runtime", what: "The apply-seccomp helper, for x64 and arm64" },
];

/** Deno keeps each package in a folder named for its version. */
const packageOf = (file: string): string | undefined =>
  file.match(/^.*[\\/]\d+\.\d+\.\d+[^\\/]*(?=[\\/])/)?.[0];

/** An unminified bundle names each module in a comment. */
async function modulesOf(entry: string, platform: "deno" | "browser"): Promise<string[]> {
  const { js } = await bundle(entry, { minify: false, platform });
  return [...js.matchAll(/^\s*\/\/ (.*\/npm\/.*\.(?:[cm]?js|json))$/gm)]
    .map(([, file]) => resolve(file));
}

/** Some packages are bundles themselves, which name the libraries copied into them. */
async function copiedInto(files: string[]): Promise<string[]> {
  const sources = await Promise.all(files.map((file) => readFile(file, "utf8")));
  const region = /^\/\/(?:#region)? \S*node_modules\/((?:@[\w.-]+\/)?\w[\w.-]*)\//gm;
  const names = sources.flatMap((source) => [...source.matchAll(region)].map(([, name]) => name));
  return [...new Set(names)].sort();
}

async function notice(folder: string, note: string, licences = "."): Promise<[string, string]> {
  const { name, version, license, author } = JSON.parse(
    await readFile(join(folder, "package.json"), "utf8"),
  );
  const entries = await readdir(join(folder, licences), { withFileTypes: true });
  const texts = await Promise.all(
    entries.filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
      .map((entry) => readFile(join(entry.parentPath, entry.name), "utf8")),
  );
  if (!texts.length && !license) throw new Error(`${name} states no licence.`);
  const stated = `Its package has no licence text. It states ${license}` +
    (author ? `, by ${author.name ?? author}.` : ".");
  return [`${name} ${version}${note && `: ${note}`}`, texts.join("\n").trim() || stated];
}

const modules = [
  ...await modulesOf("main.ts", "deno"),
  ...await modulesOf("web/main.tsx", "browser"),
];
for (const file of await readdir(READER)) {
  modules.push(...await modulesOf(`${READER}/${file}`, "browser"));
}

const notices: [string, string][] = [];
for (const [folder, files] of Map.groupBy(new Set(modules), packageOf)) {
  const copies = await copiedInto(files);
  notices.push(await notice(folder!, copies.length ? `holds code of ${copies.join(", ")}` : ""));
}
for (const { name, licences, what } of EMBEDDED) {
  const folder = packageOf(fileURLToPath(import.meta.resolve(name)))!;
  notices.push(await notice(folder, what, licences));
}

const sections = [...Map.groupBy(notices.sort(), ([, text]) => text)]
  .map(([text, sharing]) => `${sharing.map(([title]) => title).join("\n")}\n\n${text}`);
await mkdir("dist", { recursive: true });
await writeFile("dist/THIRD_PARTY_NOTICES.txt", `${[HEADING, ...sections].join(RULE)}\n`);
