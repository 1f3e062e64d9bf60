import type * as z from "zod";
import { Refusal } from "../rules/core/refusal.ts";
import { CHUNKS_PER_COMMIT, fromChunks, listChunks, toChunks } from "./chunks.ts";
import type { SettingsFile } from "./settings_file.ts";

/**
 * JSON values by key. KV keeps deleted text in its file, so a meeting's words do not belong here:
 * they go in its log or folder.
 */
export class SettingsTable<T> {
  constructor(private file: SettingsFile, private name: string, private schema: z.ZodType<T>) {}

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
    const commit = this.file.kv.atomic();
    for (let index = 0; index < CHUNKS_PER_COMMIT; index++) {
      if (chunks[index]) commit.set([this.name, key, index], chunks[index]);
      else commit.delete([this.name, key, index]);
    }
    await this.file.use(() => commit.commit());
  }

  #values(prefix: Deno.KvKey): Promise<T[]> {
    return this.file.use(async (kv) => {
      const rows = Map.groupBy(await listChunks(kv, { prefix }), (entry) => entry.key[1]);
      return [...rows.values()].map((chunks) => this.schema.parse(JSON.parse(fromChunks(chunks))));
    });
  }
}
