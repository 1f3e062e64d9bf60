import { jumpBetween, type Moment, thisMoment } from "../host/awake.ts";
import { Queue } from "../lib/queue.ts";
import type { Logged } from "../rules/core/log.ts";
import { evolve, type Proceeding, type ProceedingEvent, replay } from "../rules/procedures.ts";
import { hideWithin } from "../security/secrets/record.ts";
import type { Log } from "../store/store.ts";

/** A busy machine can stall a process for less than this. */
const LEAST_JUMP_MS = 3000;

export type LogEntry = Logged<ProceedingEvent>;

/** Says what to append, given the state as it is at that moment. It may refuse by throwing. */
export type Decide<State = Proceeding> = (
  state: State,
) => ProceedingEvent[] | Promise<ProceedingEvent[]>;

/** An open log with its state. An event is on the disk before `onAppended` is told of it. */
export class Journal {
  state: Proceeding;
  #appends = new Queue();
  #lastAppend: Moment | undefined;

  constructor(
    private log: Log<ProceedingEvent>,
    readonly events: LogEntry[],
    private onAppended: (state: Proceeding, entries: LogEntry[]) => void,
  ) {
    this.state = replay(events);
  }

  record(decide: Decide): Promise<Proceeding> {
    return this.#appends.run(async () => {
      const events = hideWithin(await decide(this.state));
      if (!events.length) return this.state;
      const now = thisMoment();
      const entries = this.log.chain([...this.#clockJump(now), ...events], now.wall);
      // Folded first: an event that the rules throw on would leave the log unreadable for good.
      const state = evolve(this.state, ...entries);
      await this.log.append(entries);
      this.#lastAppend = now;
      this.state = state;
      this.events.push(...entries);
      this.onAppended(this.state, entries);
      return this.state;
    });
  }

  close(): Promise<void> {
    return this.#appends.run(() => this.log.close());
  }

  /** The rules take running time from the events' stamps, so they are told when those mislead. */
  #clockJump(now: Moment): ProceedingEvent[] {
    const last = this.#lastAppend;
    if (!last || this.state.status !== "running") return [];
    if (Math.abs(jumpBetween(last, now)) < LEAST_JUMP_MS) return [];
    return [{ type: "clock-jumped", awakeMs: Math.round(now.awake - last.awake) }];
  }
}
