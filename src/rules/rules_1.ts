// Where rules 1 differ from today's. A session closed under them keeps its verdict, so a log that
// names them is replayed with these exceptions until it is resumed or reconvened.
import type { Meeting, Standing } from "./meeting/state.ts";
import { nameOf, type Sitting } from "./sitting.ts";

const isUnderRules1 = ({ rules }: Sitting): boolean => rules === 1;

/** A review could be approved with its material unread. */
export const overlooksUnread = isUnderRules1;

/** A member that forfeited or was dropped was left out of the rest, and out of the consensus. */
export const leavesOutFailedSeats = isUnderRules1;

/** Such a seat was no missing ballot either, unless it was too small for the meeting. */
export const lostItsVote = (meeting: Meeting, { out, unfit }: Standing): boolean =>
  isUnderRules1(meeting) && !!out && !unfit;

/** What stood in place of needing every seat. */
export function quorumGaps(meeting: Meeting): string[] {
  if (!isUnderRules1(meeting)) return [];
  const out = meeting.standings.filter((standing) => standing.out);
  const seats = meeting.seats.length;
  return [
    ...out.length * 2 >= seats
      ? [`Only ${seats - out.length} of ${seats} seats stayed active.`]
      : [],
    ...out.filter(({ dissenting }) => dissenting)
      .map(({ seat }) => `${nameOf(meeting, seat)} was dropped while disagreeing.`),
  ];
}

/** A member whose objection had been met still had to concede before it could agree. */
export const resolvingNeedsConcession = isUnderRules1;
