// The reader is embedded as compressed parts (see bin/assets/reader.ts). Each module here that
// brings a heavy library is bundled alone, and reaches the others through `loadPart`.

export type PartName =
  | "worker"
  | "text"
  | "html"
  | "served"
  | "main_text"
  | "mail"
  | "pdf"
  | "image"
  | "zip"
  | "compound"
  | "office"
  | "sheets";

/** Every part has its own copy of this module, so what they share is global. */
const shared = globalThis as unknown as {
  packedParts: Map<string, string>;
  loadedParts: Map<PartName, Promise<unknown>>;
};

export function useParts(packed: string): void {
  const lines = packed.split("\n");
  shared.packedParts = new Map(lines.map((line) => line.split(" ", 2) as [string, string]));
  shared.loadedParts = new Map();
}

export async function unpack(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const packed = shared.packedParts.get(name);
  if (!packed) throw new Error(`The reader has no part named ${name}`);
  const stream = new Blob([Uint8Array.fromBase64(packed)]).stream();
  const brotli = new DecompressionStream("brotli" as CompressionFormat);
  return await new Response(stream.pipeThrough(brotli)).bytes();
}

export async function moduleUrl(name: PartName): Promise<string> {
  return URL.createObjectURL(new Blob([await unpack(name)], { type: "text/javascript" }));
}

export function loadPart<Module>(name: PartName): Promise<Module> {
  const loaded = shared.loadedParts.get(name) ?? moduleUrl(name).then((url) => import(url));
  shared.loadedParts.set(name, loaded);
  return loaded as Promise<Module>;
}
