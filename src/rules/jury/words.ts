// The tally in sentences, for every place that shows it.
import { quoted } from "../../lib/text.ts";
import { nameOf } from "../core/proceeding.ts";
import { changedMind } from "./grouping.ts";
import { type HeardJuror, type Jury, lastWords, present, withNames } from "./state.ts";
import { finalTally, restsOnJudge, type Side, type Tally, unconfirmedSeats } from "./tally.ts";

export const shiftsOf = (jury: Jury): string[] =>
  present(jury).filter((juror) => changedMind(jury, juror)).map((juror) =>
    `${nameOf(jury, juror.seat)} moved from ${quoted(juror.first.position)} to ${
      quoted(lastWords(juror))
    }.`
  );

/** A juror's last position and reasons, in its own words. */
export function voiceOf(jury: Jury, juror: HeardJuror): string {
  const { position, reasons } = juror.second ?? juror.first;
  const who = `${nameOf(jury, juror.seat)}, for ${quoted(position)}`;
  return reasons.length ? `${who}: ${quoted(withNames(jury, reasons.join(" ")))}` : who;
}

const voices = (jury: Jury, sides: Side[]): string[] =>
  sides.flatMap(({ seats }) =>
    present(jury).filter(({ seat }) => seats.includes(seat)).map((juror) => voiceOf(jury, juror))
  );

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
    return `${quoted(position)} ${seats.length} (${
      seats.map((seat) => nameOf(jury, seat)).join(", ")
    }${weighed})`;
  }).join(" · ");
}

/** The final heads, with whatever would make them read as more agreement than there was. */
export function describeSplit(jury: Jury, tally: Tally): string {
  const { winner, sides, split } = tally;
  const lead = sides[0].seats.length -
    Math.max(0, ...sides.slice(1).map(({ seats }) => seats.length));
  const absent = jury.jurors.length - present(jury).length;
  return [
    winner && lead < 0 ? `${split} against` : split,
    winner
      ? lead <= 0 && "won by weight"
      : sides[0].seats.length !== sides[1].seats.length && "tied by weight",
    sides.length === 1 && restsOnJudge(jury, tally) && "as grouped by the judge",
    sides.length > 1 && unconfirmedSeats(tally).length && "grouping unconfirmed",
    absent && `${absent} absent`,
  ].filter(Boolean).join(", ");
}

/** What the judge took to be the same, in each of its usable answers. */
export const groupingsOf = (jury: Jury): string[] =>
  [jury.grouping, jury.regrouping].flatMap((grouping) => {
    if (!grouping?.groups) return [];
    const groups = grouping.groups.map((group) => group.map(quoted).join(" = "));
    const when = grouping === jury.grouping ? "" : " after round two";
    return `Grouped by ${nameOf(jury, grouping.by)}${when}: ${groups.join(" · ")}`;
  });
