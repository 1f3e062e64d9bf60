import { giveWay } from "../lib/queue.ts";

const WORK_MS = 4;

/**
 * For a long run of work that never has to wait, such as synchronous file calls or a full pipe.
 * Awaiting the returned function between steps lets the server answer other requests now and then.
 */
export function pacer(): () => Promise<void> {
  let pauseAt = performance.now() + WORK_MS;
  return async () => {
    if (performance.now() < pauseAt) return;
    await giveWay();
    pauseAt = performance.now() + WORK_MS;
  };
}
