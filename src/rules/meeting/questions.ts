// The facts that members lack, which only the owner can supply.
import type { Entry, EntryOf } from "./entries.ts";
import { ballotsOf, type Meeting } from "./state.ts";
import type { OwnerQuestion } from "./verdict_types.ts";

/** A turn that needs information and leaves `needs` empty has asked in its prose. */
function askedIn(entry: EntryOf<"floor" | "ballot">): string {
  const needsInfo = entry.kind === "floor" && entry.stance === "need-info";
  return entry.needs || (needsInfo ? entry.text || "It did not say what it lacks." : "");
}

/** Moot cannot tell whether a message answers a question. The asker's later approval says so. */
function isAnswered(meeting: Meeting, asked: Entry): boolean {
  const { entries } = meeting;
  const approval = ballotsOf(meeting).find(({ by, vote }) => by === asked.by && vote === "approve");
  const between = approval ? entries.slice(entries.indexOf(asked), entries.indexOf(approval)) : [];
  return between.some(({ kind }) => kind === "owner");
}

/** Each member's, from its ballot or else from its last floor turn in this session. */
export function ownerQuestions(meeting: Meeting): OwnerQuestion[] {
  const turns = meeting.entries.filter((entry) => entry.kind === "floor")
    .filter(({ session }) => session === meeting.session);
  const ballots = ballotsOf(meeting);
  return meeting.standings.flatMap(({ seat }) => {
    const entry = ballots.find(({ by, needs }) => by === seat && needs) ??
      turns.findLast(({ by }) => by === seat);
    if (!entry || !askedIn(entry) || isAnswered(meeting, entry)) return [];
    return { seat, entry: entry.id, text: askedIn(entry) };
  });
}
