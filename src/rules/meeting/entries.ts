// The transcript.
import type { Activity, Fault, FilesRead, Part, Source } from "../core/call.ts";
import type { CitedCommand } from "../core/cited_command.ts";
import { quoteChecker, type QuoteStatus } from "../core/quotes.ts";
import type { CheckResult, Commit } from "../core/workspace.ts";
import type { RaisedFinding } from "../review/events.ts";
import type { Contribution } from "../review/ledger.ts";
import type { Claim, EntryQuote, Evidence, Stance, StepName, Vote } from "./events.ts";

/** A quote from the transcript, as checked. */
export interface Citation extends EntryQuote {
  role: "answers" | "concedes" | "objects";
  /** `own-entry`: a member cannot concede to itself. */
  status: QuoteStatus | "no-such-entry" | "own-entry";
}

/** A reply that did not count, kept beside the one that did. */
export interface SetAside {
  text: string;
  reason: string;
  /** It was understood, and asked for again only because it broke a rule. */
  readable: boolean;
  /** The claims of the objections that it listed. */
  objections: string[];
  citations: Citation[];
}

export interface EntryBase {
  id: string;
  session: number;
  at: number;
  /** A seat's letter, `owner` or `moot`. */
  by: string;
  text: string;
  sources: Source[];
  activity: Activity[];
  setAside: SetAside[];
  /** What its author was not shown whole. */
  unread: string[];
  /** What its author read for it, and had not read before. */
  read?: FilesRead[];
  /** What its author was asked to search, of a change that is read in parts. */
  part?: Part;
  /** The commands that it cites as evidence. */
  commands?: CitedCommand[];
  /** In a review. */
  contribution?: Contribution;
}

export interface Opening {
  kind: "opening";
  /** In one line. Empty if it gave none. */
  position: string;
  assumptions: string[];
  risk: string;
  criteria: string[];
}

export interface Turn {
  kind: "floor";
  cycle: number;
  /** Null in a review. */
  stance: Stance | null;
  /** The stance before this turn. */
  previous: Stance | null;
  /** It claimed to agree without citing what changed its mind, so it stands as `disagree`. */
  uncited: boolean;
  /** What it said of its opening's position, where that stands. */
  holds: boolean | null;
  citations: Citation[];
  evidence: Evidence[];
  objections: (Claim & { id: string; entry: string })[];
  resolved: string[];
  settle: string;
  needs: string;
  nominates: string | null;
}

/** The drafter's word, in place of a candidate, that the members must debate. */
export interface Division {
  kind: "division";
  point: string;
}

export interface Draft {
  kind: "draft";
  version: number;
  findings: RaisedFinding[];
  unexamined: string[];
  resolved: string[];
  commit: Commit | null;
}

export interface Checks {
  kind: "checks";
  version: number;
  results: CheckResult[];
}

export interface Ballot {
  kind: "ballot";
  version: number;
  vote: Vote;
  reason: string;
  /** It approved and objected at once, so it stands as `object`. */
  contradictory: boolean;
  /** It left its position to approve, without citing why, so it stands as `abstain`. */
  uncited: boolean;
  holds: boolean | null;
  citations: Citation[];
  objections: (Claim & { id: string })[];
  withdrawn: string[];
  needs: string;
  /** It no longer counts: the owner spoke, the evidence changed, or it was asked for again. */
  void: boolean;
}

export interface Failure {
  kind: "failure";
  step: StepName;
  cycle: number | null;
  cause: Fault["kind"];
  error: string;
}

/** `owner` is the owner's message; a `notice` records a change that the owner made. */
export type EntryBody =
  | Opening
  | Turn
  | Division
  | Draft
  | Checks
  | Ballot
  | Failure
  | { kind: "owner" }
  | { kind: "notice" };
export type Entry = EntryBase & EntryBody;
export type EntryOf<Kind extends Entry["kind"]> = Extract<Entry, { kind: Kind }>;

