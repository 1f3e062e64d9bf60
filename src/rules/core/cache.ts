// Claude's prompt cache, which costs extra to write and lasts as long as was paid for.
import type { Price, Seat } from "./seat.ts";

export type CacheLifetime = "5m" | "1h";

/** Counted from the start of the last request that wrote or read it. */
export const CACHE_SECONDS: Record<CacheLifetime, number> = { "5m": 300, "1h": 3600 };
/** Calls vary, so a cache is not counted on to its last second. */
const SAFE_SHARE = 0.95;
const HOUR_WRITE_FACTOR = 2;

export const hasTimedCache = ({ type, model }: Pick<Seat, "type" | "model">): boolean =>
  type === "anthropic" || type === "openrouter" && /^~?anthropic\//.test(model);

export const writeRate = (price: Price, lifetime?: CacheLifetime | null): number =>
  Math.max(price.cacheWrite, lifetime === "1h" ? HOUR_WRITE_FACTOR * price.input : 0);

/** What a member is likely to be asked after the call that is about to start. */
export interface LaterCalls {
  count: number;
  /** From this call's start to the next one's: as expected, and if the order goes against it. */
  seconds: number;
  latestSeconds: number;
}

export const cacheLasts = (lifetime: CacheLifetime, seconds: number): boolean =>
  seconds < SAFE_SHARE * CACHE_SECONDS[lifetime];

/**
 * Null where no write can pay. An hour takes two reads to pay for a whole prompt. Once the cache is
 * warm only what is new is written, so an hour is then cheap, and a miss is dear.
 */
export function lifetimeFor(later: LaterCalls, isWarm: boolean): CacheLifetime | null {
  if (!later.count) return null;
  if (cacheLasts("5m", isWarm ? later.latestSeconds : later.seconds)) return "5m";
  return cacheLasts("1h", later.seconds) && (isWarm || later.count > 1) ? "1h" : null;
}
