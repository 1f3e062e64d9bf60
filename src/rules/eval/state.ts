import type { BaseProceeding } from "../core/proceeding.ts";
import type { Seat } from "../core/seat.ts";
import type { Spending } from "../core/spending.ts";
import type { Jury } from "../jury/state.ts";
import type { Meeting } from "../meeting/state.ts";
import type { AskedEvent, EvalEvent, EvalQuestion } from "./events.ts";

/** One question's jury or meeting. */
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
}

type Terms = Omit<Extract<EvalEvent, { type: "convened" }>, keyof BaseProceeding | "type">;

export interface Evaluation extends BaseProceeding<never>, Terms {
  procedure: "eval";
  questions: EvalQuestion[];
  /** Those under way, by `hearingKey`. Of one that is over, only its grade is kept. */
  open: Record<string, { hearing: Hearing; blindMs: number[] }>;
  /** By question, and null until it is graded. */
  juries: (JuryGrade | null)[];
  meetings: (MeetingGrade | null)[];
  /** How many juries and meetings are graded. */
  graded: number;
  /** Each member's blind answers, the juries with their debates, and the meetings. */
  spentOn: { blind: Spending[]; jury: Spending; meeting: Spending };
}

export const hearingKey = ({ of, index }: HearingName): string => `${of}${index}`;

export const evaluated = ({ seats, members }: Evaluation): Seat[] => seats.slice(0, members);

export const hearingCount = ({ juries, meetings }: Evaluation): number =>
  juries.length + meetings.length;

export const isGraded = (evaluation: Evaluation, { of, index }: HearingName): boolean =>
  !!(of === "jury" ? evaluation.juries : evaluation.meetings)[index];
