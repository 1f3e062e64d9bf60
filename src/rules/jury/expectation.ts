// Whether the position that the owner expected has won, for a script that acts on the exit status.
import { type Jury, lastWords, present, type Tally } from "./state.ts";
import { findWording } from "./wording.ts";

/** Rounded, so that 0.3 + 0.6 ties with 0.9. */
const isPositive = (weight: number): boolean => Number(weight.toFixed(6)) > 0;

/** Why a decided jury is still not the expected yes, if it is not. */
export function unmetExpectation(
  jury: Jury,
  { winner, sides }: Tally,
): { exit: number; reason: string } | null {
  const { expect, options } = jury;
  if (expect === null || !winner) return null;
  const winners = present(jury).filter(({ seat }) => winner.seats.includes(seat));
  const confirmed = winners.filter(({ seat }) => !winner.unconfirmed.includes(seat));
  const isExpected = (words: string) =>
    options.length ? words === expect : findWording([words], expect) !== undefined;
  if (![winner.position, ...confirmed.map(lastWords)].some(isExpected)) {
    const advice = options.length ? "" : " Only equal words match: give options to choose from.";
    return { exit: 2, reason: `“${expect}” was expected, and another position won.${advice}` };
  }
  // It must win even if those whom only the judge counts for it all meant the runner-up.
  const doubtful = winners.filter((juror) =>
    !confirmed.includes(juror) && !isExpected(lastWords(juror))
  ).reduce((sum, { weight }) => sum + weight, 0);
  const lead = winner.weight - 2 * doubtful - (sides[1]?.weight ?? 0);
  if (!isPositive(lead)) {
    return {
      exit: 5,
      reason: `“${expect}” was expected, and won only by an unconfirmed grouping.`,
    };
  }
  // The same goes for those who were not heard.
  const absent = jury.jurors.filter(({ first }) => !first)
    .reduce((sum, { weight }) => sum + weight, 0);
  if (isPositive(lead - absent)) return null;
  return {
    exit: 4,
    reason: `“${expect}” was expected, and the absent jurors could undo its lead.`,
  };
}
