import { join } from "node:path";
import type { Summary } from "../../contract/history_responses.ts";
import { giveWay, Queue } from "../../lib/queue.ts";
import { isLive, type Logged } from "../../rules/core/log.ts";
import type { Proceeding, ProceedingEvent } from "../../rules/procedures.ts";
import type { Catalog } from "../catalog.ts";
import { type Figures, FIGURES_VERSION, figuresOf } from "./figures.ts";

/** What the statistics need of the scheduler. */
export interface Logs {
  record(id: string): Promise<{ state: Proceeding; events: Logged<ProceedingEvent>[] }>;
  exclusive<T>(id: string, action: () => Promise<T>): Promise<T>;
}

const FILES_AT_A_TIME = 100;

/**
 * Each meeting's figures, made from its log when it stops and kept in its own folder, so that
 * deletion takes them too. Nothing is read at start-up.
 */
export class FigureFiles {
  /** `figures` is null for a log that cannot be read. */
  #known = new Map<string, { seq: number; figures: Figures | null }>();
  #background = new Queue();
  #closed = false;

  constructor(
    private catalog: Catalog,
    private logs: Logs,
    private repositoryOf: (folder: string) => Promise<string>,
  ) {
    catalog.onChange((id) => {
      const summary = catalog.get(id);
      if (!summary) this.#known.delete(id);
      else if (!summary.simulated && !isLive(summary.status)) this.load([summary]);
    });
  }

  /** Undefined until it is loaded. A live meeting's are as of that loading. */
  get({ id, seq }: Summary): Figures | null | undefined {
    const known = this.#known.get(id);
    return known && known.seq >= seq ? known.figures : undefined;
  }

  /** Loads those that need it, after what was asked for before. */
  load(summaries: Summary[]): Promise<void> {
    return this.#background.run(() => this.loadNow(summaries));
  }

  async loadNow(summaries: Summary[]): Promise<void> {
    const due = (summary: Summary) => isLive(summary.status) || this.get(summary) === undefined;
    for (const [at, summary] of summaries.filter(due).entries()) {
      if (at % FILES_AT_A_TIME === FILES_AT_A_TIME - 1) await giveWay();
      if (this.#closed) return;
      if (!due(summary)) continue;
      const { id, seq } = summary;
      const figures = this.#stored(summary) ?? await this.#fromLog(id).catch(() => null);
      if (this.catalog.get(id)) this.#known.set(id, { seq: figures?.seq ?? seq, figures });
    }
  }

  close(): Promise<void> {
    this.#closed = true;
    return this.#background.idle();
  }

  #path(id: string): string {
    return join(this.catalog.folder(id), "figures.json");
  }

  #stored({ id, seq, status }: Summary): Figures | undefined {
    if (isLive(status)) return;
    try {
      const figures: Figures = JSON.parse(Deno.readTextFileSync(this.#path(id)));
      return figures.version === FIGURES_VERSION && figures.seq === seq ? figures : undefined;
    } catch {
      return; // Missing or damaged: the log has it all.
    }
  }

  async #fromLog(id: string): Promise<Figures> {
    const { state, events } = await this.logs.record(id);
    const figures = figuresOf(state, events);
    const { repository: folder } = figures;
    if (folder) figures.repository = await this.repositoryOf(folder).catch(() => folder);
    const save = () => Deno.writeTextFile(this.#path(id), JSON.stringify(figures), { mode: 0o600 });
    // Under its lock, so as not to write into a deletion. If it is running or the disk is full,
    // the log is read again another time.
    await this.logs.exclusive(id, save).catch(() => {});
    return figures;
  }
}
