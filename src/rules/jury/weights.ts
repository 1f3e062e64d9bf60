// Weight rules, the record that they may be drawn from, and the one rule that it suggests.
import { plural } from "../../lib/format.ts";
import { seatOf } from "../core/proceeding.ts";
import { Refusal } from "../core/refusal.ts";
import { countingOf } from "./grouping.ts";
import { type Jury, present } from "./state.ts";
import { finalTally } from "./tally.ts";
import { topicName } from "./topics.ts";
import { sameWording } from "./wording.ts";

export const LEAST_WEIGHT = 0.25;
export const MOST_WEIGHT = 3;
const STEP = 0.25;
const DISSENTS_NEEDED = 2;
const EVIDENCE_SHOWN = 10;

export interface WeightRule {
  /** A rule follows the model, whichever connection seats it. */
  model: string;
  topic: string;
  multiplier: number;
  at: number;
}

/** `juror | topic | multiplier`. For a single question, the topic may be left out. */
export function parseRule(
  text: string,
  topic?: string,
): { juror: string; topic: string; multiplier: number } {
  const parts = text.split(topic && !text.includes("|") ? "=" : "|").map((part) => part.trim());
  const [juror, about, factor] = topic && parts.length === 2 ? [parts[0], topic, parts[1]] : parts;
  const number = /^[x×]?\s*(\d*[.,]?\d+)\s*[x×]?$/i.exec(factor ?? "")?.[1];
  const multiplier = Number(number?.replace(",", "."));
  if (
    parts.length <= 3 && juror && about && about.length <= 40 && multiplier >= LEAST_WEIGHT &&
    multiplier <= MOST_WEIGHT
  ) {
    return { juror, topic: topicName(about), multiplier };
  }
  throw new Refusal(
    "invalid",
    `A rule is "juror | topic | multiplier", with a multiplier from ${LEAST_WEIGHT} to ${MOST_WEIGHT}. For example: "claude | security | 1.5".`,
  );
}

/** How one real jury went, without any of its words. */
export interface JuryRecord {
  id: string;
  topic: string;
  at: number;
  /** `right` is null until the owner records an outcome. */
  jurors: { model: string; dissented: boolean; right: boolean | null }[];
}

export function recordOf(jury: Jury): JuryRecord | null {
  const tally = finalTally(jury);
  if (jury.simulated || !tally) return null;
  const { id, topic, updatedAt, outcome } = jury;
  const counting = countingOf(jury);
  const jurors = present(jury).map((juror) => ({
    model: seatOf(jury, juror.seat).model,
    dissented: !!tally.winner && !tally.winner.seats.includes(juror.seat),
    right: outcome && outcome.position !== null &&
      sameWording(counting.finalLabel(juror), counting.labelOfWords(outcome.position)),
  }));
  return { id, topic, at: updatedAt, jurors };
}

export interface Score {
  model: string;
  topic: string;
  juries: number;
  dissents: number;
  right: number;
  wrong: number;
}

type Sat = JuryRecord["jurors"][number] & { record: JuryRecord };

/** Each model's seats on each topic. */
function careers(records: JuryRecord[]): Sat[][] {
  const seats = records.flatMap((record) => record.jurors.map((juror) => ({ ...juror, record })));
  return [...Map.groupBy(seats, ({ model, record }) => `${record.topic}|${model}`).values()];
}

export function scoreboard(records: JuryRecord[]): Score[] {
  return careers(records).map((seats) => ({
    model: seats[0].model,
    topic: seats[0].record.topic,
    juries: seats.length,
    dissents: seats.filter(({ dissented }) => dissented).length,
    right: seats.filter(({ right }) => right === true).length,
    wrong: seats.filter(({ right }) => right === false).length,
  })).sort((a, b) => a.topic.localeCompare(b.topic) || b.right - b.wrong - (a.right - a.wrong));
}

export interface Proposal {
  model: string;
  topic: string;
  current: number;
  multiplier: number;
  /** As `moot learn` takes it. */
  rule: string;
  reason: string;
  /** The juries that it rests on, newest first. */
  evidence: { id: string; note: string }[];
}

interface Case {
  /** Above zero speaks for more weight. */
  strength: number;
  seats: Sat[];
  reason: string;
}

/** An outcome counts as far as it sets a juror apart from those who sat with it. */
function fromOutcomes(career: Sat[]): Case {
  const seats = career.filter(({ right }) => right !== null);
  const shareRight = ({ jurors }: JuryRecord) =>
    jurors.filter(({ right }) => right).length / jurors.length;
  const strength = seats.reduce(
    (sum, { right, record }) => sum + Number(right) - shareRight(record),
    0,
  );
  const right = seats.filter(({ right }) => right).length;
  const standing = strength > 0 ? "better" : "worse";
  const reason = `was right in ${right} of ${
    plural(seats.length, "recorded outcome")
  }, ${standing} than the juries that it sat on.`;
  return { strength, seats, reason };
}

/** A dissent shows no fault, so it is never a reason to turn a juror down. */
function fromDissents(career: Sat[]): Case {
  const seats = career.filter(({ dissented, right }) => dissented && right === null);
  const reason =
    `dissented ${seats.length} times. No outcome says who was right; more weight would make its dissent harder to outvote.`;
  return { strength: seats.length >= DISSENTS_NEEDED ? seats.length : 0, seats, reason };
}

/** Evidence from before a rule or a dismissal has had its hearing, and is not brought again. */
export function propose(
  records: JuryRecord[],
  rules: WeightRule[],
  dismissals: Omit<WeightRule, "multiplier">[],
): Proposal | null {
  const about = ({ model, record }: Sat) => (rule: { model: string; topic: string }) =>
    rule.model === model && rule.topic === record.topic;
  const decided = [...rules, ...dismissals];
  const fresh = careers(records.toSorted((a, b) => b.at - a.at))
    .map((seats) =>
      seats.filter((seat) => decided.filter(about(seat)).every(({ at }) => at < seat.record.at))
    );
  const cases = [fromOutcomes, fromDissents].flatMap((argue) =>
    fresh.map(argue).filter(({ strength }) => Math.abs(strength) > 1e-9)
      .sort((a, b) => Math.abs(b.strength) - Math.abs(a.strength))
  );
  for (const { strength, seats, reason } of cases) {
    const [{ model, record: { topic } }] = seats;
    const current = rules.find(about(seats[0]))?.multiplier ?? 1;
    const stepped = Number((current + Math.sign(strength) * STEP).toFixed(2));
    const multiplier = Math.min(MOST_WEIGHT, Math.max(LEAST_WEIGHT, stepped));
    if (multiplier === current) continue;
    return {
      model,
      topic,
      current,
      multiplier,
      rule: `${model} | ${topic} | ${multiplier}`,
      reason: `On ${topic}, ${model} ${reason}`,
      evidence: seats.slice(0, EVIDENCE_SHOWN).map(({ record, right }) => (
        { id: record.id, note: right === null ? "dissented" : right ? "right" : "wrong" }
      )),
    };
  }
  return null;
}
