// Which meetings a limit removes.
import type { Removals, Summary } from "../contract/history_responses.ts";
import { isLive } from "../rules/core/log.ts";
import { Refusal } from "../rules/core/refusal.ts";

const NAMED_AT_MOST = 10;

/** Given to a meeting whose labels were lost. It may have been pinned, so no limit removes it. */
export const RECOVERED_TAG = "recovered";

export const counts = (summary: Summary): boolean => !summary.pinned && !summary.archived;

/** A real meeting that is not complete can be resumed, so it stays. */
export const mayGo = (summary: Summary): boolean =>
  counts(summary) &&
  (summary.simulated ? !isLive(summary.status) : summary.status === "complete") &&
  !summary.unapplied && !summary.tags.includes(RECOVERED_TAG);

/** A meeting that is about to count toward the limit. */
export type Arrival = Pick<Summary, "simulated">;

/**
 * The meetings that must go for those `coming` to fit. The list is newest first. Demos go first,
 * and never displace a real meeting.
 */
export function overflow(meetings: Summary[], limit: number, coming: Arrival[]): Summary[] {
  const counted = [...meetings.filter(counts), ...coming];
  const real = counted.filter(({ simulated }) => !simulated);
  const oldest = (demos: boolean, most: number) =>
    meetings.filter((each) => each.simulated === demos && mayGo(each)).reverse()
      .slice(0, Math.max(0, most));
  const forDemo = coming.some(({ simulated }) => simulated);
  return [
    ...oldest(true, counted.length - limit),
    ...forDemo ? [] : oldest(false, real.length - limit),
  ];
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
