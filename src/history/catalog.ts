import { join } from "node:path";
import * as z from "zod";
import { type Filter, sameLabel } from "../contract/history.ts";
import type { Labels, Summary } from "../contract/history_responses.ts";
import { Queue } from "../lib/queue.ts";
import { isLive, STATUSES } from "../rules/core/log.ts";
import type { Outline } from "../rules/core/outline.ts";
import { advice, Refusal, remedy } from "../rules/core/refusal.ts";
import { makeFolder, namesIn, refuseIfFull, remove, replaceFile, sizeOf } from "../store/files.ts";
import { cannotOpen, type Store } from "../store/store.ts";

/** What the catalog stores of one meeting. */
interface Card {
  summary: Summary;
  /** The size of the meeting's folder when it was last measured. */
  bytes: number;
}

const Card = z.object({
  summary: z.looseObject({
    id: z.string(),
    title: z.string(),
    status: z.enum(STATUSES),
    tags: z.array(z.string()),
  }),
  bytes: z.number(),
});

const NO_LABELS: Labels = { name: null, pinned: false, tags: [], project: null, archived: false };
const CARD_FILE = "card.json";
const MEETING_ID = /^[0-9a-f]{12}$/;
/** Cards whose ids start alike share a file. */
const bucketOf = (id: string): string => id.slice(0, 2);

function readCards(path: string): Card[] {
  try {
    return z.array(Card).parse(JSON.parse(Deno.readTextFileSync(path))) as unknown as Card[];
  } catch {
    return [];
  }
}

const listOrder = (a: Summary, b: Summary): number =>
  Number(b.pinned) - Number(a.pinned) || b.updatedAt - a.updatedAt || (a.id < b.id ? -1 : 1);

/**
 * Every meeting's summary, held in memory. On disk the cards lie in up to 256 small files, which
 * are quick to load and are rewritten whole, so a deleted title really goes. Each meeting's folder
 * has a copy of its card, from which a lost file is made again.
 */
export class Catalog {
  /** The meetings' folders that had no readable card at start-up. */
  readonly unlisted: string[] = [];
  #cards = new Map<string, Card>();
  #sorted: Summary[] = [];
  #changed = true;
  #listeners = new Set<(id: string) => void>();
  #writes = new Queue();

  private constructor(private bucketsFolder: string, private meetings: string) {}

  static async load({ dataDir, meetingsFolder }: Store): Promise<Catalog> {
    const catalog = new Catalog(join(dataDir, "catalog"), meetingsFolder);
    await catalog.#load().catch((error) => cannotOpen(dataDir, error));
    return catalog;
  }

