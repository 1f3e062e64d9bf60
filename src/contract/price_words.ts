import type { PriceUpdate } from "./prices.ts";

export function describePriceUpdate({ fetchedAt, problem }: PriceUpdate): string {
  if (!problem) return "The prices are up to date.";
  const origin = fetchedAt ? `from ${new Date(fetchedAt).toLocaleString()}` : "that came with Moot";
  return `The prices were not updated: ${problem} Those ${origin} stay in use.`;
}
