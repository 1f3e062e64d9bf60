// The temporary folders that hold coding CLIs' sessions. A power cut leaves them behind, as does a
// crash on Windows, so they are listed for the next start to remove.
import * as z from "zod";
import { remove } from "./files.ts";
import type { Store, Table } from "./store.ts";

export class SessionFolders {
  #listed: Table<string>;

  constructor(store: Store) {
    this.#listed = store.table("session folders", z.string());
  }

  /** It is on the list until disposal. */
  async list(folder: string): Promise<AsyncDisposable> {
    await this.#listed.put(folder, folder);
    return { [Symbol.asyncDispose]: () => this.#listed.delete(folder).catch(console.error) };
  }

  /** For the server's start, before any session is opened. */
  async removeLeft(): Promise<void> {
    for (const folder of await this.#listed.list()) {
      await remove(folder).then(() => this.#listed.delete(folder)).catch(console.error);
    }
  }
}
