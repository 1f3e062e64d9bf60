import type { SeatChoice } from "../contract/connection.ts";
import { Refusal } from "../rules/core/refusal.ts";
import type { Seat } from "../rules/core/seat.ts";
import { membersOf, type Proceeding } from "../rules/procedures.ts";

/** The seat that the owner means by a name, a connection's id, a letter or the start of a name. */
export function findSeat(seats: Seat[], wanted: string, role: string): Seat {
  const text = wanted.trim().toLowerCase();
  const started = seats.filter(({ name }) => name.toLowerCase().startsWith(text));
  const seat = seats.find(({ id }) => id === wanted) ??
    seats.find(({ name, connectionId }) => name.toLowerCase() === text || connectionId === text) ??
    seats.find(({ id }) => id.toLowerCase() === text) ??
    (started.length === 1 ? started[0] : undefined);
  if (seat) return seat;
  const names = seats.map(({ name }) => name).join(", ");
  throw new Refusal("invalid", `The ${role} "${wanted}" is not one of the members: ${names}.`);
}

/** What would seat the same member again. */
export const choiceOf = ({ connectionId, perspective, type }: Seat): SeatChoice => (
  { connection: connectionId, perspective, ...type === "hermes" && { via: type } }
);

export const choicesOf = (from: Proceeding): SeatChoice[] => membersOf(from).map(choiceOf);
