// The state that meetings and juries share: seats, status, spending and the open batch.
import { type Batch, fileReply, isRefitted, openSlot, type Slot } from "./batch.ts";
import type { Part } from "./call.ts";
import type { ShownDocument } from "./document.ts";
import type { CallName, Convened, Replied, SharedEvent } from "./events.ts";
import type { ImageCounts } from "./images.ts";
import type { Logged, Status } from "./log.ts";
import { addInterrupted, addRequest, type OpenCall, openCall, uncounted } from "./open_call.ts";
import type { Outline, Passage } from "./outline.ts";
import type { Remedy } from "./refusal.ts";
import type { Seat } from "./seat.ts";
import type { Limits } from "./settings.ts";
import { addCall, noSpending, type Spending } from "./spending.ts";
import type { ProcedureName } from "./traits.ts";

/** A member whom the owner excused, or replaced with a successor. */
export interface Departure {
  seat: string;
  successor: string | null;
}

export interface BaseProceeding<Move = unknown> {
  id: string;
  procedure: ProcedureName;
  /** The version of the rules that it is under now. */
  rules: number;
  seq: number;
  /** The hash of the last event that bears on the result. */
  digest: string;
  createdAt: number;
  updatedAt: number;
  status: Status;
  haltReason: string | null;
  /** Those of its halts and faults, for any text that repeats one of their messages. */
  remedies: Remedy[];
  /** Everyone who has sat, those who have left included. */
  seats: Seat[];
  departures: Departure[];
  simulated: boolean;
  council: string | null;
  documents: ShownDocument[];
  /** The pictures that each seat had for its latest answer or, of a removed document, had last. */
  imagesSeen: Record<string, ImageCounts>;
  settings: Limits;
  /** This session's, which is what the limits bound. */
  spent: Spending;
  /** This session's running time, less any sleep, up to `updatedAt`. */
  activeMs: number;
  /** Added to the allowance for calls that were no step's own, such as retries. */
  spareCalls: number;
  /** The batches of parts since it began, or was last resumed or reconvened. */
  partRounds: number;
  batch: Batch<Move> | null;
}

/** What is due. The engine does it and appends what happened. */
export type Step<Event = unknown> =
  | { do: "call"; step: string; seats: string[]; parts?: Part[] }
  | { do: "ask"; seat: string; part?: number }
  | { do: "record"; event: Event }
  | { do: "commit" }
  | { do: "check" }
  | { do: "prove" };

/** A way of reaching a verdict. `apply` changes the state that it is given. */
export interface Procedure<State extends BaseProceeding, Event> {
  /** Fills in what an older release did not store. A default must be how Moot behaved without it. */
  upgrade(event: Event): Event;
  begin(first: Logged<Event>): State;
  apply(state: State, logged: Logged<Event>): void;
  /** The next step of a running proceeding that has no open batch. */
  next(state: State): Step<Event>;
  /** The most calls that its steps can take, re-asks included. */
  allowance(state: State): number;
  /** The seats that a council saved from it would have. */
  members(state: State): Seat[];
  outline(state: State): Pick<Outline, "subject" | "verdict" | "unapplied" | "folder" | "sessions">;
  passages(state: State): Passage[];
}

export function beginShared(
  { seq, at, hash, event }: Logged<Convened>,
): Omit<BaseProceeding<never>, "procedure" | "settings"> {
  return {
    id: event.id,
    rules: event.rules,
    seq,
    digest: hash,
    createdAt: at,
    updatedAt: at,
    status: "queued",
    haltReason: null,
    remedies: [],
    seats: event.seats,
    departures: [],
    simulated: isSimulated(event.seats),
    council: event.council,
    documents: [...event.documents],
    imagesSeen: {},
    spent: noSpending(),
    activeMs: 0,
    spareCalls: 0,
    partRounds: 0,
    batch: null,
  };
}

/** Moves the clock and the digest on. Every event passes through here first. */
export function advance(
  proceeding: BaseProceeding,
  logged: Logged<{ type: string; status?: string; awakeMs?: number }>,
): void {
  // An interruption is recorded at the next start-up; nothing ran in between.
  if (proceeding.status === "running" && logged.event.status !== "interrupted") {
    proceeding.activeMs += Math.max(0, logged.event.awakeMs ?? logged.at - proceeding.updatedAt);
  }
  proceeding.seq = logged.seq;
  proceeding.updatedAt = logged.at;
  proceeding.digest = logged.hash;
}

export function applyShared(proceeding: BaseProceeding, event: SharedEvent): void {
  switch (event.type) {
    case "started":
      proceeding.status = "running";
      break;
    case "called":
      proceeding.batch = {
        step: event.step,
        slots: event.seats.map((seat, at) => openSlot(seat, event.parts?.[at])),
      };
      proceeding.spareCalls += 2 * (event.parts?.length ?? 0);
      if (event.parts) proceeding.partRounds++;
      break;
    case "requested":
      openCallOf(proceeding, event).exposure = event.exposure;
      break;
    case "billed": {
      const call = openCallOf(proceeding, event);
      addRequest(proceeding.spent, call, seatOf(proceeding, event.seat), event);
      break;
    }
    case "remeasured":
      proceeding.seats = proceeding.seats.map((seat, position) => ({
        ...seat,
        ...event.seats[position],
      }));
      break;
    case "documents-shown":
      // The owner may have attached more while these were being laid out.
      proceeding.documents = [
        ...event.documents,
        ...proceeding.documents.slice(event.documents.length),
      ];
      break;
    case "halted":
      proceeding.status = event.status;
      proceeding.haltReason = event.reason;
      proceeding.remedies.push(...event.remedies ?? []);
      closeInterruptedCalls(proceeding);
  }
}

