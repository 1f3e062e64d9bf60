import { oneLine, quoted } from "../lib/text.ts";
import { nameOf } from "../rules/core/proceeding.ts";
import type { Opinion } from "../rules/jury/events.ts";
import { changedMind } from "../rules/jury/grouping.ts";
import { lumped } from "../rules/jury/groups.ts";
import { type Juror, type Jury, withNames } from "../rules/jury/state.ts";
import { finalTally, firstTally } from "../rules/jury/tally.ts";
import { describeTally } from "../rules/jury/words.ts";
import { bold, clip, columns, dim, inSeatColour, TONES } from "./terminal.ts";

/** A line for each opinion and tally so far, but for the first `told` of them. */
export function juryNews(jury: Jury, told: number): string[] {
  const line = (juror: Juror, opinion: Opinion | null, verb: string) => {
    const who = inSeatColour(juror.seat, nameOf(jury, juror.seat));
    if (!opinion) {
      return `${who} · ${
        TONES.bad(`${verb ? "keeps its position" : "absent"}. ${oneLine(juror.error ?? "")}`)
      }`;
    }
    return `${who} · ${verb}${quoted(opinion.position)}\n  > ${
      dim(clip(withNames(jury, opinion.rebuttal || opinion.reasons.join(" ")), columns() - 5))
    }`;
  };
  const first = firstTally(jury);
  const final = finalTally(jury);
  // Until the new wordings are grouped, it is not known who has moved.
  const second = jury.debated && final ? jury.jurors.filter(({ first }) => first) : [];
  return [
    ...jury.heard ? jury.jurors.map((juror) => line(juror, juror.first, "")) : [],
    ...first
      ? [
        `${bold(lumped(jury) ? "Tally, as the judge grouped it" : "Tally")} ${
          describeTally(jury, first)
        }`,
      ]
      : [],
    ...second.map((juror) =>
      line(juror, juror.second, changedMind(jury, juror) ? "moves to " : "holds ")
    ),
    ...final && second.length
      ? [`${bold("Tally after round two")} ${describeTally(jury, final)}`]
      : [],
  ].slice(told);
}
