// Lets each jury, meeting and review of an eval run as if it had a log of its own.
import type { Halted } from "../../rules/core/events.ts";
import type { AskedEvent } from "../../rules/eval/events.ts";
import { hearingOf } from "../../rules/eval/hearings.ts";
import { type Evaluation, hearingKey, type HearingName, isGraded } from "../../rules/eval/state.ts";
import type { Proceeding, ProceedingEvent } from "../../rules/procedures.ts";
import { Queue } from "../../lib/queue.ts";
import type { Decide, Journal } from "../journal.ts";

/** Events that come while a write is under way share the next one. */
export class SharedWrites {
  #waiting: ProceedingEvent[] = [];
  #next: Promise<unknown> | undefined;

  constructor(private journal: Journal) {}

  get state(): Evaluation {
    const { state } = this.journal;
    if (state.procedure !== "eval") throw new Error(`A ${state.procedure} has no hearings.`);
    return state;
  }

  /** They are on the disk when this resolves. */
  async append(events: ProceedingEvent[]): Promise<void> {
    this.#waiting.push(...events);
    await (this.#next ??= this.journal.record(() => {
      this.#next = undefined;
      return this.#waiting.splice(0);
    }));
  }
}

/** Only the eval as a whole starts and halts on the record, so a hearing's halt is kept here. */
export class HearingLog {
  halt: Halted | undefined;
  #records = new Queue();
  #last: Proceeding;

  constructor(private writes: SharedWrites, private name: HearingName) {
    this.#last = hearingOf(writes.state, name);
  }

  get state(): Proceeding {
    const { state } = this.writes;
    this.#last = state.open[hearingKey(this.name)]?.hearing ?? this.#last;
    const status = isGraded(state, this.name) ? "complete" : this.halt?.status;
    return status ? { ...this.#last, status } : this.#last;
  }

  record(decide: Decide): Promise<Proceeding> {
    return this.#records.run(async () => {
      const events = await decide(this.state);
      this.halt ??= events.find((event) => event.type === "halted");
      const asked = events.filter(({ type }) => type !== "started" && type !== "halted")
        .map((event) =>
          event.type === "checked-out"
            ? event
            : { type: "asked", ...this.name, event } as AskedEvent
        );
      if (asked.length) await this.writes.append(asked);
      return this.state;
    });
  }
}
