// Which meetings a limit removes.
import type { Removals, Summary } from "../contract/history_responses.ts";
import { isLive } from "../rules/core/log.ts";
import { Refusal } from "../rules/core/refusal.ts";

const NAMED_AT_MOST = 10;

/** Given to a meeting whose labels were lost. It may have been pinned, so no limit removes it. */
export const RECOVERED_TAG = "recovered";

export const counts = (summary: Summary): boolean => !summary.pinned && !summary.archived;

export const mayGo = (summary: Summary): boolean =>
  counts(summary) && !isLive(summary.status) && !summary.unapplied &&
  !summary.tags.includes(RECOVERED_TAG);

/** The meetings that must go, oldest first, for `coming` more to fit. The list is newest first. */
export function overflow(meetings: Summary[], limit: number, coming: number): Summary[] {
  const excess = meetings.filter(counts).length + coming - limit;
  return excess > 0 ? meetings.filter(mayGo).slice(-excess).reverse() : [];
}

export function askBefore(change: string, going: Summary[]): Refusal {
  const details: Removals = { count: going.length, first: going.slice(0, NAMED_AT_MOST) };
  const what = going.length === 1 ? `"${going[0].title}"` : `the ${going.length} oldest meetings`;
  return new Refusal(
    "needs-confirmation",
    `${change} would delete ${what} for good, to stay within the history's limit.`,
    details,
  );
}
