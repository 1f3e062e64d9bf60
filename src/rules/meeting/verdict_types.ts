// What a verdict holds. Apart from verdict.ts, as a meeting's state keeps its earlier verdicts.
import type { Remedy } from "../core/refusal.ts";
import type { CloseReason, StepName, VerdictCode, Vote } from "./events.ts";

export interface Position {
  seat: string;
  entry: string;
  text: string;
  /** Null when the member has not said. */
  holds: boolean | null;
}

export interface Uncounted {
  seat: string;
  entry: string;
  step: StepName;
  text: string;
  reason: string;
}

/** One member's standing disagreement, in its own words. */
export interface Dissent {
  seat: string;
  entry: string;
  objection: string | null;
  text: string;
  condition: string;
}

/** A fact that a member lacks, and that the owner has not supplied. */
export interface OwnerQuestion {
  seat: string;
  entry: string;
  text: string;
}

export interface Verdict {
  code: VerdictCode;
  label: string;
  /** What stands behind the result besides opinion. */
  verification: string;
  dissent: Dissent[];
  positions: Position[];
  uncounted: Uncounted[];
  questions: OwnerQuestion[];
  /** The point that opened an `auto` floor. */
  divided: string | null;
  stopReason: CloseReason | null;
  votes: Record<Vote, number>;
  voters: number;
  missingBallots: number;
  /** What keeps the vote from being whole. */
  gaps: string[];
  /** What a reader should know before acting on it. */
  labels: string[];
  /** Those that the gaps and labels name. */
  remedies: Remedy[];
  /** Input that some or all members did not get whole. */
  unread: string[];
}
