// Keys for tools that speak OpenAI's API. Only their hashes are kept.
import { randomBytes } from "node:crypto";
import * as z from "zod";
import { exactly } from "../connections/lookup.ts";
import { Queue } from "../lib/queue.ts";
import { advice, mootCommand, Refusal } from "../rules/core/refusal.ts";
import { newId, type Store, type Table } from "../store/store.ts";
import { hashOf } from "./secrets.ts";

export const ApiKey = z.object({ id: z.string(), name: z.string(), createdAt: z.number() });
export type ApiKey = z.infer<typeof ApiKey>;

const Saved = z.object({ hash: z.string(), facts: ApiKey });

interface HeldKey {
  facts: ApiKey;
  removal: AbortController;
}

export const unknownKey = (): Refusal =>
  new Refusal(
    "unauthorized",
    "The API key is missing, wrong or removed. Make one with `moot keys add NAME`, and use it on Moot's own machine.",
  );

export class ApiKeys {
  #byHash = new Map<string, HeldKey>();
  #writes = new Queue();

  private constructor(private table: Table<z.infer<typeof Saved>>) {}

  static async load(store: Store): Promise<ApiKeys> {
    const keys = new ApiKeys(store.table("api keys", Saved));
    for (const { hash, facts } of await keys.table.list()) keys.#hold(hash, facts);
    return keys;
  }

  get any(): boolean {
    return this.#byHash.size > 0;
  }

  list(): ApiKey[] {
    return [...this.#byHash.values()].map(({ facts }) => facts)
      .sort((one, other) => one.name.localeCompare(other.name));
  }

  add(name: string): Promise<ApiKey & { key: string }> {
    return this.#writes.run(async () => {
      if (exactly(this.list(), name)) {
        throw new Refusal("conflict", `There is already a key "${name}". Choose another name.`);
      }
      // The secrets gate knows this shape, and so needs no copy of the key.
      const key = `moot_${randomBytes(32).toString("hex")}`;
      const hash = hashOf(key);
      const facts = { id: newId(), name, createdAt: Date.now() };
      await this.table.put(facts.id, { hash, facts });
      this.#hold(hash, facts);
      return { ...facts, key };
    });
  }

  /** By its name or id. Its open requests are cut off. */
  remove(query: string): Promise<ApiKey> {
    return this.#writes.run(async () => {
      const found = exactly(this.list(), query);
      if (!found) {
        const cause = `No key is called ${JSON.stringify(query.slice(0, 80))}.`;
        throw new Refusal("not-found", advice`${cause} See ${mootCommand("keys")}.`);
      }
      await this.table.delete(found.id);
      for (const [hash, { facts, removal }] of this.#byHash) {
        if (facts !== found) continue;
        this.#byHash.delete(hash);
        removal.abort(unknownKey());
      }
      return found;
    });
  }

  identify(secret: string): { id: string; cutOff: AbortSignal } | undefined {
    const held = this.#byHash.get(hashOf(secret));
    return held && { id: held.facts.id, cutOff: held.removal.signal };
  }

  #hold(hash: string, facts: ApiKey): void {
    this.#byHash.set(hash, { facts, removal: new AbortController() });
  }
}
