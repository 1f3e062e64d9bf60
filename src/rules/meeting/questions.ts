// The facts that members lack, which only the owner can supply.
import type { Entry, EntryOf } from "./entries.ts";
import { ballotsOf, draftOf, type Meeting } from "./state.ts";
import type { OwnerQuestion } from "./verdict_types.ts";

/** A turn that needs information and leaves `needs` empty has asked in its prose. */
function askedIn(entry: EntryOf<"floor" | "ballot">): string {
  const needsInfo = entry.kind === "floor" && entry.stance === "need-info";
  return entry.needs || (needsInfo ? entry.text || "It did not say what it lacks." : "");
}

/**
 * Moot cannot tell whether a message answers a question. The asker's later approval says so, or its
 * draft if it is the drafter, which has no ballot.
 */
function isAnswered(meeting: Meeting, asked: Entry): boolean {
  const { entries } = meeting;
  const approvals = ballotsOf(meeting).filter(({ vote }) => vote === "approve");
  const assent = [...approvals, draftOf(meeting)].find((entry) => entry?.by === asked.by);
  const between = assent ? entries.slice(entries.indexOf(asked), entries.indexOf(assent)) : [];
  return between.some(({ kind }) => kind === "owner");
}

/** Each member's last in this session. It outlasts its ballot, but not its asker's next floor turn. */
export function ownerQuestions(meeting: Meeting): OwnerQuestion[] {
  const statements = meeting.entries
    .filter((entry) => entry.kind === "floor" || entry.kind === "ballot")
    .filter(({ kind, session, needs }) =>
      session === meeting.session && (kind === "floor" || needs)
    );
  return meeting.standings.flatMap(({ seat }) => {
    const entry = statements.findLast(({ by }) => by === seat);
    if (!entry || !askedIn(entry) || isAnswered(meeting, entry)) return [];
    return { seat, entry: entry.id, text: askedIn(entry) };
  });
}
