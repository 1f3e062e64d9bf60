// From the owner's request to a change in who sits.
import { freeName } from "../../connections/lookup.ts";
import type { Roster } from "../../connections/roster.ts";
import { choiceOf, findSeat } from "../../connections/seats.ts";
import type { SeatingRequest } from "../../contract/meeting_requests.ts";
import { seatId } from "../../rules/core/letters.ts";
import { departureOf, seated } from "../../rules/core/proceeding.ts";
import { type Advice, advice, flag, Refusal } from "../../rules/core/refusal.ts";
import type { Seat } from "../../rules/core/seat.ts";
import type { Seating } from "../../rules/meeting/events.ts";
import type { Meeting } from "../../rules/meeting/state.ts";

/** A seat's id is one letter. */
const MAX_EVER_SEATED = 26;

type Successor = { old: Seat; seat: Seat };

const invalid = (message: string | Advice): Refusal => new Refusal("invalid", message);

async function askedFor(
  roster: Roster,
  meeting: Meeting,
  { replace = [] }: SeatingRequest,
): Promise<Successor[]> {
  // The seat of a member that was excused can be filled again.
  const fillable = meeting.seats.filter(({ id }) => !departureOf(meeting, id)?.successor);
  return await Promise.all(replace.map(async ({ member, connection }) => {
    const old = findSeat(fillable, member, "member to replace");
    const [seat] = await roster.seat([{ connection, perspective: old.perspective }]);
    return { old, seat };
  }));
}

/** Members whose connection the owner has since given another model. */
async function edited(roster: Roster, seats: Seat[]): Promise<Successor[]> {
  const found = await Promise.all(seats.map(async (old) => {
    const seat = await roster.seatToday(choiceOf(old));
    // Sending the record to another address takes an explicit --replace.
    const succeeds = seat && seat.model !== old.model && seat.recipient === old.recipient;
    return succeeds ? [{ old, seat }] : [];
  }));
  return found.flat();
}

function takeSeats(meeting: Meeting, successors: Successor[]): Seating["replaced"] {
  const seats = [...meeting.seats];
  if (seats.length + successors.length > MAX_EVER_SEATED) {
    throw invalid(`A meeting seats ${MAX_EVER_SEATED} members in all. Start a new one.`);
  }
  return successors.map(({ old, seat }) => {
    const name = seat.connectionId === old.connectionId ? old.name : freeName(seats, seat.name);
    const by = { ...seat, id: seatId(seats.length), name };
    seats.push(by);
    return { seat: old.id, by };
  });
}

/** Undefined when nothing changes. `followEdits` also seats the new model of an edited connection. */
export async function seatingFor(
  roster: Roster,
  meeting: Meeting,
  request: SeatingRequest,
  followEdits: boolean,
): Promise<Seating | undefined> {
  const present = seated(meeting);
  const excused = (request.excuse ?? []).map((name) => findSeat(present, name, "member to excuse"));
  const asked = await askedFor(roster, meeting, request);
  const leaving = [...excused, ...asked.map(({ old }) => old)];
  const twice = leaving.find((seat, index) => leaving.indexOf(seat) !== index);
  if (twice) throw invalid(`${twice.name} is named twice. Replace it or excuse it, once.`);

  const staying = present.filter((seat) => !leaving.includes(seat));
  const replaced = takeSeats(meeting, [
    ...asked,
    ...followEdits ? await edited(roster, staying) : [],
  ]);
  const after = [
    ...staying.filter(({ id }) => !replaced.some(({ seat }) => seat === id)),
    ...replaced.map(({ by }) => by),
  ];
  // The letter of a seat that is being replaced stands for its successor.
  const named = replaced.find(({ seat }) => seat === request.drafter)?.by.id ?? request.drafter;
  const chosen = named && findSeat(after, named, "drafter").id;
  const drafter = chosen === meeting.settings.drafter ? undefined : chosen;
  if (after.length < 2) {
    throw invalid(
      advice`A meeting needs two members. Seat another with ${flag("replace")} instead.`,
    );
  }
  const excusedDrafter = excused.find(({ id }) => id === meeting.settings.drafter);
  if (excusedDrafter && !drafter) {
    const cause = `${excusedDrafter.name} is the drafter.`;
    throw invalid(advice`${cause} To excuse it, choose another ${flag("drafter")}.`);
  }
  if (!excused.length && !replaced.length && !drafter) return undefined;
  return { excused: excused.map(({ id }) => id), replaced, drafter };
}
