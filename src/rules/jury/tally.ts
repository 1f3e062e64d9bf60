// The count. Code alone makes it: no model can alter it.
import { quoted, withoutMiddle } from "../../lib/text.ts";
import { unseenLines } from "../core/images_seen.ts";
import { nameOf, seatOf, unreadDocuments } from "../core/proceeding.ts";
import { independenceLabels } from "../core/seat_warnings.ts";
import type { JuryCode } from "./events.ts";
import { unmetExpectation } from "./expectation.ts";
import { countingOf, wordingsToGroup } from "./grouping.ts";
import { lumped } from "./groups.ts";
import {
  canCount,
  hasQuorum,
  type HeardJuror,
  type Juror,
  type Jury,
  lastWords,
  present,
  type Side,
  type Tally,
  unseenByJurors,
} from "./state.ts";
import { distinct, wordingKey } from "./wording.ts";

export type { Side, Tally };

/** `heads` has the most first. */
export const splitOf = (heads: number[]): string =>
  (heads.length > 1 ? heads : [...heads, 0]).join("-");

function count(jury: Jury, round: "first" | "final"): Tally {
  const counting = countingOf(jury);
  const labelOf = (juror: HeardJuror): string =>
    round === "first" ? counting.firstLabel(juror) : counting.finalLabel(juror);
  const wordsOf = (juror: HeardJuror): string[] =>
    round === "first" ? [juror.first.position] : counting.heldWords(juror);
  const groups = Map.groupBy(present(jury), (juror) => wordingKey(labelOf(juror)));
  const sides = [...groups].map(([key, jurors]) => ({
    // A side goes by words that one of its jurors stands by, not by those of one who has left it.
    position: jurors.flatMap(wordsOf).find((words) => wordingKey(words) === key) ??
      wordsOf(jurors[0])[0],
    unconfirmed: round === "final" ? counting.unconfirmed(jurors) : [],
    seats: jurors.map(({ seat }) => seat),
    // Rounded, so that 0.3 + 0.6 ties with 0.9.
    weight: Number(jurors.reduce((sum, { weight }) => sum + weight, 0).toFixed(6)),
  })).sort((a, b) => b.weight - a.weight);
  const total = sides.reduce((sum, { weight }) => sum + weight, 0);
  const heads = sides.map(({ seats }) => seats.length).sort((a, b) => b - a);
  return {
    sides,
    winner: sides[0].weight === sides[1]?.weight ? null : sides[0],
    confidence: Math.round(100 * sides[0].weight / total) / 100,
    split: splitOf(heads),
  };
}

/** The blind round's tally, once it is known. */
export function firstTally(jury: Jury): Tally | null {
  const known = jury.heard && canCount(jury) && (jury.grouping || !wordingsToGroup(jury));
  return known ? count(jury, "first") : null;
}

export function debateIsDue(jury: Jury): boolean {
  const first = firstTally(jury);
  return !!first && jury.debate && !jury.debated && (first.sides.length > 1 || lumped(jury));
}

/** The tally that stands, once it is known. That is before the foreman speaks. */
export function finalTally(jury: Jury): Tally | null {
  return firstTally(jury) && !debateIsDue(jury) && !wordingsToGroup(jury)
    ? count(jury, "final")
    : null;
}

export interface JuryVerdict {
  code: JuryCode;
  exit: number;
  /** The winning position, or why there is none. */
  label: string;
  tally: Tally | null;
  /** Every juror answered, and all are on one side by their own word. */
  unanimous: boolean;
  /** What a reader should know before acting on it. */
  labels: string[];
}

const EXITS: Record<JuryCode, number> = { decided: 0, incomplete: 4, tie: 5 };

/** The seats that are counted with others by the judge's word alone. */
export const unconfirmedSeats = (tally: Tally | null): string[] =>
  tally?.sides.flatMap(({ unconfirmed }) => unconfirmed) ?? [];

