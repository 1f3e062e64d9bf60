// The state that meetings and juries share: seats, status, spending and the open batch.
import { type Batch, fileReply, openSlot } from "./batch.ts";
import type { ShownDocument } from "./document.ts";
import type { Convened, Replied, SittingEvent } from "./events.ts";
import type { Logged, Status } from "./log.ts";
import type { Outline, Passage } from "./outline.ts";
import type { Seat } from "./seat.ts";
import type { Limits } from "./settings.ts";
import { addCall, noSpending, type Spending } from "./spending.ts";

/** A member whom the owner excused, or replaced with a successor. */
export interface Departure {
  seat: string;
  successor: string | null;
}

export interface Sitting<Move = unknown> {
  id: string;
  procedure: "meeting" | "jury";
  /** The version of the rules that it is under now. */
  rules: number;
  seq: number;
  /** The hash of the last event that bears on the result. */
  digest: string;
  createdAt: number;
  updatedAt: number;
  status: Status;
  haltReason: string | null;
  /** Everyone who has sat, those who have left included. */
  seats: Seat[];
  departures: Departure[];
  simulated: boolean;
  council: string | null;
  documents: ShownDocument[];
  settings: Limits;
  /** This session's, which is what the limits bound. */
  spent: Spending;
  /** This session's running time up to `updatedAt`. */
  activeMs: number;
  /** Added to the allowance for calls that were no step's own, such as retries. */
  spareCalls: number;
  batch: Batch<Move> | null;
}

/** What is due. The engine does it and appends what happened. */
export type Step<Event = unknown> =
  | { do: "call"; step: string; seats: string[] }
  | { do: "ask"; seat: string }
  | { do: "record"; event: Event }
  | { do: "commit" }
  | { do: "check" };

/** A way of reaching a verdict. `apply` changes the state that it is given. */
export interface Procedure<State extends Sitting, Event> {
  begin(first: Logged<Event>): State;
  apply(state: State, logged: Logged<Event>): void;
  /** The next step of a running sitting that has no open batch. */
  next(state: State): Step<Event>;
  /** The most calls that its steps can take, re-asks included. */
  allowance(state: State): number;
  outline(state: State): Pick<Outline, "subject" | "verdict" | "unapplied" | "folder">;
  passages(state: State): Passage[];
}

export function beginSitting(
  { seq, at, hash, event }: Logged<Convened>,
): Omit<Sitting<never>, "procedure" | "settings"> {
  return {
    id: event.id,
    rules: event.rules,
    seq,
    digest: hash,
    createdAt: at,
    updatedAt: at,
    status: "queued",
    haltReason: null,
    seats: event.seats,
    departures: [],
    simulated: event.seats.some((seat) => seat.type === "scripted"),
    council: event.council,
    documents: event.documents,
    spent: noSpending(),
    activeMs: 0,
    spareCalls: 0,
    batch: null,
  };
}

/** Moves the clock and the digest on. Every event passes through here first. */
export function advance(sitting: Sitting, logged: Logged<{ type: string; status?: string }>): void {
  // An interruption is recorded at the next start-up; nothing ran in between.
  if (sitting.status === "running" && logged.event.status !== "interrupted") {
    sitting.activeMs += Math.max(0, logged.at - sitting.updatedAt);
  }
  sitting.seq = logged.seq;
  sitting.updatedAt = logged.at;
  sitting.digest = logged.hash;
}

export function applyShared(sitting: Sitting, event: SittingEvent): void {
  switch (event.type) {
    case "started":
      sitting.status = "running";
      break;
    case "called":
      sitting.batch = { step: event.step, slots: event.seats.map(openSlot) };
      break;
    case "remeasured":
      sitting.seats = sitting.seats.map((seat, position) => ({
        ...seat,
        ...event.seats[position],
      }));
      break;
    case "documents-shown":
      sitting.documents = event.documents;
      break;
    case "halted":
      sitting.status = event.status;
      sitting.haltReason = event.reason;
  }
}

/** Counts and files a reply. Returns the batch once it is whole, for the procedure to reveal. */
export function receive<Move>(
  sitting: Sitting<Move>,
  reply: Replied<Move>,
  complaint: string | null = null,
): Batch<Move> | null {
  const { batch } = sitting;
  const slot = batch?.slots.find((slot) => slot.seat === reply.seat && !slot.done);
  if (!batch || !slot) throw new Error(`Member ${reply.seat} replied without being asked.`);
  if (reply.usage) addCall(sitting.spent, seatOf(sitting, reply.seat), reply.usage, reply.exposure);
  if (reply.fault?.kind === "passing" || reply.fault?.kind === "stopped") sitting.spareCalls++;
  fileReply(slot, reply, complaint);
  if (!batch.slots.every((slot) => slot.done)) return null;
  sitting.batch = null;
  return batch;
}

/** What came before `restart` was judged by the old rules, and what follows is by those it names. */
export function requeue(sitting: Sitting, restart: { rules?: number }): void {
  sitting.rules = restart.rules ?? sitting.rules;
  sitting.status = "queued";
  sitting.haltReason = null;
}

export function seatOf(sitting: Pick<Sitting, "seats">, id: string): Seat {
  return sitting.seats.find((seat) => seat.id === id)!;
}

export const departureOf = (sitting: Sitting, seat: string): Departure | undefined =>
  sitting.departures.find((departure) => departure.seat === seat);

/** Those who can still be called. */
export const seated = (sitting: Sitting): Seat[] =>
  sitting.seats.filter(({ id }) => !departureOf(sitting, id));

/** The name that the owner sees for a seat, for themself, or for Moot. */
export function nameOf(sitting: Pick<Sitting, "seats">, id: string): string {
  if (id === "owner") return "Owner";
  return id === "moot" ? "Moot" : seatOf(sitting, id).name;
}

/** A line for each attachment that members did not get whole. */
export function unreadDocuments(sitting: Sitting): string[] {
  return sitting.documents.flatMap(({ name, problem, warnings, characters, shownCharacters }) => {
    if (problem) return [`${name} was not read: ${problem}`];
    const [shown, all] = [shownCharacters, characters].map((count) => count.toLocaleString("en"));
    const partial = shownCharacters < characters
      ? [`${shown} of ${all} characters were shown`]
      : [];
    return [...partial, ...warnings].map((note) => `${name}: ${note}`);
  });
}
