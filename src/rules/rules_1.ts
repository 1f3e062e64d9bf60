// Where rules 1 differ from today's. A session closed under them keeps its verdict, so a log that
// names them is replayed with these exceptions until it is resumed or reconvened.
import type { Sitting } from "./sitting.ts";

const isUnderRules1 = ({ rules }: Sitting): boolean => rules === 1;

/** A review could be approved with its material unread. */
export const overlooksUnread = isUnderRules1;
