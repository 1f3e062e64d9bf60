import type { ShownDocument } from "../core/document.ts";
import { writes } from "../core/levels.ts";
import { type BaseProceeding, departureOf, nameOf, seated } from "../core/proceeding.ts";
import type { Settings } from "../core/settings.ts";
import type { Spending } from "../core/spending.ts";
import type { CheckResult, Commit, WorkspaceFacts } from "../core/workspace.ts";
import type { FixPlan, Retest } from "../review/fix_events.ts";
import type { FindingList } from "../review/findings.ts";
import type { FindingLedger } from "../review/ledger.ts";
import { isUnchanged } from "../review/recall.ts";
import type { Dismissal, ReviewRecall } from "../review/recall_events.ts";
import { leavesOutFailedSeats, listsOnlyTheDraft, lostItsVote } from "../rules_1.ts";
import { type Entry, type EntryBase, type EntryBody, type EntryOf, findEntry } from "./entries.ts";
import type { CloseReason, Move, Stance } from "./events.ts";
import type { Verdict } from "./verdict_types.ts";

/** Where a debater stands. A neutral drafter has no standing. */
export interface Standing {
  seat: string;
  opened: boolean;
  /** A failed opening forfeits the seat. One that is dropped from the floor may still vote. */
  out: "forfeited" | "dropped" | null;
  /** Its last failure was that its context cannot hold the meeting. */
  unfit: boolean;
  /** Its opening, if that was in this session. */
  opening: string | null;
  /** Whether it holds that opening's position. Null is not known. */
  holds: boolean | null;
  stance: Stance | null;
  /** It has disagreed, and has not since cited a reason to agree. */
  dissenting: boolean;
  failuresInARow: number;
}

export interface Objection {
  id: string;
  by: string;
  /** The entry in which it was raised. */
  raisedIn: string;
  /** One that opens an `auto` floor is the floor's, so that its author can resolve it there. */
  origin: "floor" | "ballot";
  /** The entry objected to, and its author if there is such an entry. */
  entry: string;
  target: string | null;
  claim: string;
  condition: string;
  /** "quote not verified", "no condition". It stays open all the same. */
  labels: string[];
  /** Its target has spoken since. */
  answered: boolean;
  status: "open" | "resolved" | "withdrawn";
  closedIn: string | null;
}

export interface Candidate {
  /** The draft's entry. */
  entry: string;
  version: number;
  /** It must be drafted again, at no cost to the revisions. */
  stale: boolean;
  commitDue: boolean;
  checksDue: boolean;
  checks: CheckResult[];
  /** Each voter's ballot entry, or the failure that stands in its place. */
  ballots: Record<string, string>;
}

export interface Floor {
  /** Cycles completed. */
  cycles: number;
  spoken: string[];
  /** Whether anything has moved in this cycle. */
  moved: boolean;
  quietCycles: number;
  closed: CloseReason | null;
  /** The point that opened an `auto` floor. */
  divided: string | null;
}

/** A session's result as it stood when the meeting was reconvened. */
export interface EarlierSession {
  session: number;
  instruction: string | null;
  verdict: Verdict;
  candidate: Candidate | null;
  /** The drafter's text, or the report that Moot composed. */
  answer: string | null;
  findings: FindingList;
  documents: ShownDocument[];
  spent: Spending;
  digest: string;
}

