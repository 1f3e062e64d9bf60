import { Queue } from "../../lib/queue.ts";
import { isLive } from "../../rules/core/log.ts";
import type { Outline, Passage } from "../../rules/core/outline.ts";
import type { Catalog } from "../catalog.ts";
import { Filters, type Place } from "./filters.ts";
import { gistOf, readGist, writeGist } from "./gist.ts";
import { clearSegments, cutSegments, segmentOf, writeSegment } from "./segments.ts";

export type PassageSource = (id: string) => Passage[] | Promise<Passage[]>;

/** Keeps the index in step with the catalog, in the background. */
export class Indexer {
  #filters: Filters;
  #work = new Queue();
  #waiting = new Set<string>();
  #draining?: Promise<void>;
  #closed = false;
  #refreshes = 0;
  #source?: PassageSource;
  readonly loaded: Promise<void>;

  constructor(folder: string, private catalog: Catalog) {
    this.#filters = new Filters(folder);
    this.loaded = this.#work.run(async () => {
      await this.#filters.load();
      for (const id of this.#filters.ids()) if (!catalog.get(id)) await this.#filters.erase(id);
      await this.#filters.save();
    }).catch(() => {});
  }

  start(source: PassageSource): void {
    this.#source = source;
    this.catalog.onChange((id) => this.request(id));
    this.loaded.then(() => this.catalog.all().forEach(({ id }) => this.request(id)));
  }

  /** A meeting whose record cannot be read can still be found by what the catalog knows. */
  async passages({ id, subject }: Outline): Promise<Passage[]> {
    const passages = await Promise.try(() => this.#source?.(id)).catch(() => undefined);
    return passages ?? [{ field: "brief", text: subject }];
  }

  /** The passages that recall shows. */
  async gist(outline: Outline): Promise<Passage[]> {
    const stored = this.places(outline.id) && await readGist(this.catalog.folder(outline.id));
    return stored ?? gistOf(outline, await this.passages(outline));
  }

  /** Nothing for a live meeting, whose log is ahead of its summary in the catalog. */
  places(id: string): Place[] | undefined {
    const summary = this.catalog.get(id);
    return summary && !isLive(summary.status) ? this.#filters.current(id, summary.seq) : undefined;
  }

  /** Indexes a meeting soon, if it needs it. */
  request(id: string): void {
    if (!this.#source || this.#closed || !this.#isDue(id)) return;
    this.#waiting.add(id);
    this.#draining ??= this.#drain();
  }

  /** Drops what is kept of a meeting's text, and indexes it anew. */
  async refresh(id: string): Promise<void> {
    this.#refreshes++;
    await this.#work.run(async () => {
      await this.#filters.erase(id);
      await this.#filters.save();
      if (this.catalog.get(id)) await clearSegments(this.catalog.folder(id));
    });
    this.request(id);
  }

  /** Deletes a meeting, whose log must be closed. It is queued so that no segment is written after. */
  erase(id: string): Promise<void> {
    return this.#work.run(async () => {
      await this.catalog.remove(id);
      await this.#filters.erase(id);
      await this.#filters.save();
    });
  }

  async idle(): Promise<void> {
    await this.loaded;
    while (this.#draining) await this.#draining;
    await this.#work.idle();
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#waiting.clear();
    await this.idle();
    await this.catalog.idle();
  }

  #isDue(id: string): boolean {
    const summary = this.catalog.get(id);
    return !!summary && !isLive(summary.status) && !this.places(id);
  }

  /** What fails here, as on a full disk or a damaged record, is asked for again by the next search. */
  async #drain(): Promise<void> {
    while (this.#waiting.size) {
      for (const id of this.#waiting) {
        this.#waiting.delete(id);
        await this.#index(id).catch(() => {});
      }
      await this.#work.run(() => this.#filters.save()).catch(() => {});
    }
    this.#draining = undefined;
  }

  async #index(id: string): Promise<void> {
    const summary = this.catalog.get(id);
    if (!summary || !this.#source || !this.#isDue(id)) return;
    const refreshes = this.#refreshes;
    // Read outside the queue: the source may wait for a deletion, which waits for the queue.
    const passages = await this.#source(id);
    await this.#work.run(async () => {
      // What was read may include text that has since been removed.
      if (refreshes !== this.#refreshes) return this.request(id);
      if (!this.#isDue(id)) return;
      const folder = this.catalog.folder(id);
      const segments = await Array.fromAsync(cutSegments(passages));
      await this.#filters.erase(id);
      await clearSegments(folder);
      // An old card does not say which entries are earlier answers.
      if (summary.sessions) await writeGist(folder, gistOf(summary, passages));
      for (const [number, pieces] of segments.entries()) {
        const segment = segmentOf(pieces);
        await writeSegment(folder, number, segment);
        const owner = { id, seq: summary.seq, segment: number, of: segments.length };
        await this.#filters.add({ ...owner, length: segment.folded().length }, segment.folded());
      }
      await this.catalog.measure(id);
    });
  }
}
