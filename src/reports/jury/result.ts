// A jury as one JSON object: what `--json` and the API give.
import * as z from "zod";
import { secretsWithheld } from "../../contract/secrets_withheld.ts";
import { TrackRecord } from "../../contract/stats.ts";
import { nameOf, seatOf } from "../../rules/core/proceeding.ts";
import { JuryCode } from "../../rules/jury/events.ts";
import { changedMind } from "../../rules/jury/grouping.ts";
import { type Jury, lastOpinion, withNames } from "../../rules/jury/state.ts";
import { firstTally, juryVerdict, type Tally, unconfirmedSeats } from "../../rules/jury/tally.ts";
import { agreementsOf, dissentsOf, shiftsOf } from "../../rules/jury/words.ts";
import { CommonResult } from "../common_result.ts";
import type { ReportContext } from "../context.ts";
import { usageResult } from "../usage_result.ts";

const text = z.string();
const texts = z.array(z.string());
const flag = z.boolean();
const Sides = z.array(z.object({ position: text, jurors: texts, weight: z.number() })).nullable();

export const JuryResult = CommonResult.extend({
  question: text.describe("What the jurors were asked"),
  topic: text.describe("The topic, which decides the weights"),
  code: JuryCode.describe("Whether a position won. It may be a no"),
  label: text.describe("The same, in words"),
  verdict: text.nullable().describe("The winning position; null in a tie, or without a quorum"),
  confidence: z.number().nullable().describe(
    "The leading share of the weight: agreement, not a chance of being right",
  ),
  split: text.nullable().describe(
    "Heads, the most first, as in `2-1`. A minority can win by weight",
  ),
  unanimous: flag.describe("Every juror answered, and all are on one side by their own word"),
  unconfirmed: texts.describe("Jurors who are counted with others by the judge's word alone"),
  expect: text.nullable().describe("The position that must win for an exit status of 0"),
  exit: z.number().describe("The command's exit status"),
  debated: flag.describe("There was a round two"),
  shifts: texts.describe("Who changed position"),
  agreements: texts.describe("The winning side's reasons"),
  dissents: texts.describe("Everyone else's positions and reasons"),
  weighted: flag.describe("A juror that answered has a weight other than 1"),
  foreman: text.nullable().describe("The foreman's summary"),
  timestamp: text.describe("When it began"),
  jurors: z.array(z.object({
    name: text,
    model: text,
    position: text.nullable().describe("Its last position. Null for an absent juror"),
    reasons: texts,
    weight: z.number(),
    mocked: flag.describe("It is scripted"),
    via: text.describe("Its connection's type"),
    original_position: text.nullable().describe("Its blind answer"),
    changed_mind: flag.describe("It changed sides in round two"),
    rebuttal: text.nullable().describe("What it said to the others in round two"),
    error: text.nullable().describe("Why its call failed"),
  })).describe("Each juror's `name`, `model`, `weight` and `reasons`"),
  tally: Sides.describe("Each side's `position`, `jurors` and `weight`, at the end"),
  firstTally: Sides.describe("Each side's `position`, `jurors` and `weight`, in the blind round"),
  groupings: z.array(z.object({ by: text, groups: z.array(texts).nullable() })).describe(
    "The `groups` into which the wordings were sorted, and `by` whom. If null, they stayed apart",
  ),
  labels: texts.describe("What to know before acting on it"),
  secrets: texts.describe("Where jurors got a marker in place of a secret"),
  outcome: z.object({ position: text.nullable() }).nullable()
    .describe("The `position` that you recorded as right, which is null if none was"),
  trackRecord: TrackRecord.optional().describe(
    "How often the same models were `right`, out `of` how many: on verdicts `like` this one, with its `split`, on `all`, and for the `bestMember`'s `model`. `summary` says it in words",
  ),
  simulated: flag.describe("It is a demo, with scripted jurors"),
});
export type JuryResult = z.infer<typeof JuryResult>;

export function juryResult(jury: Jury, { title, url }: ReportContext): JuryResult {
  const { id, status, question, topic, debated, outcome, simulated, digest } = jury;
  const { code, exit, label, tally, unanimous, labels } = juryVerdict(jury);
  const sidesOf = (tally: Tally | null) =>
    tally &&
    tally.sides.map(({ position, seats, weight }) => ({
      position,
      jurors: seats.map((seat) => nameOf(jury, seat)),
      weight,
    }));
  return {
    id,
    title,
    status,
    url,
    question,
    topic,
    code,
    label,
    verdict: tally?.winner?.position ?? null,
    confidence: tally?.confidence ?? null,
    split: tally?.split ?? null,
    unanimous,
    unconfirmed: unconfirmedSeats(tally).map((seat) => nameOf(jury, seat)),
    expect: jury.expect,
    exit,
    debated,
    secrets: secretsWithheld(jury),
    shifts: shiftsOf(jury),
    agreements: agreementsOf(jury),
    dissents: dissentsOf(jury),
    weighted: jury.jurors.some(({ first, weight }) => first && weight !== 1),
    foreman: jury.foreman?.text ? withNames(jury, jury.foreman.text) : null,
    timestamp: new Date(jury.createdAt).toISOString(),
    jurors: jury.jurors.map((juror) => {
      const { name, model, type } = seatOf(jury, juror.seat);
      return {
        name,
        model,
        position: lastOpinion(juror)?.position ?? null,
        reasons: lastOpinion(juror)?.reasons.map((reason) => withNames(jury, reason)) ?? [],
        weight: juror.weight,
        mocked: type === "scripted",
        via: type,
        original_position: juror.first?.position ?? null,
        changed_mind: changedMind(jury, juror),
        rebuttal: juror.second?.rebuttal ? withNames(jury, juror.second.rebuttal) : null,
        error: juror.error,
      };
    }),
    tally: sidesOf(tally),
    firstTally: sidesOf(firstTally(jury)),
    groupings: [jury.grouping, jury.regrouping].filter((grouping) => grouping !== null)
      .map(({ by, groups }) => ({ by: nameOf(jury, by), groups })),
    labels,
    outcome,
    simulated,
    calls: jury.spent.calls,
    usage: usageResult(jury.spent),
    digest,
  };
}
