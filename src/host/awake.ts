// Time that passes only while this process runs. The wall clock jumps, and the monotonic clock goes
// on through SIGSTOP and, on some systems, through sleep.

const TICK_MS = 500;
/** The clock is read at every tick, so a longer gap means that the process was not running. */
const LONGEST_GAP_MS = 1500;

let awakeMs = 0;
let lastReading: number | undefined;

/** Milliseconds awake since the first call. */
export function awakeNow(): number {
  const reading = performance.now();
  if (lastReading === undefined) Deno.unrefTimer(setInterval(awakeNow, TICK_MS));
  else awakeMs += Math.min(Math.max(0, reading - lastReading), LONGEST_GAP_MS);
  lastReading = reading;
  return awakeMs;
}

/**
 * Calls `ring` once `awakeNow()` reaches `dueAt()`, which may move later meanwhile. Returns the
 * function that cancels it.
 */
export function alarmAt(dueAt: () => number, ring: () => void): () => void {
  const arm = () => setTimeout(check, Math.max(0, dueAt() - awakeNow()));
  let timer = arm();
  function check(): void {
    if (awakeNow() >= dueAt()) ring();
    else timer = arm();
  }
  return () => clearTimeout(timer);
}

/** `AbortSignal.timeout`, in time awake. Dispose of it when the work is over. */
export function awakeTimeout(ms: number): Disposable & { signal: AbortSignal } {
  const controller = new AbortController();
  const dueAt = awakeNow() + ms;
  const ring = () => controller.abort(new DOMException("The time is up.", "TimeoutError"));
  return { signal: controller.signal, [Symbol.dispose]: alarmAt(() => dueAt, ring) };
}

/** Resolves after this much time awake, or as soon as the signal aborts. */
export async function sleepAwake(ms: number, signal: AbortSignal): Promise<void> {
  using timeout = awakeTimeout(ms);
  const over = AbortSignal.any([signal, timeout.signal]);
  if (!over.aborted) await new Promise((done) => over.addEventListener("abort", done));
}

/** Both clocks, read together. */
export interface Moment {
  wall: number;
  awake: number;
}

export const thisMoment = (): Moment => ({ wall: Date.now(), awake: awakeNow() });

/** How much further the wall clock moved than the time awake: by sleep, or by being set. */
export const jumpBetween = (from: Moment, to: Moment): number =>
  to.wall - from.wall - (to.awake - from.awake);
