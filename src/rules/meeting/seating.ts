// The owner's changes to who sits: excusing a member, replacing one, and choosing another drafter.
import { answerOf } from "../core/batch.ts";
import { departureOf, nameOf, seatOf } from "../core/proceeding.ts";
import type { Seating } from "./events.ts";
import { addEntry, freshStanding, heirOf, type Meeting } from "./state.ts";

/** Whether the draft falls to someone else, who must then write it anew. */
export const changesDrafter = ({ settings }: Meeting, seating: Seating): boolean =>
  (seating.drafter ?? settings.drafter) !== settings.drafter ||
  seating.replaced.some(({ seat }) => seat === settings.drafter);

function replace(meeting: Meeting, { seat, by }: Seating["replaced"][number]): string {
  const old = seatOf(meeting, seat);
  // A connection that was given another model succeeds itself, and the name goes with it.
  const apart = old.model === by.model ? `seat ${seat}` : old.model;
  const name = old.name === by.name ? `${old.name} (${apart})` : old.name;
  // A new list, as the old one is part of a logged event.
  meeting.seats = [...meeting.seats.map((each) => each.id === seat ? { ...each, name } : each), by];
  meeting.departures = meeting.departures.filter((departure) => departure.seat !== seat);
  meeting.departures.push({ seat, successor: by.id });
  if (meeting.standings.some((standing) => standing.seat === seat)) {
    meeting.standings.push(freshStanding(by.id, false));
  }
  return `${name} was replaced by ${by.name}.`;
}

function excuse(meeting: Meeting, seat: string): string {
  meeting.departures.push({ seat, successor: null });
  return `${nameOf(meeting, seat)} was excused.`;
}

function handOverDraft(meeting: Meeting, to: string): string {
  const { settings, standings } = meeting;
  const from = heirOf(meeting, settings.drafter);
  if (settings.neutralDrafter && to !== from) {
    // The new drafter has debated, and the old one must now open and vote like the rest.
    settings.neutralDrafter = false;
    standings.push(freshStanding(from, false));
    standings.sort((a, b) => a.seat.localeCompare(b.seat));
  }
  const notice = `${nameOf(meeting, to)} drafts in place of ${nameOf(meeting, settings.drafter)}.`;
  settings.drafter = to;
  meeting.draftFailure = null;
  return notice;
}

export function changeSeating(meeting: Meeting, seating: Seating): void {
  const newDrafter = changesDrafter(meeting, seating);
  const notices = [
    ...seating.replaced.map((replacement) => replace(meeting, replacement)),
    ...seating.excused.map((seat) => excuse(meeting, seat)),
  ];
  if (newDrafter) {
    notices.push(
      handOverDraft(meeting, heirOf(meeting, seating.drafter ?? meeting.settings.drafter)),
    );
  }
  if (meeting.batch) {
    meeting.batch.slots = meeting.batch.slots.filter((slot) =>
      slot.done || answerOf(slot) || !departureOf(meeting, slot.seat)
    );
    for (const slot of meeting.batch.slots) slot.done ||= !!departureOf(meeting, slot.seat);
  }
  meeting.seatingChanges.push(...notices);
  addEntry(meeting, { kind: "notice", by: "owner", text: notices.join(" ") });
}
