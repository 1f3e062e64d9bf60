import { setImmediate } from "node:timers/promises";

const WORK_MS = 20;

/**
 * Synchronous file calls are several times as quick as promises. A long run of them awaits the
 * returned function between calls, which lets the server answer other requests now and then.
 */
export function pacer(): () => Promise<void> {
  let pauseAt = performance.now() + WORK_MS;
  return async () => {
    if (performance.now() < pauseAt) return;
    await setImmediate();
    pauseAt = performance.now() + WORK_MS;
  };
}
