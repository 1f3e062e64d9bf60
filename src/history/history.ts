import type { Query } from "../contract/history.ts";
import type {
  Deletion,
  HistoryPage,
  Listed,
  Overview,
  Retention,
  Summary,
} from "../contract/history_responses.ts";
import { Keep, type LabelChange } from "../contract/history_requests.ts";
import { byteSize } from "../lib/format.ts";
import { Queue } from "../lib/queue.ts";
import { printableValue } from "../lib/text.ts";
import { isLive } from "../rules/core/log.ts";
import { Refusal } from "../rules/core/refusal.ts";
import { outlineOf, type Proceeding } from "../rules/procedures.ts";
import { hideWithin } from "../security/secrets/record.ts";
import { sizeOf } from "../store/files.ts";
import { diskOf, LEAST_RESERVE, roomOn } from "../store/space.ts";
import type { Store, Table } from "../store/store.ts";
import type { Catalog } from "./catalog.ts";
import { itemise, removeWork } from "./deletion.ts";
import { facetsOf, toLabels } from "./labels.ts";
import { Decisions } from "./recall/decisions.ts";
import { type Arrival, askBefore, counts, mayGo, overflow } from "./retention.ts";
import type { Search } from "./search/search.ts";
import { withPlacedHits } from "./sessions.ts";

/** What the history needs of the scheduler. */
export interface Records {
  read(id: string): Promise<Proceeding>;
  exclusive<T>(id: string, action: () => Promise<T>): Promise<T>;
}

const PAGE_SIZE = 50;
const REAL: Arrival = { simulated: false };

/** Lists, labels and deletes past meetings, and applies retention. One change at a time. */
export class History {
  readonly recall: Decisions;
  #changes = new Queue();
  #settings: Table<Keep>;
  #deleteListeners: ((id: string) => unknown)[] = [];

  constructor(
    private store: Store,
    private catalog: Catalog,
    private search: Search,
    private records: Records,
  ) {
    this.#settings = store.table("retention", Keep);
    this.recall = new Decisions(catalog, search, (meetings) => this.#presentable(meetings));
  }

  async list(query: Query, signal?: AbortSignal): Promise<HistoryPage> {
    await this.catalog.idle();
    const { search = "", offset = 0, limit = PAGE_SIZE, ...filter } = query;
    const among = search.trim() && filter.archived === undefined
      ? [false, true].flatMap((archived) => this.catalog.filter({ ...filter, archived }))
      : this.catalog.filter(filter);
    const page = await this.search.find(among, search, { offset, limit, signal });
    return { ...page, meetings: await this.#presentable(page.meetings) };
  }

  async overview(archived: boolean): Promise<Overview> {
    const meetings = this.catalog.filter({ archived });
    return { total: meetings.length, ...facetsOf(meetings), next: await this.#overflow([REAL]) };
  }

  /** Unpinning or unarchiving may push others past the limit, which needs `confirmed`. */
  label(idPrefix: string, change: LabelChange, confirmed = false): Promise<Summary> {
    return this.#change(async () => {
      const { catalog } = this;
      const before = catalog.resolve(idPrefix);
      const others = catalog.all().filter(({ id }) => id !== before.id);
      const labels = toLabels(hideWithin(change), before, others);
      const returns = !counts(before) && counts({ ...before, ...labels });
      const going = returns ? await this.#overflow([before]) : [];
      if (going.length && !confirmed) {
        throw askBefore(before.archived ? "Unarchiving" : "Unpinning", going);
      }
      const save = () => catalog.label(before.id, labels);
      const after = await (change.archived ? this.records.exclusive(before.id, save) : save());
      await this.#prune(going);
      return after;
    });
  }

  /** Runs before each deletion, which a listener's failure stops. It may hear of one twice. */
  onDelete(listener: (id: string) => unknown): void {
    this.#deleteListeners.push(listener);
  }

  async deletion(idPrefix: string): Promise<Deletion> {
    await this.catalog.idle();
    const { id, title } = this.#deletable(idPrefix);
    return { id, title, ...await itemise(this.store, id, await this.#readable(id)) };
  }

  delete(idPrefix: string): Promise<Summary> {
    return this.#change(async () => {
      const summary = this.#deletable(idPrefix);
      await this.#erase(summary.id, () => true);
      return summary;
    });
  }

  async retention(): Promise<Retention> {
    const { catalog, store } = this;
    const used = catalog.sizes().reduce(
      (sum, size) => sum + size,
      await sizeOf(`${store.dataDir}/search`),
    );
    return {
      keep: await this.#keep(),
      space: { used, ...await this.#room() },
      pinned: catalog.filter({}).filter((summary) => summary.pinned).length,
      archived: catalog.filter({ archived: true }).length,
      next: await this.#overflow([REAL]),
    };
  }

  setKeep(keep: Keep, confirmed = false): Promise<void> {
    return this.#change(async () => {
      const going = await this.#overflow([], keep);
      if (going.length && !confirmed) throw askBefore(`Keeping ${keep}`, going);
      await this.#settings.put("keep", keep);
      await this.#prune(going);
    });
  }

