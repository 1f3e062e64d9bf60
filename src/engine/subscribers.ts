import { afterEvent, hear, type Live, type Signal, SILENCE } from "../contract/live.ts";
import type { Entry } from "./journal.ts";

export interface Viewer {
  event(entry: Entry): void;
  /** Once, after the events that it had missed: what is being said just now. */
  caughtUp(live: Live): void;
  signal(signal: Signal): void;
  /** No more will come: the meeting is deleted, or its log could not be written. */
  end(): void;
}

/** Who is watching each meeting, and the words in the air that a latecomer has missed. */
export class Audience {
  #viewers = new Map<string, Set<Viewer>>();
  #live = new Map<string, Live>();

  /** Returns the way to leave. */
  join(id: string, viewer: Viewer, missed: Entry[]): () => void {
    for (const entry of missed) viewer.event(entry);
    viewer.caughtUp(this.#live.get(id) ?? SILENCE);
    const viewers = this.#viewers.get(id) ?? new Set();
    this.#viewers.set(id, viewers.add(viewer));
    return () => {
      if (viewers.delete(viewer) && !viewers.size) this.#viewers.delete(id);
    };
  }

  announce(id: string, entry: Entry): void {
    const live = this.#live.get(id);
    if (live) this.#live.set(id, afterEvent(live, entry.event));
    for (const viewer of this.#viewers.get(id) ?? []) viewer.event(entry);
  }

  signal(id: string, signal: Signal): void {
    this.#live.set(id, hear(this.#live.get(id) ?? SILENCE, signal));
    for (const viewer of this.#viewers.get(id) ?? []) viewer.signal(signal);
  }

  silence(id: string): void {
    this.#live.delete(id);
  }

  dismiss(id: string): void {
    for (const viewer of this.#viewers.get(id) ?? []) viewer.end();
  }
}
