// Opens proceedings' logs, runs up to 16 at once, and queues the rest.
import type { Catalog } from "../history/catalog.ts";
import { Queue } from "../lib/queue.ts";
import type { Halted } from "../rules/core/events.ts";
import { isLive } from "../rules/core/log.ts";
import { Refusal } from "../rules/core/refusal.ts";
import { outlineOf, type Proceeding, type ProceedingEvent } from "../rules/procedures.ts";
import { hideWithin } from "../security/secrets/record.ts";
import type { Log, Store } from "../store/store.ts";
import { EvalRun, type EvalServices } from "./eval/run.ts";
import { type Decide, Journal, type LogEntry } from "./journal.ts";
import { Run } from "./run.ts";
import { Subscribers, type Viewer } from "./subscribers.ts";

const RUNNING_AT_ONCE = 16;
const INTERRUPTED: Halted = {
  type: "halted",
  status: "interrupted",
  reason: "The server stopped while this was running. Resume it to go on from here.",
};

/** A queued or running proceeding. Its log stays open. */
interface Held {
  journal: Journal;
  paced: boolean;
  run?: Run | EvalRun;
  ended?: Promise<void>;
}

export class Scheduler {
  #subscribers = new Subscribers();
  #held = new Map<string, Held>();
  #turns = new Map<string, { queue: Queue; users: number }>();
  #listeners: ((state: Proceeding) => unknown)[] = [];
  #closing = false;

  constructor(
    private store: Store,
    private catalog: Pick<Catalog, "get" | "resolve" | "live" | "put">,
    private services: Omit<EvalServices, "publish" | "paced">,
  ) {}

  /** How many proceedings are queued or running. */
  get busy(): number {
    return this.#held.size;
  }

  /** Marks as interrupted whatever the last server left running. Opening its log records that. */
  async recover(): Promise<void> {
    for (const listed of this.catalog.live()) {
      await this.read(listed.id)
        .catch(() => this.catalog.put({ ...listed, status: "interrupted" }))
        .catch(console.error);
    }
  }

  /** `listener` is called with each proceeding that has just reached its verdict. */
  onComplete(listener: (state: Proceeding) => unknown): void {
    this.#listeners.push(listener);
  }