  /** Before a new meeting: removes what the owner's limit says, or refuses for want of space. */
  makeRoom(coming = REAL): Promise<void> {
    return this.#change(async () => {
      const going = await this.#overflow([coming]);
      const { free } = await diskOf(this.store.dataDir);
      if (!going.length && free < LEAST_RESERVE) {
        throw new Refusal(
          "no-room",
          `There is no room for a new meeting: the disk has ${
            byteSize(free)
          } free, and Moot leaves ` +
            `the last ${byteSize(LEAST_RESERVE)} alone. Free some space or delete meetings.`,
        );
      }
      await this.#prune(going);
    });
  }

  /** Waits for the catalog's writes: a client can hear of a new status before the catalog has it. */
  #change<T>(action: () => Promise<T>): Promise<T> {
    return this.#changes.run(() => this.catalog.idle().then(action));
  }

  async #presentable(meetings: Listed[]): Promise<Listed[]> {
    const whole: Listed[] = [];
    for (const meeting of meetings) {
      const isCurrent = meeting.sessions && meeting.cost !== undefined && !isLive(meeting.status);
      whole.push(isCurrent ? meeting : { ...meeting, ...await this.#renewCard(meeting.id) });
    }
    return printableValue(whole.map(withPlacedHits));
  }

  /** A card from before cards had sessions and a cost is made again. A live one's cost lags. */
  async #renewCard(id: string): Promise<Partial<Summary>> {
    const { catalog } = this;
    const state = await this.#readable(id);
    if (!state) return {};
    const outline = outlineOf(state);
    const { sessions, cost } = outline;
    if (isLive(state.status)) return { sessions, cost };
    // If it cannot be saved, as when the meeting is running or the disk is full, it is still shown.
    await this.records.exclusive(id, async () => {
      await catalog.idle();
      if (catalog.get(id)?.seq === outline.seq) await catalog.put(outline);
    }).catch(() => {});
    return { sessions, cost };
  }

  async #keep(): Promise<Keep> {
    return await this.#settings.get("keep") ?? "all";
  }

  async #room(): Promise<ReturnType<typeof roomOn>> {
    const { catalog, store } = this;
    return roomOn(
      await diskOf(store.dataDir),
      catalog.sizes(),
      catalog.all().filter(counts).length,
    );
  }

  async #overflow(coming: Arrival[], proposed?: Keep): Promise<Summary[]> {
    const keep = proposed ?? await this.#keep();
    if (keep === "all") return [];
    const limit = keep === "max" ? (await this.#room()).room : keep;
    return overflow(this.catalog.all(), limit, coming);
  }

  /** A meeting whose deletion is refused, as when it was just resumed, waits for the next pruning. */
  async #prune(going: Summary[]): Promise<void> {
    for (const { id } of going) {
      await this.#erase(id, mayGo).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
      });
    }
  }

  #deletable(idPrefix: string): Summary {
    const summary = this.catalog.resolve(idPrefix);
    if (isLive(summary.status)) {
      throw new Refusal(
        "conflict",
        `This meeting is ${summary.status}. Stop it before deleting it.`,
      );
    }
    if (summary.pinned) {
      throw new Refusal("conflict", "This meeting is pinned. Unpin it before deleting it.");
    }
    return summary;
  }

  #readable(id: string): Promise<Proceeding | null> {
    return this.records.read(id).catch(() => null);
  }

  /** Asks `stillDue` under the meeting's lock, as it may have been resumed or pinned meanwhile. */
  async #erase(id: string, stillDue: (summary: Summary) => boolean): Promise<void> {
    const state = await this.#readable(id);
    await this.records.exclusive(id, async () => {
      await this.catalog.idle();
      if (!stillDue(this.catalog.resolve(id))) return;
      await removeWork(this.store.dataDir, id, state);
      for (const listener of this.#deleteListeners) await listener(id);
      await this.search.indexer.erase(id);
    });
  }
}
