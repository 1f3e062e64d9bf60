import { plural } from "../../lib/format.ts";
import { Refusal } from "../../rules/core/refusal.ts";

const WINDOW_MS = 60_000;
const WRONG_PER_ADDRESS = 5;
const WRONG_OVERALL = 20;

/** Allows only so many wrong codes a minute. Past that no code is looked at, not even the right one. */
export class Attempts {
  #wrong: { address: string; at: number }[] = [];

  refuseIfTooMany(address: string, now: number): void {
    const all = this.#wrong = this.#wrong.filter(({ at }) => now - at < WINDOW_MS);
    const own = all.filter((attempt) => attempt.address === address);
    const oldest = own.at(-WRONG_PER_ADDRESS) ?? all.at(-WRONG_OVERALL);
    if (!oldest) return;
    const retryAfter = Math.ceil((oldest.at + WINDOW_MS - now) / 1000);
    const message = `Too many wrong codes. Try again in ${plural(retryAfter, "second")}.`;
    throw new Refusal("too-many", message, { retryAfter });
  }

  countWrong(address: string, now: number): void {
    this.#wrong.push({ address, at: now });
  }
}
