// Moves time on for an `inProcessMoot`, so that a test neither waits nor depends on the machine's speed.
import { awakeNow } from "../../src/host/awake.ts";

/** `fn` is given the clock. A server in MOOT_TEST_BIN keeps its own time, so there it is skipped. */
export function clockTest(name, fn) {
  Deno.test(name, { ignore: !!Deno.env.get("MOOT_TEST_BIN") }, async () => {
    const realNow = Date.now;
    const realMonotonic = performance.now.bind(performance);
    const realSetTimeout = setTimeout;
    let wallAhead = 0;
    let monotonicAhead = 0;
    const clock = {
      /** The wall clock is set, forward or back. */
      jump: (ms) => void (wallAhead += ms),
      /** Time passes with the process suspended. */
      sleep(ms) {
        wallAhead += ms;
        monotonicAhead += ms;
      },
      /** Time passes with the process running. */
      advance(ms) {
        for (let left = ms; left > 0; left -= 500) {
          clock.sleep(Math.min(left, 500));
          awakeNow();
        }
      },
      /** From now on, a timer that `skips` picks by its length fires at once, and time moves on. */
      skipWaits(skips) {
        globalThis.setTimeout = (callback, ms, ...args) => {
          if (!skips(ms)) return realSetTimeout(callback, ms, ...args);
          clock.advance(ms);
          return realSetTimeout(callback, 0, ...args);
        };
      },
      /** The same, for what is left of a wait this long. */
      skipWaitsOf: (waitMs) => clock.skipWaits((ms) => ms > waitMs * 0.8 && ms <= waitMs),
    };
    Date.now = () => Math.round(realNow() + wallAhead);
    performance.now = () => realMonotonic() + monotonicAhead;
    try {
      await fn(clock);
    } finally {
      Date.now = realNow;
      delete performance.now;
      globalThis.setTimeout = realSetTimeout;
    }
  });
}
