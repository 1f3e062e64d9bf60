// A jury's verdicts whose right answer is known, from an outcome or an eval.
import { sha256 } from "../../host/hash.ts";
import type { Logged } from "../../rules/core/log.ts";
import { seatOf } from "../../rules/core/proceeding.ts";
import { trialOf } from "../../rules/eval/scores.ts";
import { evaluated, type Evaluation, type Sides } from "../../rules/eval/state.ts";
import { creditOf, EQUAL, RIGHT_SIDE } from "../../rules/jury/fitting.ts";
import { countingOf } from "../../rules/jury/grouping.ts";
import { type Jury, present } from "../../rules/jury/state.ts";
import { finalTally, firstTally, splitOf } from "../../rules/jury/tally.ts";
import { sameWording } from "../../rules/jury/wording.ts";
import { type Proceeding, type ProceedingEvent, replay } from "../../rules/procedures.ts";

/** What makes two verdicts comparable. */
export interface VerdictShape {
  /** Of the jurors who answered. */
  models: string[];
  split: string;
  /** The heads on the winning side, which weights can make a minority. A tie has none. */
  winners: number;
  /** Round two changed the split. Agreement that was talked into is not blind agreement. */
  moved: boolean;
}

export interface ScoredVerdict extends VerdictShape {
  /** From 0 to 1: a tie counts as its share. */
  credit: number;
  /** Whether each of `models` was right in the blind round. */
  alone: boolean[];
  /** A hash of an eval's question, so that asking it again counts once. */
  question?: string;
}

export function shapeOf(jury: Jury): VerdictShape | null {
  const tally = finalTally(jury);
  return tally && {
    models: present(jury).map(({ seat }) => seatOf(jury, seat).model),
    split: tally.split,
    winners: tally.winner?.seats.length ?? 0,
    moved: firstTally(jury)?.split !== tally.split,
  };
}

function ofJury(jury: Jury): ScoredVerdict[] {
  const shape = shapeOf(jury);
  const sides = finalTally(jury)?.sides;
  if (!shape || !sides || !jury.outcome) return [];
  const { position } = jury.outcome;
  const counting = countingOf(jury);
  const isRight = (label: string) =>
    position !== null && sameWording(label, counting.labelOfWords(position));
  const leading = sides.filter(({ weight }) => weight === sides[0].weight);
  const ledRightly = present(jury).some((juror) =>
    isRight(counting.finalLabel(juror)) && leading.some(({ seats }) => seats.includes(juror.seat))
  );
  return [{
    ...shape,
    credit: Number(ledRightly) / leading.length,
    alone: present(jury).map(({ first }) => isRight(counting.labelOfWords(first.position))),
  }];
}

const headsOf = (sides: Sides): number[] =>
  [...Map.groupBy(sides.filter((side) => side !== null), (side) => side).values()]
    .map(({ length }) => length).sort((a, b) => b - a);

function ofEval(evaluation: Evaluation): ScoredVerdict[] {
  const seats = evaluated(evaluation);
  return evaluation.juries.flatMap((grade, at) => {
    const heard = seats.filter((_, place) => grade && grade.blind[place] !== null);
    // Too few answered for a verdict.
    if (!grade || heard.length < 2 || heard.length * 2 <= seats.length) return [];
    const { question, options } = evaluation.questions[at];
    const heads = headsOf(grade.final);
    return [{
      models: heard.map(({ model }) => model),
      split: splitOf(heads),
      winners: heads[0] === heads[1] ? 0 : heads[0],
      moved: splitOf(headsOf(grade.blind)) !== splitOf(heads),
      credit: creditOf(trialOf(grade.final, seats.map(({ id }) => id)), EQUAL),
      alone: grade.blind.filter((side) => side !== null).map((side) => side === RIGHT_SIDE),
      question: sha256(JSON.stringify([question, options])).slice(0, 16),
    }];
  });
}

export function scoredVerdicts(state: Proceeding, log: Logged<ProceedingEvent>[]): ScoredVerdict[] {
  if (state.procedure === "eval") return ofEval(state);
  if (state.procedure !== "jury" || !state.outcome) return [];
  // An outcome scores the jury as it stood then, even if it has sat again since.
  const recorded = log.findLastIndex(({ event }) => event.type === "outcome-recorded");
  return ofJury(replay(log.slice(0, recorded + 1)) as Jury);
}
