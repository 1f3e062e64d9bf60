const WORK_MS = 20;
const PAUSE_MS = 3;

/**
 * For a long run of work that never has to wait, such as synchronous file calls or a full pipe.
 * Awaiting the returned function between steps lets the server answer other requests now and then.
 */
export function pacer(workMs: number = WORK_MS): () => Promise<void> {
  let pauseAt = performance.now() + workMs;
  return async () => {
    if (performance.now() < pauseAt) return;
    // A timer, as one request takes several turns of the event loop.
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    pauseAt = performance.now() + workMs;
  };
}
