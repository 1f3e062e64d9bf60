// A jury as one JSON object: what `--json` and the API give.
import * as z from "zod";
import { secretsWithheld } from "../../contract/secrets_withheld.ts";
import { TrackRecord } from "../../contract/stats.ts";
import { STATUSES } from "../../rules/core/log.ts";
import { nameOf, seatOf } from "../../rules/core/proceeding.ts";
import { JuryCode } from "../../rules/jury/events.ts";
import { changedMind } from "../../rules/jury/grouping.ts";
import { type Jury, lastOpinion, withNames } from "../../rules/jury/state.ts";
import { firstTally, juryVerdict, type Tally, unconfirmedSeats } from "../../rules/jury/tally.ts";
import { agreementsOf, dissentsOf, shiftsOf } from "../../rules/jury/words.ts";
import type { ReportContext } from "../context.ts";
import { UsageResult, usageResult } from "../usage_result.ts";

const text = z.string();
const texts = z.array(z.string());
const flag = z.boolean();
const Sides = z.array(z.object({ position: text, jurors: texts, weight: z.number() })).nullable();

export const JuryResult = z.object({
  id: text,
  title: text,
  status: z.enum(STATUSES),
  url: text,
  question: text,
  topic: text,
  code: JuryCode,
  label: text,
  verdict: text.nullable().describe("The winning position; null in a tie, or without a quorum"),
  confidence: z.number().nullable().describe(
    "The leading share of the weight: agreement, not a chance of being right",
  ),
  split: text.nullable(),
  unanimous: flag,
  unconfirmed: texts.describe("Jurors who are counted with others by the judge's word alone"),
  expect: text.nullable().describe("The position that must win for an exit status of 0"),
  exit: z.number(),
  debated: flag,
  shifts: texts,
  agreements: texts,
  dissents: texts,
  weighted: flag,
  foreman: text.nullable(),
  timestamp: text,
  jurors: z.array(z.object({
    name: text,
    model: text,
    position: text.nullable().describe("Null for an absent juror"),
    reasons: texts,
    weight: z.number(),
    mocked: flag,
    via: text,
    original_position: text.nullable(),
    changed_mind: flag,
    rebuttal: text.nullable(),
    error: text.nullable(),
  })),
  tally: Sides,
  firstTally: Sides,
  groupings: z.array(z.object({ by: text, groups: z.array(texts).nullable() })).describe(
    "The judge's sorting of the wordings, and of round two's new ones. Null groups stayed apart",
  ),
  labels: texts.describe("What to know before acting on it"),
  secrets: texts.describe("Where jurors got a marker in place of a secret"),
  outcome: z.object({ position: text.nullable() }).nullable(),
  trackRecord: TrackRecord.optional(),
  simulated: flag,
  calls: z.number(),
  usage: UsageResult,
  digest: text,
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
