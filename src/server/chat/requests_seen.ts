// Which meeting each recent request started. It is stored, as clients retry across a restart.
import * as z from "zod";
import type { Store, Table } from "../../store/store.ts";

const REMEMBER_MS = 60 * 60_000;

const SeenRequest = z.object({
  fingerprint: z.string(),
  id: z.string(),
  at: z.number(),
  /**
   * What its client was told. An outage is a failure that clients retry. "broken" is any other
   * failure that reached it as a broken connection, which they retry too.
   */
  told: z.enum(["nothing", "outage", "broken", "result"]),
});
export type SeenRequest = z.infer<typeof SeenRequest>;

const isRecent = ({ at }: SeenRequest): boolean => Date.now() - at < REMEMBER_MS;

export class RequestsSeen {
  #table: Table<SeenRequest>;
  #sweptAt = 0;

  constructor(store: Store) {
    this.#table = store.table("chat requests", SeenRequest);
  }

  async find(fingerprint: string): Promise<SeenRequest | undefined> {
    await this.#sweep();
    const seen = await this.#table.get(fingerprint);
    return seen && isRecent(seen) ? seen : undefined;
  }

  note(fingerprint: string, id: string, told: SeenRequest["told"]): Promise<void> {
    return this.#table.put(fingerprint, { fingerprint, id, told, at: Date.now() });
  }

  async #sweep(): Promise<void> {
    if (Date.now() - this.#sweptAt < REMEMBER_MS) return;
    this.#sweptAt = Date.now();
    for (const seen of await this.#table.list()) {
      if (!isRecent(seen)) await this.#table.delete(seen.fingerprint);
    }
  }
}