export function juryVerdict(jury: Jury): JuryVerdict {
  const tally = finalTally(jury);
  const unseen = jury.heard ? unseenByJurors(jury) : [];
  const unmet = tally && unmetExpectation(jury, tally);
  const code = !tally ? "incomplete" : tally.winner ? "decided" : "tie";
  const tied = tally?.sides.filter(({ weight }) => weight === tally.sides[0].weight) ?? [];
  const missing = jury.heard && !hasQuorum(jury)
    ? `No verdict: ${present(jury).length} of ${jury.jurors.length} jurors answered`
    : unseen.length
    ? `No verdict. ${unseen.join(" ")}`
    : "No verdict yet";
  return {
    code,
    exit: unmet?.exit ?? EXITS[code],
    label: tally?.winner?.position ??
      (tally ? `Tie: ${tied.map(({ position }) => position).join(" / ")}` : missing),
    tally,
    unanimous: tally?.sides[0].seats.length === jury.jurors.length &&
      !unconfirmedSeats(tally).length,
    labels: [...unmet ? [unmet.reason] : [], ...labelsOf(jury, tally)],
  };
}

function weightLabel({ winner, sides }: Tally): string | false {
  const most = Math.max(...sides.slice(1).map(({ seats }) => seats.length));
  if (!winner) {
    return sides[0].seats.length !== sides[1].seats.length &&
      "The heads are not tied: the weights made it a tie.";
  }
  if (winner.seats.length < most) {
    return "A minority won, by weight: more jurors chose another position.";
  }
  return winner.seats.length === most && "The heads are tied: the weights decided it.";
}

/** Some side holds jurors whose own words differ, and who have not all said that they agree. */
export const restsOnJudge = (jury: Jury, { sides }: Tally): boolean =>
  sides.some(({ seats, unconfirmed }) => {
    const jurors = present(jury).filter(({ seat }) => seats.includes(seat));
    const confirmed = !unconfirmed.length && jurors.some(({ second }) => second?.same);
    return !confirmed && distinct(jurors.map(lastWords)).length > 1;
  });

function groupingLabels(jury: Jury, tally: Tally): (string | false | null)[] {
  const { grouping, regrouping } = jury;
  if (!grouping) return [];
  const judge = nameOf(jury, grouping.by);
  const split = tally.sides.length > 1;
  const unconfirmed = unconfirmedSeats(tally).map((seat) => nameOf(jury, seat)).join(", ");
  return [
    split && !grouping.groups &&
    `${judge} could not group the positions, so each wording counts apart.`,
    split && regrouping && !regrouping.groups &&
    `${judge} could not group the new wordings of round two, so none joined another side.`,
    split && lumped(jury) && `${judge} grouped everyone together, which round two did not confirm.`,
    restsOnJudge(jury, tally) &&
    (split
      ? `Different wordings were grouped by ${judge}, the judge.`
      : `The jurors agree only as grouped by ${judge}, the judge: their own words differ.`),
    unconfirmed &&
    `The grouping is unconfirmed: ${unconfirmed} did not say that it is their position.`,
  ];
}

const UNCOUNTED_CHARACTERS = 600;

function failureLabel(jury: Jury, { seat, first, error, uncounted }: Juror): string | null {
  if (!error) return null;
  const outcome = first ? "kept its first position, as round two failed" : "was absent";
  const words = uncounted &&
    ` Not counted: ${quoted(withoutMiddle(uncounted, UNCOUNTED_CHARACTERS))}`;
  return `${nameOf(jury, seat)} ${outcome}: ${error}${words}`;
}

function labelsOf(jury: Jury, tally: Tally | null): string[] {
  const heard = present(jury).map(({ seat }) => seatOf(jury, seat));
  return [
    jury.simulated && "Simulated jury: no model took part.",
    jury.haltReason,
    tally && weightLabel(tally),
    ...tally ? groupingLabels(jury, tally) : [],
    ...jury.jurors.map((juror) => failureLabel(jury, juror)),
    jury.foreman?.error && `The foreman gave no summary: ${jury.foreman.error}`,
    ...tally ? independenceLabels(heard, "juror") : [],
    ...unreadDocuments(jury),
    ...unseenLines(jury),
  ].filter((label): label is string => !!label);
}
