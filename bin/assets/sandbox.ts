// Packs the sandbox library's seccomp helper, a native program that bundling would leave behind.
import { readFile, writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";

export const sources: string[] = [];

export async function build(): Promise<void> {
  const library = import.meta.resolve("@anthropic-ai/sandbox-runtime");
  const packed: Record<string, string> = {};
  for (const arch of ["x64", "arm64"]) {
    const helper = await readFile(new URL(`../vendor/seccomp/${arch}/apply-seccomp`, library));
    packed[arch] = gzipSync(helper, { level: 9 }).toString("base64");
  }
  await writeFile("build/seccomp.json", JSON.stringify(packed));
}
