import type * as z from "zod";
import { Refusal } from "../rules/refusal.ts";
import { CHUNKS_PER_COMMIT, fromChunks, listChunks, toChunks } from "./chunks.ts";
import { refuseIfFull } from "./files.ts";

/**
 * JSON values by key. KV keeps deleted text in its file, so a meeting's words do not belong here:
 * they go in its log or folder.
 */
export class Table<T> {
  constructor(private kv: Deno.Kv, private name: string, private schema: z.ZodType<T>) {}

  async get(key: string): Promise<T | undefined> {
    return (await this.#values([this.name, key]))[0];
  }

  /** In the order of their keys. */
  list(): Promise<T[]> {
    return this.#values([this.name]);
  }

  async put(key: string, value: T): Promise<void> {
    const chunks = toChunks(JSON.stringify(this.schema.parse(value)));
    if (chunks.length > CHUNKS_PER_COMMIT) {
      throw new Refusal("too-large", `This is too large to save among the ${this.name}.`);
    }
    await this.#write(key, chunks);
  }

  delete(key: string): Promise<void> {
    return this.#write(key, []);
  }

  async #write(key: string, chunks: Uint8Array[]): Promise<void> {
    const commit = this.kv.atomic();
    for (let index = 0; index < CHUNKS_PER_COMMIT; index++) {
      if (chunks[index]) commit.set([this.name, key, index], chunks[index]);
      else commit.delete([this.name, key, index]);
    }
    await commit.commit().catch(refuseIfFull);
  }

  async #values(prefix: Deno.KvKey): Promise<T[]> {
    const rows = Map.groupBy(await listChunks(this.kv, { prefix }), (entry) => entry.key[1]);
    return [...rows.values()].map((chunks) => this.schema.parse(JSON.parse(fromChunks(chunks))));
  }
}
