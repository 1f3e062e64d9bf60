// Deno KV allows 64 KiB a value and 800 KiB a commit, so text is stored as runs of UTF-8 bytes.
const CHUNK_BYTES = 60_000;
export const CHUNKS_PER_COMMIT = 12;

export function toChunks(text: string): Uint8Array[] {
  const bytes = new TextEncoder().encode(text);
  return Array.from(
    { length: Math.ceil(bytes.length / CHUNK_BYTES) },
    (_, index) => bytes.slice(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES),
  );
}

export function fromChunks(entries: Deno.KvEntry<Uint8Array>[]): string {
  return Buffer.concat(entries.map((entry) => entry.value)).toString();
}

export function listChunks(
  kv: Deno.Kv,
  selector: Deno.KvListSelector,
): Promise<Deno.KvEntry<Uint8Array>[]> {
  return Array.fromAsync(kv.list<Uint8Array>(selector, { batchSize: 500 }));
}
