import { nameOf, type Sitting } from "../sitting.ts";
import type { JuryMove, Opinion } from "./events.ts";

export interface Juror {
  seat: string;
  weight: number;
  /** Null until the blind round is whole, and afterwards for an absent juror. */
  first: Opinion | null;
  second: Opinion | null;
  /** Why its last call failed. */
  error: string | null;
}

/** The judge's sorting of wordings by meaning. */
export interface Grouping {
  by: string;
  /** Null when its answer could not be used, so that the wordings stay apart. */
  groups: string[][] | null;
}

export interface Jury extends Sitting<JuryMove> {
  procedure: "jury";
  question: string;
  options: string[];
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

export const present = (jury: Jury): Juror[] => jury.jurors.filter(({ first }) => first);

export const jurorAt = (jury: Jury, seat: string): Juror =>
  jury.jurors.find((juror) => juror.seat === seat)!;

export const hasQuorum = (jury: Jury): boolean =>
  present(jury).length >= 2 && present(jury).length * 2 > jury.jurors.length;

export const judgeOf = (jury: Jury): string => jury.judge ?? present(jury)[0].seat;

/** A juror whose second call failed keeps its first position. */
export const lastOpinion = (juror: Juror): Opinion | null => juror.second ?? juror.first;

export const jurorAlias = (seat: string): string => `Juror ${seat}`;

/** Jurors speak of each other by letter; the owner reads names. */
export const withNames = (jury: Jury, text: string): string =>
  text.replace(
    /\bJuror ([A-I])\b/g,
    (whole, seat) => jury.seats.some(({ id }) => id === seat) ? nameOf(jury, seat) : whole,
  );
