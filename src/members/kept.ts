// What members keep between their calls, for one run of a meeting or jury.

/** One for reading, one for implementing, and one whose prompt may come back. */
const MOST_KEPT = 3;

/** One caller's idle contexts. A call takes one out while it runs, so no two calls share one. */
export class KeptContexts {
  #idle: AsyncDisposable[] = [];

  /** The latest that suits the call. */
  take<T extends AsyncDisposable>(suits: (kept: AsyncDisposable) => kept is T): T | undefined {
    const found = this.#idle.findLast(suits);
    this.#idle = this.#idle.filter((kept) => kept !== found);
    return found;
  }

  async put(context: AsyncDisposable): Promise<void> {
    this.#idle.push(context);
    if (this.#idle.length > MOST_KEPT) await this.#idle.shift()?.[Symbol.asyncDispose]();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.#idle.splice(0).map((kept) => kept[Symbol.asyncDispose]()));
  }
}

/** Lists a folder for removal after a crash, until disposal. */
export type ListFolder = (folder: string) => Promise<AsyncDisposable>;

/** What a call needs in order to carry on from the seat's earlier ones. */
export interface Keeping {
  contexts: KeptContexts;
  /** The size of the model's context. */
  contextTokens: number;
  listFolder?: ListFolder;
}

/** A caller is a seat, or one part of its work. Disposal ends the contexts of all. */
export class ContextsByCaller {
  #byCaller = new Map<string, KeptContexts>();

  of(caller: string, contextTokens: number, listFolder?: ListFolder): Keeping {
    const contexts = this.#byCaller.get(caller) ?? new KeptContexts();
    this.#byCaller.set(caller, contexts);
    return { contexts, contextTokens, listFolder };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([...this.#byCaller.values()].map((kept) => kept[Symbol.asyncDispose]()));
  }
}
