// The tally in sentences, for every place that shows it.
import { nameOf } from "../sitting.ts";
import { changedMind } from "./grouping.ts";
import { type Jury, lastOpinion, present } from "./state.ts";
import { finalTally, type Side, type Tally } from "./tally.ts";

export const shiftsOf = (jury: Jury): string[] =>
  present(jury).filter((juror) => changedMind(jury, juror)).map(({ seat, first, second }) =>
    `${nameOf(jury, seat)} moved from “${first!.position}” to “${second!.position}”.`
  );

function voices(jury: Jury, sides: Side[]): string[] {
  return sides.flatMap(({ seats }) => jury.jurors.filter(({ seat }) => seats.includes(seat))).map(
    (juror) => {
      const { position, reasons } = lastOpinion(juror)!;
      return [`${nameOf(jury, juror.seat)}, for “${position}”`, reasons.join(" ")].filter(Boolean)
        .join(": ");
    },
  );
}

/** The winning side's jurors, each in its own words. */
export function agreementsOf(jury: Jury): string[] {
  const winner = finalTally(jury)?.winner;
  return voices(jury, winner ? [winner] : []);
}

/** Everyone else. In a tie, that is everyone. */
export function dissentsOf(jury: Jury): string[] {
  const tally = finalTally(jury);
  return voices(jury, tally?.sides.filter((side) => side !== tally.winner) ?? []);
}

export function describeTally(jury: Jury, { sides }: Tally): string {
  return sides.map(({ position, seats, weight }) => {
    const weighed = weight === seats.length ? "" : `; weight ${weight}`;
    return `“${position}” ${seats.length} (${
      seats.map((seat) => nameOf(jury, seat)).join(", ")
    }${weighed})`;
  }).join(" · ");
}
