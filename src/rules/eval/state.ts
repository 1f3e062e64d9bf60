import type { BaseProceeding } from "../core/proceeding.ts";
import type { Seat } from "../core/seat.ts";
import type { Spending } from "../core/spending.ts";
import type { Jury } from "../jury/state.ts";
import type { Meeting } from "../meeting/state.ts";
import type { ListedFinding } from "../review/findings.ts";
import type { AskedEvent, EvalEvent, EvalQuestion } from "./events.ts";

/** One question's jury or meeting, or one bug's review. */
export type Hearing = Jury | Meeting;
export type HearingName = Pick<AskedEvent, "of" | "index">;

/** Each member's side, where 0 is the right one and null is no answer. */
export type Sides = (number | null)[];

export interface JuryGrade {
  blind: Sides;
  final: Sides;
  /** Why each member gave no blind answer. */
  errors: (string | null)[];
  /** Each member's time to its blind answer. */
  blindMs: number[];
  ms: number;
  /** No member's provider sent a word. Resuming asks this question again. */
  unheard: boolean;
}

export interface MeetingGrade {
  /** Null if it reached no answer that could be read. */
  right: boolean | null;
  ms: number;
  unheard: boolean;
}

/** One member's blind search for a bug. */
export interface BlindSearch {
  found: boolean;
  /** How many of its findings lie elsewhere. */
  others: number;
  /** Why it made no search. */
  error: string | null;
}

export interface GradedFinding extends
  Pick<
    ListedFinding,
    "title" | "severity" | "status" | "file" | "line" | "foundBy" | "blocking"
  > {
  atBug: boolean;
}

export interface ReviewGrade extends Pick<JuryGrade, "blindMs" | "ms" | "unheard"> {
  searches: BlindSearch[];
  /** Those that stand. */
  findings: GradedFinding[];
  incomplete: boolean;
}

export interface OpenHearing {
  hearing: Hearing;
  blindMs: number[];
  searches?: BlindSearch[];
}

type Terms = Omit<Extract<EvalEvent, { type: "convened" }>, keyof BaseProceeding | "type">;

export interface Evaluation extends BaseProceeding<never>, Terms {
  procedure: "eval";
  questions: EvalQuestion[];
  /** Those under way, by `hearingKey`. Of one that is over, only its grade is kept. */
  open: Record<string, OpenHearing>;
  /** By question, and null until it is graded. */
  juries: (JuryGrade | null)[];
  meetings: (MeetingGrade | null)[];
  /** By bug. */
  reviews: (ReviewGrade | null)[];
  /** How many hearings are graded. */
  graded: number;
  /** Each member's blind answers, the judge's grouping of them, whole juries, and meetings or reviews. */
  spentOn: { blind: Spending[]; grouping: Spending; jury: Spending; meeting: Spending };
}

export const hearingKey = ({ of, index }: HearingName): string => `${of}${index}`;

export const evaluated = ({ seats, members }: Evaluation): Seat[] => seats.slice(0, members);

export const hearingCount = ({ juries, meetings, reviews }: Evaluation): number =>
  juries.length + meetings.length + reviews.length;

export const HEARING_KINDS = ["jury", "meeting", "review"] as const;

export const gradesOf = ({ juries, meetings, reviews }: Evaluation, of: HearingName["of"]) =>
  ({ jury: juries, meeting: meetings, review: reviews })[of];

export const isGraded = (evaluation: Evaluation, { of, index }: HearingName): boolean =>
  !!gradesOf(evaluation, of)[index];

/** All of them, with each question's meeting next to its jury. */
export const hearingNames = (evaluation: Evaluation): HearingName[] =>
  HEARING_KINDS.flatMap((of) => gradesOf(evaluation, of).map((_, index) => ({ of, index })))
    .sort((a, b) => a.index - b.index);

export const unheardHearings = (evaluation: Evaluation): HearingName[] =>
  hearingNames(evaluation).filter(({ of, index }) => gradesOf(evaluation, of)[index]?.unheard);

export const evalExit = (evaluation: Evaluation): number =>
  evaluation.status === "complete" && unheardHearings(evaluation).length < hearingCount(evaluation)
    ? 0
    : 4;
