// Members who are asked at once. Replies are held here, unseen, until all are in.
import { plural } from "../../lib/format.ts";
import type { Fault, Part } from "./call.ts";
import type { CallName, Replied } from "./events.ts";
import type { OpenCall } from "./open_call.ts";

/** For logs that record no waits. The engine now ends its tries with a final fault. */
const MAX_PASSING_FAULTS = 4;

export interface Slot<Move = unknown> {
  seat: string;
  part?: Part;
  replies: Replied<Move>[];
  /** Why the member is being asked once more. */
  correction: string | null;
  done: boolean;
  /** Set while a call that has left its costs on the record has yet to reply. */
  open?: OpenCall;
}

export interface Batch<Move = unknown> {
  step: string;
  slots: Slot<Move>[];
}

export const openSlot = <Move>(seat: string, part?: Part): Slot<Move> => ({
  seat,
  ...part && { part },
  replies: [],
  correction: null,
  done: false,
});

export const callNameOf = ({ seat, part }: Slot): CallName => ({
  seat,
  ...part && { part: part.number },
});

/** Unique within a batch. */
export const slotKey = ({ seat, part }: Slot): string => `${seat}${part?.number ?? ""}`;

/** The slots to show: one for each seat, which is a call that is still due if it has any. */
export const slotPerSeat = ({ slots }: Batch): Slot[] =>
  [...Map.groupBy(slots, ({ seat }) => seat).values()]
    .map((own) => own.find(({ done }) => !done) ?? own.find(answerOf) ?? own[0]);

/** Such as "2 of 7 parts", for a seat that is reading in parts. */
export function partsDone({ slots }: Batch, seat: string): string | null {
  const own = slots.filter((slot) => slot.seat === seat && slot.part);
  return own.length ? `${own.filter(answerOf).length} of ${plural(own.length, "part")}` : null;
}

const passingFaults = (slot: Slot): number =>
  slot.replies.filter((reply) => reply.fault?.kind === "passing").length;

/** A provider's or a CLI's own words are for the owner, and may name the vendor. */
function correctionFor({ fault, prose }: Replied): string | undefined {
  if (fault?.kind === "cut-off") return "It was cut off before its end.";
  if (fault?.kind === "unreadable") return prose ? fault.message : "It was empty.";
}

/** The provider refused the prompt, and the member is to be sent a smaller one. */
export const isRefitted = ({ resized }: Replied): boolean =>
  !!resized?.contextTokens || resized?.maxImages !== undefined;

/** Decides whether a reply ends its slot. `complaint` is the rules' quarrel with a readable move. */
export function fileReply<Move>(
  slot: Slot<Move>,
  reply: Replied<Move>,
  complaint: string | null,
): void {
  slot.replies.push(reply);
  const kind = reply.fault?.kind;
  if (kind === "stopped" || isRefitted(reply)) return;
  if (kind === "passing") {
    slot.done = reply.fault?.waitMs === undefined && passingFaults(slot) >= MAX_PASSING_FAULTS;
    return;
  }
  const correction = correctionFor(reply) ?? complaint;
  if (correction && !slot.correction) slot.correction = correction;
  else slot.done = true;
}

/** The reply that counts: the last readable one. */
export function answerOf<Move>(slot: Slot<Move>): (Replied<Move> & { move: Move }) | undefined {
  return slot.replies.findLast((reply): reply is Replied<Move> & { move: Move } =>
    reply.move !== undefined && !reply.fault
  );
}

/** Why a slot without an answer failed. */
export function faultOf(slot: Slot): Fault {
  return slot.replies.at(-1)?.fault ?? { kind: "unreadable", message: "There was no reply." };
}
