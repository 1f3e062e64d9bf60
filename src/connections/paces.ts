// How long each connection's calls take, and how lately it was in a debate.
import * as z from "zod";
import { Queue } from "../lib/queue.ts";
import type { Seat } from "../rules/core/seat.ts";
import type { Store, Table } from "../store/store.ts";

/** Enough to hold an opening or a draft, which take longer than a ballot. */
const CALLS_KEPT = 4;
/** A longer call has spanned the machine's sleep. */
const LONGEST_SECONDS = 3600;
/** Caching for a debate that does not come loses about a tenth of what it gains for one that does. */
const OPENINGS_WITHOUT_DEBATE = 10;

const Pace = z.object({
  connectionId: z.string(),
  model: z.string(),
  seconds: z.array(z.number()),
  /** Null if it has never spoken on a floor. */
  openingsSinceFloor: z.number().nullable(),
});
type Pace = z.infer<typeof Pace>;

export class Paces {
  #saved: Table<Pace>;
  #known = new Map<string, Pace>();
  #writes = new Queue();

  constructor(store: Store) {
    this.#saved = store.table("paces", Pace);
  }

  async load(): Promise<void> {
    for (const pace of await this.#saved.list()) this.#known.set(pace.connectionId, pace);
  }

  /** The longest of its latest calls, or else of its model's on other connections. Zero is not known. */
  secondsOf(seat: Seat): number {
    const own = this.#paceOf(seat).seconds;
    const alike = [...this.#known.values()].filter(({ model }) => model && model === seat.model);
    return Math.max(0, ...own.length ? own : alike.flatMap(({ seconds }) => seconds));
  }

  hasDebatedLately(seat: Seat): boolean {
    return (this.#paceOf(seat).openingsSinceFloor ?? Infinity) < OPENINGS_WITHOUT_DEBATE;
  }

  /** It holds at once, and is saved without holding the meeting up. */
  note(seat: Seat, step: string, seconds: number): void {
    if (seconds < 0 || seconds > LONGEST_SECONDS) return;
    const pace = this.#paceOf(seat);
    pace.seconds = [...pace.seconds, seconds].slice(-CALLS_KEPT);
    if (step === "floor") pace.openingsSinceFloor = 0;
    if (step === "opening" && pace.openingsSinceFloor !== null) pace.openingsSinceFloor++;
    this.#known.set(seat.connectionId, pace);
    this.#writes.run(() => this.#saved.put(seat.connectionId, pace)).catch(console.error);
  }

  /** Resolves once all that was noted is saved. */
  idle(): Promise<void> {
    return this.#writes.idle();
  }

  #paceOf({ connectionId, model }: Seat): Pace {
    const pace = this.#known.get(connectionId);
    return pace?.model === model
      ? pace
      : { connectionId, model, seconds: [], openingsSinceFloor: null };
  }
}
