import { join } from "node:path";
import { makeFolder, namesIn } from "../../store/files.ts";
import { type SegmentOwner, Shard } from "./shard.ts";

/** Where one segment's filter is. */
export interface Place extends SegmentOwner {
  shard: Shard;
  slot: number;
}

/** All the shards, and where each meeting's filters are in them. One change at a time. */
export class Filters {
  #shards: Shard[] = [];
  #places = new Map<string, Place[]>();

  constructor(private folder: string) {}

  async load(): Promise<void> {
    const names = await namesIn(this.folder).catch(() => []);
    const count = Math.max(0, ...names.map((name) => parseInt(name) + 1 || 0));
    for (let number = 0; number < count; number++) {
      const shard = await Shard.load(join(this.folder, String(number)));
      this.#shards.push(shard);
      shard.owners.forEach((owner, slot) => owner && this.#note({ ...owner, shard, slot }));
    }
  }

  ids(): string[] {
    return [...this.#places.keys()];
  }

  /** A meeting's filters, in order, if they are all there and as new as its log. */
  current(id: string, seq: number): Place[] | undefined {
    const places = this.#places.get(id);
    const whole = places?.every((place) => place.seq === seq && place.of === places.length);
    return whole ? places : undefined;
  }

  async add(owner: SegmentOwner, folded: string): Promise<void> {
    let shard = this.#shards.find((shard) => shard.owners.includes(null));
    if (!shard) this.#shards.push(shard = new Shard(join(this.folder, `${this.#shards.length}`)));
    const slot = shard.owners.indexOf(null);
    await this.#change(shard, () => shard.fill(slot, owner, folded));
    this.#note({ ...owner, shard, slot });
  }

  async erase(id: string): Promise<void> {
    const places = this.#places.get(id) ?? [];
    this.#places.delete(id);
    for (const [shard, own] of Map.groupBy(places, (place) => place.shard)) {
      // A shard that cannot be changed is discarded, which erases the filter just as well.
      await this.#change(shard, () => shard.clear(own.map(({ slot }) => slot))).catch(() => {});
    }
  }

  async save(except?: Shard): Promise<void> {
    for (const shard of this.#shards.filter((shard) => shard.unsaved && shard !== except)) {
      await makeFolder(this.folder).then(() => shard.save()).catch(() => this.discard(shard));
    }
  }

  /** Forgets a damaged shard, so that its meetings count as not yet indexed. */
  discard(shard: Shard): Promise<void> {
    for (const { id } of shard.owners.filter((owner) => owner !== null)) {
      const rest = this.#places.get(id)?.filter((place) => place.shard !== shard);
      if (rest?.length) this.#places.set(id, rest);
      else this.#places.delete(id);
    }
    return shard.discard();
  }

  /** Only one shard is in memory at a time. */
  async #change(shard: Shard, change: () => Promise<void>): Promise<void> {
    await this.save(shard);
    try {
      await change();
    } catch (error) {
      await this.discard(shard);
      throw error;
    }
  }

  #note(place: Place): void {
    const places = this.#places.get(place.id) ?? [];
    places.push(place);
    this.#places.set(place.id, places.sort((a, b) => a.segment - b.segment));
  }
}
