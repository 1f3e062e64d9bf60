import * as zip from "@zip.js/zip.js/lib/zip-core-native.js";
import { cannotRead } from "./reading.ts";

zip.configure({ useWebWorkers: false });

export type ZipEntry = zip.FileEntry;

/** Unsafe names are listed too, so that they can be skipped by name. */
export async function zipEntries(bytes: Uint8Array): Promise<ZipEntry[]> {
  const reader = new zip.ZipReader(new zip.Uint8ArrayReader(bytes), { strictness: "tolerant" });
  return (await reader.getEntries()).filter((entry) => !entry.directory);
}

/** Stops as soon as an entry outgrows its stated size, so that size can be budgeted by. */
export async function inflate(entry: ZipEntry, mostBytes: number): Promise<Uint8Array> {
  if (entry.encrypted) throw cannotRead("password");
  if (entry.uncompressedSize > mostBytes) throw cannotRead("runaway");
  const bytes = new Uint8Array(entry.uncompressedSize);
  let filled = 0;
  const write = (chunk: Uint8Array): void => {
    bytes.set(chunk, filled);
    filled += chunk.length;
  };
  await entry.getData(new WritableStream({ write }), { checkSignature: true });
  return bytes;
}

/** An uncompressed zip of text files. */
export async function store(files: Map<string, string>): Promise<Uint8Array> {
  const writer = new zip.ZipWriter(new zip.Uint8ArrayWriter(), { level: 0, dataDescriptor: false });
  for (const [name, text] of files) await writer.add(name, new zip.TextReader(text));
  return await writer.close();
}
