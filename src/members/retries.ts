// Whether to ask again after a passing fault, and how long to wait first.
import { awakeNow } from "../host/awake.ts";
import type { Fault } from "../rules/core/call.ts";

const FIRST_BACK_OFF_MS = 1000;
const LONGEST_BACK_OFF_MS = 30_000;
/** About six seconds: for a broken reply, which is paid for, and for a server that is not there. */
const FEW_TRIES = 4;
/** About half a minute: for an error that may be an outage, or may come of the request itself. */
const MORE_TRIES = 6;
/** How long to go on with an overloaded provider that names no time. */
const LONGEST_UNTOLD_MS = 300_000;

function triesFor({ outage, retryAfterMs = 0 }: Fault, paid: boolean): number {
  if (outage === "overload" || retryAfterMs >= FIRST_BACK_OFF_MS) {
    return paid ? MORE_TRIES : Infinity;
  }
  return outage && !paid ? MORE_TRIES : FEW_TRIES;
}

/** One run of passing faults, with no good reply between them. */
export class Retries {
  #tries = 0;
  /** By the most tries that a fault allows, so that one sort does not use up another's. */
  #counts = new Map<number, number>();
  #firstAt: number | undefined;

  /** `patienceMs` is the most time that may pass between the first fault and the last try. */
  constructor(private patienceMs: number) {}

  /** The fault with the `waitMs` before the next try, or a final one. `paid`: output had begun. */
  after(fault: Fault, paid: boolean): Fault {
    const { retryAfterMs: told, outage: _, ...rest } = fault;
    const now = awakeNow();
    const spent = now - (this.#firstAt ??= now);
    const tries = ++this.#tries;
    const most = triesFor(fault, paid);
    const count = (this.#counts.get(most) ?? 0) + 1;
    this.#counts.set(most, count);
    const giveUp = (why: string): Fault => (
      { ...rest, kind: "final", message: `${fault.message} ${why}` }
    );

    const patience = told ? this.patienceMs : Math.min(this.patienceMs, LONGEST_UNTOLD_MS);
    const left = patience - spent;
    if (told && told > patience) {
      const wait = `The provider asks for a wait of ${Math.ceil(told / 1000)} s`;
      return giveUp(`${wait}, longer than the turn time. Resume later.`);
    }
    if (count >= most || left <= (told ?? 0)) {
      return giveUp(`Moot tried ${tries} times in ${Math.round(spent / 1000)} s.`);
    }
    const backOff = Math.min(FIRST_BACK_OFF_MS * 2 ** (tries - 1), LONGEST_BACK_OFF_MS) *
      (1 - Math.random() / 4);
    // An overloaded provider that keeps naming a few milliseconds is not asked at that rate.
    const trusted = told && (most < Infinity || tries < FEW_TRIES);
    const wait = trusted ? told : Math.min(Math.max(told ?? 0, backOff), left);
    return { ...fault, waitMs: Math.ceil(wait) };
  }
}
