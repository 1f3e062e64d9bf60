import { someSecretsWithheld } from "../../contract/secrets_withheld.ts";
import { quoted } from "../../lib/text.ts";
import { seatOf } from "../../rules/core/proceeding.ts";
import type { Opinion } from "../../rules/jury/events.ts";
import { type Jury, present, withNames } from "../../rules/jury/state.ts";
import { firstTally, juryVerdict, type Tally } from "../../rules/jury/tally.ts";
import {
  agreementsOf,
  describeSplit,
  describeTally,
  dissentsOf,
  groupingsOf,
  shiftsOf,
  voiceOf,
} from "../../rules/jury/words.ts";
import { lists, type Report } from "../report.ts";
import { seatLine, usageLine } from "../usage.ts";

/** Positions are quoted and prefixed, so that one such as "Approved" cannot pass for Moot's verdict. */
function headingOf({ winner, sides }: Tally): string {
  const leading = sides.filter(({ weight }) => weight === sides[0].weight);
  const positions = leading.map(({ position }) => quoted(position)).join(" / ");
  return `${winner ? "Decided" : "Tie"}: ${positions}`;
}

export function juryReport(jury: Jury): Report {
  const { label, exit, tally, labels } = juryVerdict(jury);
  const before = jury.debated && firstTally(jury);
  const said = (round: string, opinion: Opinion | null) =>
    opinion
      ? [
        `${round}: ${quoted(opinion.position)}`,
        ...[opinion.rebuttal, ...opinion.reasons].filter(Boolean).map((text) =>
          quoted(withNames(jury, text))
        ),
      ]
      : [];
  return {
    heading: tally ? headingOf(tally) : label,
    tone: exit ? "warn" : "good",
    exit,
    standfirst: [
      jury.status !== "complete" && `Status: ${jury.status}.`,
      tally &&
      `Split ${describeSplit(jury, tally)}; ${
        Math.round(tally.confidence * 100)
      }% agreement (not a chance of being right). Topic: ${jury.topic}.`,
      ...groupingsOf(jury),
      tally && before && `Before round two: ${describeTally(jury, before)}`,
      tally && `${jury.debated ? "After it" : "The count"}: ${describeTally(jury, tally)}`,
      ...labels,
      jury.outcome &&
      `Turned out right: ${
        jury.outcome.position === null ? "none of them" : quoted(jury.outcome.position)
      }`,
    ].filter((line): line is string => !!line),
    answer: jury.foreman?.text ? withNames(jury, jury.foreman.text) : null,
    sections: lists({
      changed_minds: shiftsOf(jury),
      for: agreementsOf(jury),
      dissent: dissentsOf(jury),
      heard_but_not_counted: tally ? [] : present(jury).map((juror) => voiceOf(jury, juror)),
      secrets_withheld: someSecretsWithheld(jury),
    }),
    usage: usageLine(jury.spent),
    record: [
      { heading: "Question", prose: jury.question, items: jury.options.map(quoted) },
      ...jury.jurors.map(({ seat, weight, first, second, error }) => ({
        heading: `${seatLine(seatOf(jury, seat))} · weight ${weight}`,
        items: [...said("Blind", first), ...said("Round two", second), error ?? ""].filter(Boolean),
      })),
    ],
  };
}
