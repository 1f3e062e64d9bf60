// The document reader: one compressed part for each kind of file, unpacked only when it is needed.
import { readdir, readFile, writeFile } from "node:fs/promises";
import type { PartName } from "../../src/documents/reader/packed.ts";
import { bundle, pack } from "../bundle.ts";

const FOLDER = "src/documents/reader";
const MODULES: PartName[] = [
  "worker",
  "text",
  "html",
  "served",
  "main_text",
  "mail",
  "pdf",
  "image",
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

const WASM = {
  "anydoc.wasm": new URL("anydoc_wasm_bg.wasm", import.meta.resolve("@firecrawl/anydoc-wasm")),
  "photon.wasm": new URL(import.meta.resolve("@cf-wasm/photon/photon.wasm")),
  // PDF.js asks for these by name, for faxes, JBIG2 and JPEG 2000.
  "jbig2.wasm": new URL("../wasm/jbig2.wasm", import.meta.resolve("pdfjs-dist")),
  "openjpeg.wasm": new URL("../wasm/openjpeg.wasm", import.meta.resolve("pdfjs-dist")),
};

/**
 * PDF.js drops every format character from a page's text, and has no option for it. Many PDFs name
 * their drawn hyphen U+00AD, which is one, so "10-20" would read as "1020".
 */
function keepingSoftHyphens(js: string): string {
  const parts = js.split("|(\\p{Cf}+))$/u");
  if (parts.length !== 2) throw new Error("PDF.js's test for format characters has changed.");
  return parts.join("|(?!\\xad)(\\p{Cf}+))$/u");
}

export async function build(): Promise<void> {
  const parts = await characterMaps();
  for (const [name, url] of Object.entries(WASM)) parts.push([name, pack(await readFile(url))]);
  for (const name of MODULES) {
    const { js } = await bundle(`${FOLDER}/${name}.ts`, { platform: "browser" });
    parts.push([name, pack(name === "pdf" ? keepingSoftHyphens(js) : js)]);
  }
  await writeFile("build/reader.txt", parts.map((part) => part.join(" ")).join("\n"));
}