  async #load(): Promise<void> {
    await Promise.all([this.bucketsFolder, this.meetings].map(makeFolder));
    const folders = new Set(await namesIn(this.meetings));
    const stale = new Set<string>();
    for (const name of await namesIn(this.bucketsFolder)) {
      const path = join(this.bucketsFolder, name);
      const cards = name.endsWith(".json") ? readCards(path) : [];
      if (!cards.length) await remove(path);
      for (const card of cards) {
        if (folders.delete(card.summary.id)) this.#cards.set(card.summary.id, card);
        else stale.add(bucketOf(card.summary.id));
      }
    }
    for (const id of folders) {
      const [card] = readCards(join(this.folder(id), CARD_FILE));
      if (card?.summary.id !== id) {
        if (MEETING_ID.test(id)) this.unlisted.push(id);
        continue;
      }
      this.#cards.set(id, card);
      stale.add(bucketOf(id));
    }
    // On a full disk the repair waits for the next start.
    await Promise.allSettled([...stale].map((name) => this.#writeBucket(name, this.#bucket(name))));
  }

  folder(id: string): string {
    return join(this.meetings, id);
  }

  get(id: string): Summary | undefined {
    return this.#cards.get(id)?.summary;
  }

  /** The one meeting whose id starts with `idPrefix`. */
  resolve(idPrefix: string): Summary {
    const prefix = idPrefix.trim().toLowerCase();
    const exact = this.get(prefix);
    if (exact) return exact;
    const found = prefix ? this.all().filter(({ id }) => id.startsWith(prefix)) : [];
    if (found.length === 1) return found[0];
    if (!found.length) {
      const list = remedy("run", '"moot list"', "list");
      throw new Refusal("not-found", advice`No meeting has the id "${idPrefix}". See ${list}.`);
    }
    const examples = found.slice(0, 3).map(({ id }) => id).join(", ");
    throw new Refusal(
      "invalid",
      `"${idPrefix}" is ambiguous: ${found.length} meetings start so (${examples}). Type more of the id.`,
    );
  }

  /** Pinned ones first, then the most recently active. */
  all(): Summary[] {
    if (this.#changed) {
      this.#sorted = Array.from(this.#cards.values(), (card) => card.summary).sort(listOrder);
      this.#changed = false;
    }
    return this.#sorted;
  }

  filter({ archived = false, tags = [], project }: Filter): Summary[] {
    return this.all().filter((summary) =>
      summary.archived === archived &&
      (project === undefined || sameLabel(summary.project ?? "", project)) &&
      tags.every((tag) => summary.tags.some((own) => sameLabel(own, tag)))
    );
  }

  /** Those last seen queued or running. */
  live(): Summary[] {
    return this.all().filter((summary) => isLive(summary.status));
  }

  sizes(): number[] {
    return Array.from(this.#cards.values(), (card) => card.bytes);
  }

  /** Calls back with a meeting's id after each change to it, until the result is called. */
  onChange(listener: (id: string) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Adds or updates a meeting, keeping its labels. */
  put(outline: Outline): Promise<Summary> {
    return this.#writes.run(async () => {
      await makeFolder(this.folder(outline.id)).catch(refuseIfFull);
      return await this.#save({ ...NO_LABELS, ...this.get(outline.id), ...outline });
    });
  }

  label(id: string, labels: Partial<Labels>): Promise<Summary> {
    return this.#writes.run(() => this.#save({ ...this.resolve(id), ...labels }));
  }

  async measure(id: string): Promise<void> {
    const bytes = await sizeOf(this.folder(id));
    await this.#writes.run(async () => {
      const card = this.#cards.get(id);
      if (card && card.bytes !== bytes) await this.#putInBucket({ ...card, bytes });
    });
  }

  /** Removes the meeting's folder, then its card. A crash in between is finished at start-up. */
  remove(id: string): Promise<void> {
    return this.#writes.run(async () => {
      await remove(this.folder(id));
      this.#cards.delete(id);
      this.#announce(id);
      await this.#writeBucket(bucketOf(id), this.#bucket(bucketOf(id)));
    });
  }

  idle(): Promise<void> {
    return this.#writes.idle();
  }

  async #save(fields: Outline & Labels): Promise<Summary> {
    const bytes = this.#cards.get(fields.id)?.bytes ?? 0;
    const card = { summary: { ...fields, title: fields.name ?? fields.subject }, bytes };
    await replaceFile(join(this.folder(fields.id), CARD_FILE), JSON.stringify([card]));
    await this.#putInBucket(card);
    this.#announce(fields.id);
    return card.summary;
  }

  async #putInBucket(card: Card): Promise<void> {
    const { id } = card.summary;
    const others = this.#bucket(bucketOf(id)).filter(({ summary }) => summary.id !== id);
    await this.#writeBucket(bucketOf(id), [...others, card]);
    this.#cards.set(id, card);
  }

  #bucket(name: string): Card[] {
    const cards: Card[] = [];
    this.#cards.forEach((card, id) => id.startsWith(name) && cards.push(card));
    return cards;
  }

  #writeBucket(name: string, cards: Card[]): Promise<void> {
    return replaceFile(join(this.bucketsFolder, `${name}.json`), JSON.stringify(cards));
  }

  #announce(id: string): void {
    this.#changed = true;
    for (const listener of this.#listeners) listener(id);
  }
}