export interface Meeting extends BaseProceeding<Move> {
  procedure: "meeting";
  brief: string;
  subject?: string;
  settings: Settings;
  workspace: WorkspaceFacts | null;
  playbook: string | null;
  review: boolean;
  from: string | null;
  entries: Entry[];
  objections: Objection[];
  /** A review's findings, of every session. */
  ledger: FindingLedger;
  /** The findings of a review that it is to fix. */
  fix?: FixPlan;
  /** The review that it follows, and the findings that the owner had dismissed. */
  recall?: ReviewRecall;
  dismissals?: Dismissal[];
  /** What earlier findings did when they were tried on the code as it last changed. */
  retests?: Retest[] | "due";
  /** The results of the checks on the reviewed code, unless they are due. */
  reviewChecks?: CheckResult[];
  standings: Standing[];
  /** What the owner has changed about who sits, a sentence each. */
  seatingChanges: string[];
  /** It ran at full access before some resumption or reconvening. */
  wasAtFullAccess?: boolean;
  session: number;
  /** What the owner reconvened it for. */
  instruction: string | null;
  earlier: EarlierSession[];
  /** By session: whether its verdict turned out right. */
  outcomes?: Record<number, boolean | undefined>;
  floor: Floor;
  candidate: Candidate | null;
  revisionsUsed: number;
  /** The owner's messages, held until the running step is over. */
  waiting: { text: string; documents?: ShownDocument[] }[];
  /** The owner's entries that the next speaker must answer. */
  unanswered: string[];
  /** Why the last draft failed. The meeting halts on it, and the drafter is told on resuming. */
  draftFailure: { reason: string; halts: boolean; byMoot: boolean } | null;
  /** The latest candidate commit of any session, and what became of it. */
  work: { commit: Commit; fate: "open" | "applied" | "discarded"; merge: string | null } | null;
}

/** Its floor examines findings, in place of debating. */
export const examines = (meeting: Meeting): boolean =>
  meeting.review && !listsOnlyTheDraft(meeting);

/** A plain review of a change needs no drafter: its findings are its whole answer. */
export const needsNoDraft = (playbook: string | null, { floor, level }: Settings): boolean =>
  playbook === "changes" && floor === "auto" && !writes(level);

export function composesReport(meeting: Meeting): boolean {
  const { playbook, settings, candidate } = meeting;
  const nothingToWrite = isUnchanged(meeting) && !writes(settings.level);
  return examines(meeting) && (needsNoDraft(playbook, settings) || nothingToWrite) && !candidate;
}

export const openFloor = (): Floor => ({
  cycles: 0,
  spoken: [],
  moved: false,
  quietCycles: 0,
  closed: null,
  divided: null,
});

export const freshStanding = (seat: string, opened: boolean): Standing => ({
  seat,
  opened,
  out: null,
  unfit: false,
  opening: null,
  holds: null,
  stance: null,
  dissenting: false,
  failuresInARow: 0,
});

export function standingOf({ standings }: Meeting, seat: string): Standing {
  const standing = standings.find((each) => each.seat === seat);
  if (!standing) throw new Error(`Member ${seat} does not debate.`);
  return standing;
}

/** The debaters whom the owner has not excused or replaced. */
export const debaters = (meeting: Meeting): Standing[] =>
  meeting.standings.filter(({ seat }) => !departureOf(meeting, seat));

export const MEMBER_STATUSES = ["active", "forfeited", "dropped", "excused", "replaced"] as const;

export function statusOf(meeting: Meeting, seat: string): typeof MEMBER_STATUSES[number] {
  const departure = departureOf(meeting, seat);
  if (departure) return departure.successor ? "replaced" : "excused";
  return meeting.standings.find((standing) => standing.seat === seat)?.out ?? "active";
}

/** Those who are called to the floor. */
export const active = (meeting: Meeting): Standing[] => debaters(meeting).filter(({ out }) => !out);

/** Whether a debater can be asked for the draft or its ballot. */
export const takesPart = (meeting: Meeting, { seat, out }: Standing): boolean =>
  !departureOf(meeting, seat) && out !== "forfeited" && !(out && leavesOutFailedSeats(meeting));

export const openObjections = (meeting: Meeting): Objection[] =>
  meeting.objections.filter((objection) => objection.status === "open");

/** Everyone whose approval is needed. A ballot outlasts the member that cast it. */
export function voters(meeting: Meeting): Standing[] {
  if (composesReport(meeting)) return [];
  const cast = ballotsOf(meeting).map(({ by }) => by);
  return meeting.standings.filter((standing) =>
    departureOf(meeting, standing.seat)
      ? cast.includes(standing.seat)
      : standing.seat !== meeting.settings.drafter && !lostItsVote(meeting, standing)
  );
}

