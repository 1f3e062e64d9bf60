const IDLE_MS = 10 * 60_000;
const LOOK_EVERY_MS = 30_000;

/** Decides when the server ends: on request or, if a command started it, once nothing uses it. */
export class Lifetime {
  #ending = new AbortController();
  #lastUse = Date.now();
  #users = 0;
  readonly ending: AbortSignal = this.#ending.signal;
  readonly startedAt: number = Date.now();

  constructor(readonly background: boolean, busy: () => boolean) {
    if (!background) return;
    Deno.unrefTimer(setInterval(() => {
      if (this.#users || busy()) this.#lastUse = Date.now();
      else if (Date.now() - this.#lastUse > IDLE_MS) this.end();
    }, LOOK_EVERY_MS));
  }

  /** Keeps the server up until the result is disposed of. */
  use(): Disposable {
    this.#users++;
    return {
      [Symbol.dispose]: () => {
        this.#users--;
        this.#lastUse = Date.now();
      },
    };
  }

  end(): void {
    this.#ending.abort();
  }
}
