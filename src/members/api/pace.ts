// OpenRouter allows a key 20 requests a minute over all its free models together.
import { sha256 } from "../../host/hash.ts";
import { setTimeout as sleep } from "node:timers/promises";
import type { ApiTarget } from "./vendors.ts";

const REQUESTS = 20;
const WINDOW_MS = 61_000;

const recentStarts = new Map<string, number[]>();

/** Takes the key's next place, and gives the time at which it comes up. */
export function reserveStart(key: string, now: number): number {
  const id = sha256(key);
  const starts = recentStarts.get(id) ?? [];
  const start = Math.max(now, (starts.at(-REQUESTS) ?? -Infinity) + WINDOW_MS);
  recentStarts.set(id, [...starts, start].slice(-REQUESTS));
  return start;
}

export async function paceFreeModels(target: ApiTarget, signal: AbortSignal): Promise<void> {
  if (target.type !== "openrouter" || !target.model.endsWith(":free")) return;
  const now = performance.now();
  await sleep(reserveStart(target.key ?? "", now) - now, undefined, { signal });
}
