// What each member owes the ledger: rulings on others' findings, and answers for its own.
import { findEntry } from "../meeting/entries.ts";
import { active, type Meeting } from "../meeting/state.ts";
import { type Duties, finderRules, type FindingLedger, type KeptFinding } from "./ledger.ts";
import { quoteIsMissing, rulingsThat } from "./status.ts";

export const NO_DUTIES: Duties = { rule: [], answer: [] };

export const openFindings = ({ findings }: FindingLedger): KeptFinding[] =>
  findings.filter((kept) => !kept.closed);

export const lastCycleOf = ({ settings, ledger }: Meeting): number =>
  Math.max(settings.cycles, ledger.lastCycle);

export const lacksRuling = (kept: KeptFinding, seat: string): boolean =>
  !kept.earlier?.status && (kept.by !== seat || finderRules(kept)) &&
  (kept.outdated.includes(seat) || !kept.rulings.some(({ by }) => by === seat));

/** The drafter added it in this session, so the ballots rule on it, and the floor does not. */
export function isForBallots({ entries, session }: Meeting, kept: KeptFinding): boolean {
  const entry = findEntry(entries, kept.entry);
  return entry?.kind === "draft" && entry.session === session;
}

export const challengesTo = (ledger: FindingLedger, kept: KeptFinding): string[] => [
  ...rulingsThat(ledger, kept, "refute").map(({ by }) => by),
  ...quoteIsMissing(kept) ? ["quote"] : [],
];

function owesRuling(meeting: Meeting, kept: KeptFinding, seat: string): boolean {
  if (!lacksRuling(kept, seat)) return false;
  if (kept.missing.includes(seat)) return kept.recalled.includes(seat);
  return meeting.floor.cycles < lastCycleOf(meeting);
}

/** A finder answers once all have ruled. It may do so after the last cycle, which ends in rulings. */
function owesAnswer(meeting: Meeting, kept: KeptFinding): boolean {
  // On a carried finding, its finder's ruling is its answer.
  if (kept.earlier || lacksRuling(kept, kept.by)) return false;
  if (kept.missing.includes(kept.by)) return kept.recalled.includes(kept.by);
  return meeting.floor.cycles <= lastCycleOf(meeting) &&
    challengesTo(meeting.ledger, kept).some((challenge) => !kept.challenges.includes(challenge)) &&
    !active(meeting).some(({ seat }) => owesRuling(meeting, kept, seat));
}

export function dutiesOf(meeting: Meeting, seat: string, step: string): Duties {
  const ids = (due: (kept: KeptFinding) => boolean) =>
    openFindings(meeting.ledger).filter(due).map(({ id }) => id);
  if (step === "ballot") return { rule: ids((kept) => lacksRuling(kept, seat)), answer: [] };
  if (step !== "floor") return NO_DUTIES;
  return {
    rule: ids((kept) => !isForBallots(meeting, kept) && owesRuling(meeting, kept, seat)),
    answer: ids((kept) =>
      !isForBallots(meeting, kept) && kept.by === seat && owesAnswer(meeting, kept)
    ),
  };
}

/** What a member of the open batch was asked for. */
export const askedOf = ({ ledger }: Meeting, seat: string): Duties =>
  ledger.asked[seat] ?? NO_DUTIES;
