// A Bloom filter for each of 128 segments, of the runs of characters in it. A row of the file holds
// the same bit of every filter, so a few small reads rule out nearly all segments that lack a term.
import * as z from "zod";
import { remove, replaceFile } from "../../store/files.ts";

const SLOTS = 128;
const ROW_BYTES = SLOTS / 8;
const ROW_BITS = 19;
const FILE_BYTES = ROW_BYTES << ROW_BITS;
/** Bits set for a run of each length. A short term has few runs, so each gets more bits. */
const BITS_BY_LENGTH = [0, 5, 5, 5, 4, 3, 0, 0, 1];
/** Runs that start at a space go further, to tell apart phrases made of common words. */
const BITS_FROM_SPACE = [...BITS_BY_LENGTH, 0, 2, 0, 0, 2, 0, 3, 0, 0, 2];
/** Raise it with any change to what is stored, and older shards are built again. */
const LAYOUT = 2;
const MOST_READS = 40;

function forEachRow(folded: string, visit: (row: number, length: number) => void): void {
  for (let start = 0; start < folded.length; start++) {
    const bitsBy = folded[start] === " " ? BITS_FROM_SPACE : BITS_BY_LENGTH;
    const longest = Math.min(bitsBy.length - 1, folded.length - start);
    let hash = 0x811c9dc5;
    for (let length = 1; length <= longest; length++) {
      hash = Math.imul(hash ^ folded.charCodeAt(start + length - 1), 0x9e3779b1);
      hash ^= hash >>> 15;
      for (let bit = 0; bit < bitsBy[length]; bit++) {
        visit(Math.imul(hash, 0x85ebca6b + bit * 0x3c6ef372) >>> (32 - ROW_BITS), length);
      }
    }
  }
}

/** Rows that are set for any segment with this term: those of its longest, so rarest, runs. */
export function filterRows(term: string): number[] {
  const rows: { row: number; length: number }[] = [];
  forEachRow(term, (row, length) => rows.push({ row, length }));
  return rows.sort((a, b) => b.length - a.length).slice(0, MOST_READS).map(({ row }) => row);
}

/** Whose segment is in a slot: number `segment` of `of`, made when the log had `seq` events. */
const SegmentOwner = z.object({
  id: z.string(),
  seq: z.number(),
  segment: z.number(),
  of: z.number(),
  length: z.number(),
});
export type SegmentOwner = z.infer<typeof SegmentOwner>;
const Contents = z.object({
  layout: z.literal(LAYOUT),
  written: z.number(),
  owners: z.array(SegmentOwner.nullable()).length(SLOTS),
});

export class Shard {
  owners: (SegmentOwner | null)[] = Array(SLOTS).fill(null);
  /** The filters' modification time as we left it. Any other means that they cannot be trusted. */
  #written = 0;
  /** The whole file, while it has changes to save. */
  #bits?: Uint8Array;

  constructor(private path: string) {}

  /** A lost, damaged or older shard comes back empty. Its files go, as no deletion would reach them. */
  static async load(path: string): Promise<Shard> {
    const shard = new Shard(path);
    try {
      const contents = Contents.parse(JSON.parse(await Deno.readTextFile(`${path}.json`)));
      shard.owners = contents.owners;
      shard.#written = contents.written;
      shard.#check(await Deno.stat(`${path}.bits`));
    } catch {
      await shard.discard().catch(() => {});
    }
    return shard;
  }

  get unsaved(): boolean {
    return this.#bits !== undefined;
  }

  /** Tells which slots may hold a term. Throws if the file is lost or damaged. */
  probe(rows: number[]): (slot: number) => boolean {
    const bits = this.#bits;
    if (bits) {
      return (slot) => rows.every((row) => bits[row * ROW_BYTES + (slot >> 3)] & 1 << (slot & 7));
    }
    using file = Deno.openSync(`${this.path}.bits`);
    this.#check(file.statSync());
    const possible = new Uint8Array(ROW_BYTES).fill(255);
    const buffer = new Uint8Array(ROW_BYTES);
    for (const row of rows) {
      file.seekSync(row * ROW_BYTES, Deno.SeekMode.Start);
      file.readSync(buffer);
      let any = 0;
      for (let byte = 0; byte < ROW_BYTES; byte++) any |= possible[byte] &= buffer[byte];
      if (!any) break;
    }
    return (slot) => (possible[slot >> 3] & 1 << (slot & 7)) !== 0;
  }

  async fill(slot: number, owner: SegmentOwner, folded: string): Promise<void> {
    const bits = await this.#edit();
    const byte = slot >> 3;
    const bit = 1 << (slot & 7);
    // Scattered writes are much quicker in a column that fits the processor's cache.
    const column = new Uint8Array(1 << ROW_BITS);
    forEachRow(folded, (row) => column[row] = bit);
    for (let row = 0; row < column.length; row++) bits[row * ROW_BYTES + byte] |= column[row];
    this.owners[slot] = owner;
  }

  async clear(slots: number[]): Promise<void> {
    const bits = await this.#edit();
    for (const [byte, alike] of Map.groupBy(slots, (slot) => slot >> 3)) {
      const mask = alike.reduce((mask, slot) => mask & ~(1 << (slot & 7)), 255);
      for (let at = byte; at < FILE_BYTES; at += ROW_BYTES) bits[at] &= mask;
    }
    for (const slot of slots) this.owners[slot] = null;
  }

  async save(): Promise<void> {
    if (!this.#bits) return;
    const { writeFile } = process.getBuiltinModule("node:fs/promises");
    await writeFile(`${this.path}.bits`, this.#bits, { flush: true });
    this.#written = Number((await Deno.stat(`${this.path}.bits`)).mtime);
    const contents = { layout: LAYOUT, written: this.#written, owners: this.owners };
    await replaceFile(`${this.path}.json`, JSON.stringify(contents));
    this.#bits = undefined;
  }

  async discard(): Promise<void> {
    this.owners.fill(null);
    this.#bits = undefined;
    await Promise.all([remove(`${this.path}.json`), remove(`${this.path}.bits`)]);
  }

  async #edit(): Promise<Uint8Array> {
    if (this.#bits) return this.#bits;
    if (!this.owners.some(Boolean)) return this.#bits = new Uint8Array(FILE_BYTES);
    this.#check(await Deno.stat(`${this.path}.bits`));
    return this.#bits = await Deno.readFile(`${this.path}.bits`);
  }

  #check({ size, mtime }: Deno.FileInfo): void {
    if (size !== FILE_BYTES || Number(mtime) !== this.#written) {
      throw new Error("A shard of the search index is damaged");
    }
  }
}
