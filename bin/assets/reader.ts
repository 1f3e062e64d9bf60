// The document reader: one compressed part for each kind of file, unpacked only when it is needed.
import { readdir, readFile, writeFile } from "node:fs/promises";
import type { PartName } from "../../src/documents/reader/packed.ts";
import { bundle, pack } from "../bundle.ts";

const FOLDER = "src/documents/reader";
const MODULES: PartName[] = [
  "worker",
  "text",
  "html",
  "mail",
  "pdf",
  "zip",
  "compound",
  "office",
  "sheets",
];

export const sources = [
  FOLDER,
  "src/lib",
  "src/contract/document_limits.ts",
  "src/security/secrets/names.ts",
];

/** Adobe's character maps for CJK fonts. PDF predefines none for UTF-8 or UTF-32. */
async function characterMaps(): Promise<[string, string][]> {
  const folder = new URL("../cmaps/", import.meta.resolve("pdfjs-dist"));
  const names = (await readdir(folder)).filter((name) => !/UTF(8|32)-/.test(name));
  return await Promise.all(
    names.sort().map(async (name) => [name, pack(await readFile(new URL(name, folder)))]),
  );
}

export async function build(): Promise<void> {
  const wasm = new URL("anydoc_wasm_bg.wasm", import.meta.resolve("@firecrawl/anydoc-wasm"));
  const parts = [["anydoc.wasm", pack(await readFile(wasm))], ...await characterMaps()];
  for (const name of MODULES) {
    const { js } = await bundle(`${FOLDER}/${name}.ts`, { platform: "browser" });
    parts.push([name, pack(js)]);
  }
  await writeFile("build/reader.txt", parts.map((part) => part.join(" ")).join("\n"));
}
