// Ends a call that has gone silent or will not end. It counts only time awake.
import { alarmAt, awakeNow } from "../host/awake.ts";
import { raise } from "../rules/core/limits.ts";
import type { Advice } from "../rules/core/refusal.ts";

/** Keep-alives may come from a proxy whose model has hung, so they count for this many turn times. */
const KEEP_ALIVE_TURNS = 3;

export interface CallTimes {
  /** The turn time, or the implementer's time. */
  seconds: number;
  /** The implementer's time bounds the call's length, where the turn time bounds its silence. */
  implementing?: boolean;
  /** The session's, in minutes. */
  timeLimit: number;
}

export class CallTimer {
  #began = awakeNow();
  #lastWork = this.#began;
  #lastHeard = this.#began;
  #ownWork = 0;
  readonly cancel: () => void;

  constructor(private times: CallTimes, onLate: (why: Advice) => void) {
    this.cancel = alarmAt(() => this.#nearest().at, () => onLate(this.#nearest().why));
  }

  restart(): void {
    this.#began = this.#lastWork = this.#lastHeard = awakeNow();
  }

  /** Text, reasoning, a tool's use or a coding CLI's event. */
  sawWork(): void {
    this.#lastWork = this.#lastHeard = awakeNow();
  }

  sawKeepAlive(): void {
    this.#lastHeard = awakeNow();
  }

  /** A member is not silent while Moot runs its tool, or waits to ask it again. */
  async during<Result>(work: Promise<Result>): Promise<Result> {
    this.#ownWork++;
    try {
      return await work;
    } finally {
      this.#ownWork--;
      this.sawWork();
    }
  }

  #nearest(): { at: number; why: Advice } {
    const { seconds, implementing, timeLimit } = this.times;
    const after = (from: number, seconds: number, why: Advice) => (
      { at: from + seconds * 1000, why }
    );
    if (implementing) {
      const late = raise("implementLimit", `No complete reply came within ${seconds} s.`);
      return after(this.#began, seconds, late);
    }
    if (this.#ownWork) this.sawWork();
    const idle = seconds * KEEP_ALIVE_TURNS;
    const whole = Math.max(idle, timeLimit * 60);
    return [
      after(this.#lastHeard, seconds, raise("turnLimit", `Nothing came for ${seconds} s.`)),
      after(this.#lastWork, idle, raise("turnLimit", `Only keep-alives came for ${idle} s.`)),
      after(this.#began, whole, raise("timeLimit", `The call had not ended after ${whole} s.`)),
    ].reduce((nearest, other) => other.at < nearest.at ? other : nearest);
  }
}