export const findEntry = (entries: Entry[], id?: string | null): Entry | undefined => {
  const entry = entries[Number(id?.slice(1)) - 1];
  return entry?.id === id ? entry : undefined;
};

/** Failures and notices are on the owner's record only. */
export const isSpoken = (entry: Entry): boolean =>
  entry.kind !== "failure" && entry.kind !== "notice";

/** An entry's own words: its prose, then each of its fields. */
export function wordsOf(entry: Entry): string[] {
  const outputs = entry.commands?.map(({ run }) => run?.output ?? "") ?? [];
  return [entry.text, ...fieldsOf(entry), ...ledgerWords(entry), ...outputs].filter(Boolean);
}

function ledgerWords({ kind, contribution }: Entry): string[] {
  if (!contribution || kind === "draft") return [];
  const { raised, rulings } = contribution;
  return [...raised.map(({ title }) => title), ...rulings.map(({ reason }) => reason)];
}

function fieldsOf(entry: Entry): string[] {
  switch (entry.kind) {
    case "opening":
      return [entry.position, ...entry.assumptions, entry.risk, ...entry.criteria];
    case "floor":
      return [...entry.objections.map(({ condition }) => condition), entry.settle, entry.needs];
    case "division":
      return [entry.point];
    case "draft":
      return [...entry.findings.map(({ title }) => title), ...entry.unexamined];
    case "ballot":
      return [entry.reason, ...entry.objections.flatMap((each) => [each.claim, each.condition])];
    case "checks":
      return entry.results.map(({ output }) => output);
    default:
      return [];
  }
}

function checkerOf(entry: Entry): (quote: string) => QuoteStatus {
  // Its prose is a whole too, so that a short entry can be quoted without its fields.
  const [inProse, inWords] = [entry.text, wordsOf(entry).join("\n")].map(quoteChecker);
  return (quote) => {
    const status = inWords(quote);
    return status === "trivial" && inProse(quote) === "verified" ? "verified" : status;
  };
}

/** Checks quotes against the entries that their speaker could see. */
export function cite(
  seen: Entry[],
  speaker: string,
  quotes: Omit<Citation, "status">[],
): Citation[] {
  const checkers = new Map<string, ReturnType<typeof checkerOf>>();
  return quotes.map((quote) => ({ ...quote, status: statusOf(quote) }));

  function statusOf({ role, entry: id, quote }: Omit<Citation, "status">): Citation["status"] {
    const entry = findEntry(seen, id);
    if (!entry || !isSpoken(entry)) return "no-such-entry";
    if (role === "concedes" && entry.by === speaker) return "own-entry";
    const check = checkers.get(id) ?? checkerOf(entry);
    checkers.set(id, check);
    return check(quote);
  }
}

export const citationsIn = (entry: Entry): Citation[] =>
  entry.kind === "floor" || entry.kind === "ballot" ? entry.citations : [];

export const isVerified = (citation: Citation): boolean => citation.status === "verified";

export const isConcession = (citation: Citation): boolean =>
  citation.role === "concedes" && isVerified(citation);

export const CITATION_LABELS: Record<Citation["status"], string> = {
  "verified": "verified",
  "trivial": "rejected: too short to prove anything",
  "not-found": "rejected: not in that entry",
  "no-such-entry": "rejected: no such entry",
  "own-entry": "rejected: the speaker's own entry",
};

/** What a reader should know before trusting an entry. */
export function entryLabels(entry: Entry): string[] {
  const labels = entry.kind === "floor"
    ? [
      !entry.contribution && !entry.citations.some(isVerified) && "no verified quote",
      entry.uncited && "claimed to agree without citing why; recorded as disagree",
    ]
    : entry.kind === "ballot"
    ? [
      entry.contradictory && "approved and objected at once; counted as object",
      entry.uncited && "left its position without citing why; counted as abstain",
      entry.void && "void",
    ]
    : [];
  return labels.filter((label) => label !== false);
}
