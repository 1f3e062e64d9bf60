import { fold } from "../core/quotes.ts";
import { findEntry, isSpoken } from "./entries.ts";
import type { Claim } from "./events.ts";
import { heirOf, type Meeting, nextEntryId, type Objection, openObjections } from "./state.ts";

type Raised = Claim & { entry: string };

const keyOf = ({ entry, claim, condition }: Raised): string =>
  [entry, fold(claim), fold(condition)].join("\n");

/** A member's open objections, with those of the member that it replaced. */
export const ownObjections = (meeting: Meeting, seat: string): Objection[] =>
  openObjections(meeting).filter(({ by }) => heirOf(meeting, by) === seat);

/** Opens a member's objections in the entry being added, giving each one's id. A repeat keeps its first. */
export function raiser(
  meeting: Meeting,
  by: string,
  origin: Objection["origin"],
): (raised: Raised, verified: boolean) => string {
  const own = openObjections(meeting).filter((open) => open.by === by && open.origin === origin);
  const ids = new Map(own.map((open) => [keyOf(open), open.id]));
  return (raised, verified) => {
    const key = keyOf(raised);
    const earlier = ids.get(key);
    if (earlier) return earlier;
    const id = `o${meeting.objections.length + 1}`;
    const target = findEntry(meeting.entries, raised.entry);
    ids.set(key, id);
    meeting.objections.push({
      id,
      by,
      origin,
      ...raised,
      raisedIn: nextEntryId(meeting),
      target: target && isSpoken(target) ? target.by : null,
      labels: [
        ...verified ? [] : ["quote not verified"],
        ...raised.condition ? [] : ["no condition"],
      ],
      answered: false,
      status: "open",
      closedIn: null,
    });
    return id;
  };
}

function close(meeting: Meeting, objections: Objection[], status: Objection["status"]): string[] {
  for (const objection of objections) {
    objection.status = status;
    objection.closedIn = nextEntryId(meeting);
  }
  return objections.map(({ id }) => id);
}

/**
 * Only its author resolves an objection. One from a ballot yields only to an approval, unless its
 * author has become the drafter, who has no ballot.
 */
export function resolve(meeting: Meeting, author: string, ids: string[]): string[] {
  const drafts = author === meeting.settings.drafter;
  const own = ownObjections(meeting, author).filter(({ id, origin }) =>
    (origin === "floor" || drafts) && ids.includes(id)
  );
  return close(meeting, own, "resolved");
}

/** A successor's approval does not undo its predecessor's ballot on the same candidate. */
export function withdrawAll(meeting: Meeting, author: string): string[] {
  const cast = Object.values(meeting.candidate?.ballots ?? {});
  const own = ownObjections(meeting, author).filter(({ raisedIn }) => !cast.includes(raisedIn));
  return close(meeting, own, "withdrawn");
}

/** Undoes what a ballot withdrew, once that ballot is void. */
export function reopenClosedIn(meeting: Meeting, entry: string): void {
  for (const objection of meeting.objections.filter(({ closedIn }) => closedIn === entry)) {
    objection.status = "open";
    objection.closedIn = null;
  }
}
