import { basename, extname } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";

/** Bundles and minifies an entry point, and returns each output's text by its file name. */
export async function bundleFiles(
  entry: string,
  options: Partial<Deno.bundle.Options>,
): Promise<Record<string, string>> {
  const result = await Deno.bundle({
    entrypoints: [entry],
    outputDir: "build",
    minify: true,
    write: false,
    ...options,
  });
  if (!result.success) {
    const problems = result.errors.map((error) => `${error.location?.file}: ${error.text}`);
    throw new Error(`Could not bundle ${entry}:\n${problems.join("\n")}`);
  }
  return Object.fromEntries(
    result.outputFiles!.map((file) => [basename(file.path), file.text()]),
  );
}

/** The same without code splitting, where each output goes by its extension. */
export async function bundle(
  entry: string,
  options: Partial<Deno.bundle.Options> = {},
): Promise<Record<string, string>> {
  const files = Object.entries(await bundleFiles(entry, options));
  return Object.fromEntries(files.map(([name, text]) => [extname(name).slice(1), text]));
}

/** Brotli, in base64. A higher quality saves 7% and takes ten times as long. */
export function pack(content: string | Uint8Array): string {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  return brotliCompressSync(content, { params }).toString("base64");
}
