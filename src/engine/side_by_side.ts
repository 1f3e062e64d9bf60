// How many calls one seat has in flight, where it reads a change in parts.
import { type Batch, type Slot, slotKey } from "../rules/core/batch.ts";
import { type BaseProceeding, seatOf } from "../rules/core/proceeding.ts";
import type { Seat } from "../rules/core/seat.ts";

const API_CALLS = 4;
/** A coding CLI is a heavy process, and a server of the owner's own may answer one request at a time. */
const OTHER_CALLS = 2;

const mostAtOnce = ({ tools, type }: Seat): number =>
  tools === "own" || type === "compatible" || type === "hermes" ? OTHER_CALLS : API_CALLS;

/** The slots that are due and have room. A seat that is being tried again makes one call at a time. */
export function slotsToStart(state: BaseProceeding, { slots }: Batch, running: Slot[]): Slot[] {
  const taken = new Set(running.map(slotKey));
  const chosen = [...Map.groupBy(slots, ({ seat }) => seat)].flatMap(([seat, own]) => {
    const due = own.filter(({ done }) => !done);
    const slowed = due.some(({ replies }) => replies.at(-1)?.fault?.kind === "passing");
    const most = slowed ? 1 : mostAtOnce(seatOf(state, seat));
    const room = most - running.filter((slot) => slot.seat === seat).length;
    return due.filter((slot) => !taken.has(slotKey(slot))).slice(0, Math.max(0, room));
  });
  return chosen.sort((a, b) => slots.indexOf(a) - slots.indexOf(b));
}