function askedSlot<Move>(batch: Batch<Move> | null, { seat, part }: CallName): Slot<Move> {
  const slot = batch?.slots.find((slot) =>
    slot.seat === seat && slot.part?.number === part && !slot.done
  );
  if (!slot) throw new Error(`Member ${seat} replied without being asked.`);
  return slot;
}

const openCallOf = ({ batch }: BaseProceeding, name: CallName): OpenCall =>
  askedSlot(batch, name).open ??= openCall();

function closeInterruptedCalls(proceeding: BaseProceeding): void {
  for (const slot of proceeding.batch?.slots ?? []) {
    if (!slot.open) continue;
    addInterrupted(proceeding.spent, slot.open, seatOf(proceeding, slot.seat));
    proceeding.spareCalls++;
    delete slot.open;
  }
}

function countReply(proceeding: BaseProceeding, { open }: Slot, reply: Replied): void {
  const { usage, exposure, countFactor } = reply;
  if (!usage) return;
  const seat = seatOf(proceeding, reply.seat);
  addCall(proceeding.spent, seat, open ? uncounted(usage, open) : usage, exposure);
  const overageCost = usage.overage ? usage.cost ?? 0 : undefined;
  if (!countFactor && overageCost === seat.overageCost || !usage.input) return;
  // A new seat, as the old one is part of an event.
  const changed = { ...seat, overageCost, countFactor: countFactor ?? seat.countFactor };
  proceeding.seats = proceeding.seats.map((each) => each.id === seat.id ? changed : each);
}

/** Counts and files a reply. Returns the batch once it is whole, for the procedure to reveal. */
export function receive<Move>(
  proceeding: BaseProceeding<Move>,
  reply: Replied<Move>,
  complaint: string | null = null,
): Batch<Move> | null {
  const { batch } = proceeding;
  const slot = askedSlot(batch, reply);
  countReply(proceeding, slot, reply);
  delete slot.open;
  if (reply.fault?.kind === "passing" || reply.fault?.kind === "stopped") proceeding.spareCalls++;
  if (reply.resized) {
    const resize = (seat: Seat) => seat.id === reply.seat ? { ...seat, ...reply.resized } : seat;
    proceeding.seats = proceeding.seats.map(resize);
    if (isRefitted(reply)) proceeding.spareCalls++;
  }
  if (reply.images && !reply.fault) {
    proceeding.imagesSeen[reply.seat] = { ...proceeding.imagesSeen[reply.seat], ...reply.images };
  }
  proceeding.remedies.push(...reply.fault?.remedies ?? []);
  fileReply(slot, reply, complaint);
  if (!batch?.slots.every((slot) => slot.done)) return null;
  proceeding.batch = null;
  return batch;
}

/** What came before `restart` was judged by the old rules, and what follows is by those it names. */
export function requeue(proceeding: BaseProceeding, restart: { rules?: number }): void {
  proceeding.rules = restart.rules ?? proceeding.rules;
  proceeding.status = "queued";
  proceeding.partRounds = 0;
  proceeding.haltReason = null;
}

export function seatOf(proceeding: Pick<BaseProceeding, "seats">, id: string): Seat {
  return proceeding.seats.find((seat) => seat.id === id)!;
}

export const departureOf = (proceeding: BaseProceeding, seat: string): Departure | undefined =>
  proceeding.departures.find((departure) => departure.seat === seat);

/** Those who can still be called. */
export const seated = (proceeding: BaseProceeding): Seat[] =>
  proceeding.seats.filter(({ id }) => !departureOf(proceeding, id));

/** The name that the owner sees for a seat, for themself, or for Moot. */
export function nameOf(proceeding: Pick<BaseProceeding, "seats">, id: string): string {
  if (id === "owner") return "Owner";
  return id === "moot" ? "Moot" : seatOf(proceeding, id).name;
}

/** A line for each attachment that members did not get whole. */
export function unreadDocuments(proceeding: BaseProceeding): string[] {
  return proceeding.documents.flatMap(
    ({ name, problem, warnings, characters, shownCharacters }) => {
      if (problem) return [`${name} was not read: ${problem}`];
      const [shown, all] = [shownCharacters, characters].map((count) => count.toLocaleString("en"));
      const partial = shownCharacters < characters
        ? [`${shown} of ${all} characters were shown`]
        : [];
      return [...partial, ...warnings].map((note) => `${name}: ${note}`);
    },
  );
}

export const isSimulated = (seats: Seat[]): boolean =>
  seats.some(({ type }) => type === "scripted");