  convene(event: ProceedingEvent & { type: "convened" }, paced = false): Promise<Proceeding> {
    return this.#inTurn(event.id, async () => {
      const log = await this.store.openLog<ProceedingEvent>(event.id, { create: true });
      try {
        const journal = this.#journal(log, log.chain([hideWithin(event)], Date.now()));
        await log.append(journal.events);
        await this.catalog.put(outlineOf(journal.state));
        this.#hold(journal, paced);
        return journal.state;
      } catch (error) {
        log.close();
        throw error;
      }
    });
  }

  read(id: string): Promise<Proceeding> {
    return this.#use(id, ({ state }) => state);
  }

  /** The state, with the log that it was folded from. */
  record(id: string): Promise<{ state: Proceeding; events: LogEntry[] }> {
    return this.#use(id, ({ state, events }) => ({ state, events: [...events] }));
  }

  /** Sends the events after `seq`, then everything new. Returns the way to stop watching. */
  watch(id: string, seq: number, viewer: Viewer): Promise<() => void> {
    return this.#use(id, ({ events }) => this.#subscribers.join(id, viewer, events.slice(seq)));
  }

  /** Appends what `decide` returns. A proceeding that this makes due is queued. */
  amend(id: string, decide: Decide): Promise<Proceeding> {
    return this.#use(id, async (journal) => {
      const state = await journal.record(decide);
      if (state.status === "queued" && !this.#held.has(id)) this.#hold(journal, false);
      return state;
    });
  }

  /** Returns at once: the running step is left to finish. */
  pause(id: string): Promise<Proceeding> {
    const halt: Halted = { type: "halted", status: "paused", reason: "Paused by the owner." };
    return this.#halt(id, halt, (run) => run.pause(halt));
  }

  /** Returns once its calls, checks and their processes have ended. */
  stop(id: string, halt?: Halted): Promise<Proceeding> {
    halt ??= { type: "halted", status: "cancelled", reason: "Stopped by the owner." };
    return this.#halt(id, halt, async (run, { ended }) => {
      run.stop(halt);
      await ended;
    });
  }

  /** Runs `action` alone on a stopped proceeding. Its log is not opened, as it may be damaged. */
  exclusive<T>(id: string, action: () => Promise<T>): Promise<T> {
    return this.#inTurn(id, async () => {
      if (await this.#stillHeld(id)) throw new Refusal("conflict", "It is running. Stop it first.");
      const result = await action();
      if (!this.catalog.get(id)) this.#subscribers.dismiss(id);
      return result;
    });
  }

  async close(): Promise<void> {
    this.#closing = true;
    await Promise.allSettled([...this.#held.keys()].map((id) => this.stop(id, INTERRUPTED)));
  }

  #halt(
    id: string,
    halt: Halted,
    whileRunning: (run: Run | EvalRun, held: Held) => unknown,
  ): Promise<Proceeding> {
    return this.#use(id, async (journal) => {
      const held = this.#held.get(id);
      if (!held) {
        throw new Refusal("conflict", `It is not running: its status is ${journal.state.status}.`);
      }
      if (held.run) await whileRunning(held.run, held);
      else {
        this.#held.delete(id);
        await journal.record(() => [halt]).finally(() => journal.close());
      }
      return journal.state;
    });
  }

  #hold(journal: Journal, paced: boolean): void {
    this.#held.set(journal.state.id, { journal, paced });
    this.#startQueued();
  }

  #startQueued(): void {
    const all = [...this.#held.values()];
    const queued = all.filter(({ run }) => !run);
    const free = this.#closing ? 0 : RUNNING_AT_ONCE - (all.length - queued.length);
    for (const held of queued.slice(0, free)) {
      const { journal, paced } = held;
      const { id } = journal.state;
      const Loop = journal.state.procedure === "eval" ? EvalRun : Run;
      held.run = new Loop(journal, {
        ...this.services,
        paced,
        publish: (update) => this.#subscribers.publish(id, update),
      });
      held.ended = held.run.toEnd().catch(console.error).then(() => this.#release(journal));
    }
  }

  async #release(journal: Journal): Promise<void> {
    const { state } = journal;
    for (const listener of state.status === "complete" ? this.#listeners : []) {
      await Promise.try(listener, state).catch(console.error);
    }
    await journal.close();
    // Not even its halt could be written, so the log still says that it is running.
    if (isLive(state.status)) {
      this.#list({ ...state, status: "interrupted" });
      this.#subscribers.dismiss(state.id);
    }
    this.#subscribers.forget(state.id);
    this.#held.delete(state.id);
    this.#startQueued();
  }

  #journal(log: Log<ProceedingEvent>, events: LogEntry[]): Journal {
    return new Journal(log, events, (state, entries) => {
      if (!isLive(state.status) || this.catalog.get(state.id)?.status !== state.status) {
        this.#list(state);
      }
      for (const entry of entries) this.#subscribers.announce(state.id, entry);
    });
  }

  /** The catalog is derived: one that falls behind catches up when the log is next opened. */
  #list(state: Proceeding): void {
    this.catalog.put(outlineOf(state)).catch(console.error);
  }

  /** A run that has recorded its end may still be clearing up. */
  async #stillHeld(id: string): Promise<Held | undefined> {
    const held = this.#held.get(id);
    if (held && !isLive(held.journal.state.status)) await held.ended;
    return this.#held.get(id);
  }

  #use<T>(id: string, action: (journal: Journal) => T | Promise<T>): Promise<T> {
    return this.#inTurn(id, async () => {
      const held = await this.#stillHeld(id);
      if (held) return await action(held.journal);
      const journal = await this.#open(id);
      try {
        return await action(journal);
      } finally {
        if (!this.#held.has(id)) await journal.close();
      }
    });
  }

  async #open(id: string): Promise<Journal> {
    const listed = this.catalog.resolve(id);
    const log = await this.store.openLog<ProceedingEvent>(id);
    try {
      const journal = this.#journal(log, await log.read());
      if (isLive(journal.state.status)) await journal.record(() => [INTERRUPTED]);
      else if (journal.state.seq !== listed.seq) this.#list(journal.state);
      return journal;
    } catch (error) {
      log.close();
      throw error;
    }
  }

  /** Runs one action at a time for each proceeding. */
  async #inTurn<T>(id: string, action: () => Promise<T>): Promise<T> {
    const turn = this.#turns.get(id) ?? { queue: new Queue(), users: 0 };
    this.#turns.set(id, turn);
    turn.users++;
    try {
      return await turn.queue.run(action);
    } finally {
      if (--turn.users === 0) this.#turns.delete(id);
    }
  }
}
