import { unseenByAll } from "../core/images_seen.ts";
import { type BaseProceeding, nameOf } from "../core/proceeding.ts";
import type { JuryMove, Opinion } from "./events.ts";

export interface Juror {
  seat: string;
  weight: number;
  /** Null until the blind round is whole, and afterwards for an absent juror. */
  first: Opinion | null;
  second: Opinion | null;
  /** Why its last call failed. */
  error: string | null;
  /** What it wrote in that call, which may be its dissent. */
  uncounted: string;
}

export type HeardJuror = Juror & { first: Opinion };

/** The judge's sorting of wordings by meaning. */
export interface Grouping {
  by: string;
  /** Null when its answer could not be used, so that the wordings stay apart. */
  groups: string[][] | null;
}

export interface Jury extends BaseProceeding<JuryMove> {
  procedure: "jury";
  question: string;
  options: string[];
  /** The position that must win for an exit status of 0. */
  expect: string | null;
  topic: string;
  judge: string | null;
  debate: boolean;
  jurors: Juror[];
  /** The blind round is over. */
  heard: boolean;
  grouping: Grouping | null;
  debated: boolean;
  /** Of the wordings that were new in round two. */
  regrouping: Grouping | null;
  foreman: { seat: string; text: string; error: string | null } | null;
  outcome: { position: string | null } | null;
}

export interface Side {
  position: string;
  seats: string[];
  weight: number;
  /** The seats that are on it by the judge's word alone. */
  unconfirmed: string[];
}

export interface Tally {
  /** The heaviest first. */
  sides: Side[];
  /** Null in a tie. */
  winner: Side | null;
  /** The heaviest side's share of the weight: agreement, not a chance of being right. */
  confidence: number;
  /** Heads, such as `2-1`. */
  split: string;
}

/** How jurors are put on sides. Those whose labels are the same words are on one side. */
export interface Counting {
  firstLabel(juror: HeardJuror): string;
  finalLabel(juror: HeardJuror): string;
  /** The final label of any words that a juror has used. */
  labelOfWords(words: string): string;
  /** The words that a juror stands by in the end. */
  heldWords(juror: HeardJuror): string[];
  /** The seats of a final side that are there by the judge's word alone. */
  unconfirmed(side: HeardJuror[]): string[];
  changedMind(juror: HeardJuror): boolean;
  /** The wordings of round two that the judge has yet to place. */
  newWordings(): string[];
}

export const isHeard = (juror: Juror): juror is HeardJuror => juror.first !== null;

export const present = (jury: Jury): HeardJuror[] => jury.jurors.filter(isHeard);

export function jurorAt({ jurors }: Jury, seat: string): Juror {
  const juror = jurors.find((each) => each.seat === seat);
  if (!juror) throw new Error(`Seat ${seat} is no juror's.`);
  return juror;
}

export const unseenByJurors = (jury: Jury): string[] =>
  unseenByAll(jury, present(jury).map(({ seat }) => seat));

/** Guesses about a picture that no juror saw are not counted. */
export const canCount = (jury: Jury): boolean => hasQuorum(jury) && !unseenByJurors(jury).length;

export const hasQuorum = (jury: Jury): boolean =>
  present(jury).length >= 2 && present(jury).length * 2 > jury.jurors.length;

export const judgeOf = (jury: Jury): string => jury.judge ?? present(jury)[0].seat;

/** A juror whose second call failed keeps its first position. */
export const lastOpinion = (juror: Juror): Opinion | null => juror.second ?? juror.first;

export const lastWords = ({ first, second }: HeardJuror): string => (second ?? first).position;

export const jurorAlias = (seat: string): string => `Juror ${seat}`;

/** Jurors speak of each other by letter; the owner reads names. */
export const withNames = (jury: Jury, text: string): string =>
  text.replace(
    /\bJuror ([A-I])\b/g,
    (whole, seat) => jury.seats.some(({ id }) => id === seat) ? nameOf(jury, seat) : whole,
  );
