// Weight rules, and the record that they may be drawn from.
import { seatOf } from "../core/proceeding.ts";
import { Refusal } from "../core/refusal.ts";
import { LEAST_WEIGHT, MOST_WEIGHT } from "./fitting.ts";
import { countingOf } from "./grouping.ts";
import { type Jury, present } from "./state.ts";
import { finalTally } from "./tally.ts";
import { ANY_TOPIC, topicName } from "./topics.ts";
import { sameWording } from "./wording.ts";

export interface WeightRule {
  /** A rule follows the model, whichever connection seats it. */
  model: string;
  topic: string;
  multiplier: number;
  at: number;
}

/** The first rule for the model on the topic, else on any topic, else 1. */
export function weightFor(rules: Omit<WeightRule, "at">[], model: string, topic: string): number {
  const on = (about: string) => rules.find((rule) => rule.model === model && rule.topic === about);
  return (on(topic) ?? on(ANY_TOPIC))?.multiplier ?? 1;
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
  jurors: { model: string; dissented: boolean; right: boolean | null; side?: number }[];
}

export function recordOf(jury: Jury): JuryRecord | null {
  const tally = finalTally(jury);
  if (jury.simulated || !tally) return null;
  const { id, topic, updatedAt, outcome } = jury;
  const counting = countingOf(jury);
  const jurors = present(jury).map((juror) => ({
    model: seatOf(jury, juror.seat).model,
    side: tally.sides.findIndex(({ seats }) => seats.includes(juror.seat)),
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
