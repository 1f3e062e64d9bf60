// Finds any number of exact values in one pass over a text.
import type { SecretSpan } from "./span.ts";

export const SHORTEST_VALUE = 6;
/** Shifted by three bits a character, a hash of 18 bits depends on the last six alone. */
const SLOTS = 1 << 18;
/** Up to this many, a search for each in turn rules a text out sooner than the hash does. */
const FEW = 8;
const step = (hash: number, code: number): number => ((hash << 3) ^ code) & (SLOTS - 1);

export class KnownValues {
  #kinds = new Map<string, string>();
  #byEnding = new Map<number, string[]>();
  #used: Uint8Array | undefined;

  get size(): number {
    return this.#kinds.size;
  }

  add(value: string, kind: string): void {
    if (value.length < SHORTEST_VALUE || this.#kinds.has(value)) return;
    this.#kinds.set(value, kind);
    let hash = 0;
    for (let at = 0; at < value.length; at++) hash = step(hash, value.charCodeAt(at));
    this.#byEnding.set(hash, [...this.#byEnding.get(hash) ?? [], value]);
    (this.#used ??= new Uint8Array(SLOTS))[hash] = 1;
  }

  has(value: string): boolean {
    return this.#kinds.has(value);
  }

  findIn(text: string): SecretSpan[] {
    const spans: SecretSpan[] = [];
    const used = this.#used;
    if (!used || this.size <= FEW && !this.#kinds.keys().some((one) => text.includes(one))) {
      return spans;
    }
    for (let at = 0, hash = 0; at < text.length; at++) {
      hash = step(hash, text.charCodeAt(at));
      if (!used[hash]) continue;
      for (const value of this.#byEnding.get(hash) ?? []) {
        if (!text.endsWith(value, at + 1)) continue;
        const kind = this.#kinds.get(value) ?? "";
        spans.push({ start: at + 1 - value.length, end: at + 1, kind });
      }
    }
    return spans;
  }
}
