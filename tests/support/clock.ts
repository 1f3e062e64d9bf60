// Moves time on for an `inProcessMoot`, so that a test neither waits nor depends on the machine's speed.

/** `fn` is given the clock. A server in MOOT_TEST_BIN keeps its own time, so there it is skipped. */
export function clockTest(name, fn) {
  Deno.test(name, { ignore: !!Deno.env.get("MOOT_TEST_BIN") }, async () => {
    const realNow = Date.now;
    const realSetTimeout = setTimeout;
    let ahead = 0;
    const clock = {
      advance: (ms) => void (ahead += ms),
      /** From now on, a timer for what is left of a wait this long fires at once, and time moves on. */
      skipWaitsOf(waitMs) {
        globalThis.setTimeout = (callback, ms, ...args) => {
          if (!(ms > waitMs * 0.8 && ms <= waitMs)) return realSetTimeout(callback, ms, ...args);
          clock.advance(ms);
          return realSetTimeout(callback, 0, ...args);
        };
      },
    };
    Date.now = () => realNow() + ahead;
    try {
      await fn(clock);
    } finally {
      Date.now = realNow;
      globalThis.setTimeout = realSetTimeout;
    }
  });
}
