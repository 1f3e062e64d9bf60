import {
  afterEvent,
  applyUpdate,
  type Live,
  type LiveUpdate,
  NOTHING_LIVE,
} from "../contract/live.ts";
import type { LogEntry } from "./journal.ts";

export interface Viewer {
  event(entry: LogEntry): void;
  /** Once, after the events that it had missed: what is being said just now. */
  caughtUp(live: Live): void;
  publish(update: LiveUpdate): void;
  /** No more will come: the meeting is deleted, or its log could not be written. */
  end(): void;
}

/** Who is watching each meeting, and the streamed text, not in the log, that a late viewer needs. */
export class Subscribers {
  #viewers = new Map<string, Set<Viewer>>();
  #live = new Map<string, Live>();

  /** Returns the function that unsubscribes. */
  join(id: string, viewer: Viewer, missed: LogEntry[]): () => void {
    for (const entry of missed) viewer.event(entry);
    viewer.caughtUp(this.#live.get(id) ?? NOTHING_LIVE);
    const viewers = this.#viewers.get(id) ?? new Set();
    this.#viewers.set(id, viewers.add(viewer));
    return () => {
      if (viewers.delete(viewer) && !viewers.size) this.#viewers.delete(id);
    };
  }

  announce(id: string, entry: LogEntry): void {
    const live = this.#live.get(id);
    if (live) this.#live.set(id, afterEvent(live, entry.event));
    for (const viewer of this.#viewers.get(id) ?? []) viewer.event(entry);
  }

  publish(id: string, update: LiveUpdate): void {
    this.#live.set(id, applyUpdate(this.#live.get(id) ?? NOTHING_LIVE, update));
    for (const viewer of this.#viewers.get(id) ?? []) viewer.publish(update);
  }

  forget(id: string): void {
    this.#live.delete(id);
  }

  dismiss(id: string): void {
    for (const viewer of this.#viewers.get(id) ?? []) viewer.end();
  }
}
