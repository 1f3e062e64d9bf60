// What each model spent and how it replied, by a walk over one log.
import type { CallName, Replied } from "../../rules/core/events.ts";
import type { Logged } from "../../rules/core/log.ts";
import {
  addInterrupted,
  addRequest,
  type OpenCall,
  openCall,
  uncounted,
} from "../../rules/core/open_call.ts";
import { seatOf } from "../../rules/core/proceeding.ts";
import type { Seat } from "../../rules/core/seat.ts";
import { addCall, noSpending, type Spending } from "../../rules/core/spending.ts";
import { hearingKey } from "../../rules/eval/state.ts";
import type { Proceeding, ProceedingEvent } from "../../rules/procedures.ts";

/** One model's calls in one month. */
export interface CallFigures extends Spending {
  model: string;
  month: string;
  asked: number;
  failures: number;
  /** The usable replies whose time is known, and that time in all. */
  timed: number;
  ms: number;
}

function monthOf(at: number): string {
  const date = new Date(at);
  return `${date.getFullYear()}-${String(date.getMonth() + 1).padStart(2, "0")}`;
}

export function callFigures(state: Proceeding, log: Logged<ProceedingEvent>[]): CallFigures[] {
  const rows = new Map<string, CallFigures>();
  const open = new Map<string, { call: OpenCall; seat: Seat; at: number }>();
  const askedAt = new Map<string, number>();
  let { seats } = state;

  const rowOf = ({ model }: Seat, at: number): CallFigures => {
    const month = monthOf(at);
    return rows.getOrInsertComputed(
      `${month} ${model}`,
      () => ({ ...noSpending(), model, month, asked: 0, failures: 0, timed: 0, ms: 0 }),
    );
  };

  function countReply(key: string, reply: Replied, at: number): void {
    const { usage, fault } = reply;
    const seat = seatOf({ seats }, reply.seat);
    const row = rowOf(seat, at);
    const call = open.get(key)?.call;
    const since = askedAt.get(key);
    open.delete(key);
    if (usage) addCall(row, seat, call ? uncounted(usage, call) : usage);
    if (fault?.kind === "stopped") return;
    row.asked++;
    if (fault) row.failures++;
    // A part may wait for its turn, and the log does not say how long.
    else if (since !== undefined && reply.part === undefined) {
      row.timed++;
      row.ms += Math.max(0, at - since);
    }
    askedAt.set(key, at + (fault?.waitMs ?? 0));
  }

  for (const { at, event: outer } of log) {
    const event = outer.type === "asked" ? outer.event : outer;
    const hearing = outer.type === "asked" ? hearingKey(outer) : "";
    const keyOf = ({ seat, part }: CallName) => `${hearing} ${seat} ${part}`;
    switch (event.type) {
      // An unheard juror may change its model, and its failures until then were the old one's.
      case "convened":
      case "remeasured":
        seats = seats.map((seat, place) => (
          { ...seat, model: event.seats[place]?.model ?? seat.model }
        ));
        break;
      case "called":
        for (const seat of event.seats) askedAt.set(keyOf({ seat }), at);
        break;
      case "requested":
      case "billed": {
        const seat = seatOf({ seats }, event.seat);
        const call = open.get(keyOf(event))?.call ?? openCall();
        open.set(keyOf(event), { call, seat, at });
        if (event.type === "billed") addRequest(rowOf(seat, at), call, seat, event);
        break;
      }
      case "replied":
        countReply(keyOf(event), event, at);
        break;
      case "halted":
        // A crash is recorded at the next start, which may be in another month.
        for (const { call, seat, at } of open.values()) addInterrupted(rowOf(seat, at), call, seat);
        open.clear();
        askedAt.clear();
        break;
      case "clock-jumped":
        askedAt.clear();
    }
  }
  return [...rows.values()];
}