/** The member that answers for a seat's objections: its own, or the last of its successors. */
export function heirOf(meeting: Meeting, seat: string): string {
  const successor = departureOf(meeting, seat)?.successor;
  return successor ? heirOf(meeting, successor) : seat;
}

export function draftOf(
  meeting: Meeting,
  candidate: Candidate | null = meeting.candidate,
): EntryOf<"draft"> | null {
  return candidate && findEntry(meeting.entries, candidate.entry) as EntryOf<"draft">;
}

/** The commit that members read and build on, until it is applied or discarded. Openings are blind to it. */
export const openCommit = ({ work, batch }: Meeting): Commit | null =>
  work?.fate === "open" && batch?.step !== "opening" ? work.commit : null;

/** The ballots that count, in seat order. */
export function ballotsOf(
  meeting: Meeting,
  candidate: Candidate | null = meeting.candidate,
): EntryOf<"ballot">[] {
  return meeting.seats
    .map((seat) => findEntry(meeting.entries, candidate?.ballots[seat.id]))
    .filter((entry) => entry?.kind === "ballot");
}

/** The seats whose ballots approve the candidate. */
export const approvers = (meeting: Meeting): string[] =>
  ballotsOf(meeting).filter(({ vote }) => vote === "approve").map(({ by }) => by);

/** The entries that a step may see. None is added while a batch is open. */
export function visibleEntries(meeting: Meeting, step: string): Entry[] {
  if (step === "opening") {
    // Checks with no version ran on the reviewed code, and are no member's work.
    // A reconvened review searches again, and must know what it has found already.
    return meeting.entries.filter((entry) =>
      entry.kind === "owner" || entry.kind === "checks" && !entry.version ||
      examines(meeting) && entry.session < meeting.session
    );
  }
  if (step === "floor" && meeting.settings.floor !== "turns") {
    return meeting.entries.filter((entry) =>
      entry.kind !== "floor" || entry.session < meeting.session ||
      entry.cycle <= meeting.floor.cycles
    );
  }
  if (step !== "ballot") return meeting.entries;
  const draft = meeting.entries.findIndex(({ id }) => id === meeting.candidate?.entry);
  return meeting.entries.filter((entry, index) => index < draft || entry.kind !== "ballot");
}

export const nextEntryId = (meeting: Meeting): string => `e${meeting.entries.length + 1}`;

export function addEntry(
  meeting: Meeting,
  entry: EntryBody & Partial<EntryBase> & Pick<EntryBase, "by" | "text">,
): void {
  meeting.entries.push({
    id: nextEntryId(meeting),
    session: meeting.session,
    at: meeting.updatedAt,
    sources: [],
    activity: [],
    setAside: [],
    unread: [],
    ...entry,
  });
}

const lastFailure = (meeting: Meeting, seat: string): EntryOf<"failure"> | undefined =>
  meeting.entries.findLast((entry): entry is EntryOf<"failure"> =>
    entry.kind === "failure" && entry.by === seat
  );

/** The failure of each member that has not been heard since. */
export function standingFailures(meeting: Meeting): EntryOf<"failure">[] {
  return seated(meeting).map(({ id }) => meeting.entries.findLast(({ by }) => by === id))
    .filter((entry) => entry?.kind === "failure")
    .filter(({ session }) => session === meeting.session);
}

/** Why the meeting cannot go on as it is seated, or null. */
export function quorumProblem(meeting: Meeting): string | null {
  const gone = debaters(meeting).filter((standing) => !takesPart(meeting, standing));
  const drafterIsGone = !composesReport(meeting) &&
    gone.some(({ seat }) => seat === meeting.settings.drafter);
  const tooFew = debaters(meeting).length - gone.length < 2;
  if (!tooFew && !drafterIsGone) return null;
  const causes = gone.map(({ seat }) =>
    `${nameOf(meeting, seat)}: ${lastFailure(meeting, seat)?.error}`
  );
  return [tooFew ? "Fewer than two members remain." : "The drafter has left.", ...causes].join(" ");
}
