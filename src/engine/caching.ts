// Chooses how much of each prompt Claude should cache, and for how long.
import type { Paces } from "../connections/paces.ts";
import type { CachePlan } from "../members/member.ts";
import { materialsEnd } from "../prompts/prompt.ts";
import {
  CACHE_SECONDS,
  type CacheLifetime,
  hasTimedCache,
  lifetimeFor,
} from "../rules/core/cache.ts";
import type { Replied } from "../rules/core/events.ts";
import { seated } from "../rules/core/proceeding.ts";
import type { Seat } from "../rules/core/seat.ts";
import { laterCalls, type Outlook } from "../rules/meeting/later_calls.ts";
import type { Proceeding } from "../rules/procedures.ts";
import type { Question } from "./driver.ts";

type Council = Omit<Outlook, "secondsOf" | "mayDebate">;

const NO_CACHE: CachePlan = { lifetime: "5m", blocks: 0 };

/** What the provider holds for a seat. Lengths tell blocks apart, and keep none of their words. */
interface Cached {
  lengths: number[];
  lifetime: CacheLifetime;
  expiresAt: number;
}

export interface TimedCall {
  meeting: string;
  seat: Seat;
  step: string;
  question: Question;
  startedAt: number;
}

function lifetimeOf(paces: Paces, council: Council, seat: Seat, step: string, isWarm: boolean) {
  const outlook: Outlook = {
    ...council,
    secondsOf: (each) => paces.secondsOf(each),
    mayDebate: step !== "opening" || paces.hasDebatedLately(seat),
  };
  return lifetimeFor(laterCalls(outlook, seat, step), isWarm);
}

/** For an estimate: what a seat would write at its opening. */
export const openingLifetime = (paces: Paces, council: Council, seat: Seat): CacheLifetime | null =>
  hasTimedCache(seat) ? lifetimeOf(paces, council, seat, "opening", false) : "5m";

export class Caching {
  #cached = new Map<string, Cached>();

  constructor(private paces: Paces) {}

  plan(state: Proceeding, seat: Seat, step: string, question: Question): CachePlan | undefined {
    if (!hasTimedCache(seat)) return undefined;
    const { blocks } = question.prompt;
    // A tool loop reads its own prompt again at once.
    const forToolLoop: CachePlan | false = question.tools.length > 0 &&
      { lifetime: "5m", blocks: blocks.length };
    // A jury that agrees asks nobody twice, so a write would only add to its bill.
    if (state.procedure !== "meeting") return forToolLoop || NO_CACHE;
    const cached = this.#stillCached(state.id + seat.id, blocks);
    const council = { ...state, seats: seated(state) };
    const lifetime = lifetimeOf(this.paces, council, seat, step, cached.blocks > 0);
    if (lifetime) return { lifetime, blocks: blocks.length };
    return forToolLoop || cached;
  }

  note({ meeting, seat, step, question, startedAt }: TimedCall, { fault, usage }: Replied): void {
    // An implementer's call is no guide to the others, and has tools and so a cache of its own.
    if (question.implementing) return;
    const now = Date.now();
    if (!fault) this.paces.note(seat, step, (now - startedAt) / 1000);
    for (const [key, { expiresAt }] of this.#cached) if (expiresAt < now) this.#cached.delete(key);
    const { cache, prompt } = question;
    if (!cache?.blocks || !usage?.input) return;
    this.#cached.set(meeting + seat.id, {
      lengths: prompt.blocks.slice(0, cache.blocks).map(({ length }) => length),
      lifetime: cache.lifetime,
      expiresAt: startedAt + CACHE_SECONDS[cache.lifetime] * 1000,
    });
  }

  /** A plan that reads what is there and writes nothing. */
  #stillCached(key: string, blocks: string[]): CachePlan {
    const cached = this.#cached.get(key);
    if (!cached || cached.expiresAt < Date.now()) return NO_CACHE;
    const { lengths, lifetime } = cached;
    const isSame = (end: number) =>
      blocks.slice(0, end).filter(({ length }, at) => length === lengths[at]).length === end;
    return { lifetime, blocks: [lengths.length, materialsEnd(blocks)].find(isSame) ?? 0 };
  }
}
