const IDLE_MS = 10 * 60_000;
const TIDY_AFTER_MS = 5000;
const LOOK_EVERY_MS = 2000;

let collector: ((options: object) => void) | undefined;

function exposeCollector(): (options: object) => void {
  process.getBuiltinModule("node:v8").setFlagsFromString("--expose-gc");
  return process.getBuiltinModule("node:vm").runInNewContext("gc");
}

/** Deno collects only while it allocates, so an idle server would stay at its peak. */
function collectGarbage(): void {
  collector ??= exposeCollector();
  collector({ type: "major", execution: "sync", flavor: "last-resort" });
}

/** Decides when the server ends: on request or, if a command started it, once nothing uses it. */
export class Lifetime {
  #ending = new AbortController();
  #lastUse = Date.now();
  #users = 0;
  readonly ending: AbortSignal = this.#ending.signal;
  readonly startedAt: number = Date.now();

  constructor(readonly background: boolean, busy: () => boolean, awaitingCallers: () => boolean) {
    let tidied = 0;
    const timer = setInterval(() => {
      if (busy()) this.#lastUse = Date.now();
      const quiet = Date.now() - this.#lastUse;
      if (background && !this.#users && quiet > IDLE_MS && !awaitingCallers()) this.end();
      if (quiet < TIDY_AFTER_MS || tidied === this.#lastUse) return;
      tidied = this.#lastUse;
      collectGarbage();
    }, LOOK_EVERY_MS);
    Deno.unrefTimer(timer);
    this.ending.addEventListener("abort", () => clearInterval(timer));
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
