// The weight rules that the record suggests. Nothing changes until the owner approves them.
import { percent, plural } from "../../lib/format.ts";
import { pairedP, SIGNIFICANCE } from "../eval/statistics.ts";
import {
  creditOf,
  crossValidate,
  fitWeights,
  isTelling,
  mean,
  MOST_WEIGHT,
  type Trial,
} from "./fitting.ts";
import { ANY_TOPIC } from "./topics.ts";
import { type JuryRecord, weightFor, type WeightRule } from "./weights.ts";

/** A topic gets weights of its own once it has this many outcomes. */
const TOPIC_OUTCOMES = 100;
/** A smaller change is not worth the owner's attention. */
const LEAST_CHANGE = 0.05;
const DISSENTS_NEEDED = 2;
const DISSENT_STEP = 0.25;
const EVIDENCE_SHOWN = 10;

/** What one jury's outcome, or one eval, showed. */
export interface Lesson {
  id: string;
  kind: "jury" | "eval";
  at: number;
  trials: Trial[];
}

type Rule = Omit<WeightRule, "at">;

export interface Proposal {
  rules: (Rule & { current: number })[];
  /** In accuracy, from 0 to 1, by cross-validation. Null where no outcome bears on it. */
  gain: number | null;
  reason: string;
  /** Newest first. */
  evidence: { id: string; kind: Lesson["kind"]; note: string }[];
}

function fitRules(trials: Trial[]): Rule[] {
  const topics = Map.groupBy(trials, ({ topic }) => topic);
  const overall = fitWeights(trials);
  const rulesOn = (topic: string, weights: Map<string, number>): Rule[] =>
    [...weights].map(([model, multiplier]) => ({ model, topic, multiplier }));
  // One topic's outcomes say nothing about other topics.
  if (topics.size === 1) return rulesOn(trials[0].topic, overall);
  return [
    ...rulesOn(ANY_TOPIC, overall),
    ...[...topics].filter(([topic, own]) => topic !== ANY_TOPIC && own.length >= TOPIC_OUTCOMES)
      .flatMap(([topic, own]) => rulesOn(topic, fitWeights(own, overall))),
  ];
}

function fromOutcomes(lessons: Lesson[], rules: Rule[]): Proposal | null {
  const trials = lessons.flatMap(({ trials }) => trials);
  // A rule for a topic hides the rule for any topic, so each is fitted again if it has outcomes.
  const proposed = (seen: Trial[]): Rule[] => {
    const fitted = fitRules(seen);
    const hiding = rules.filter(({ model, topic }) =>
      seen.some((trial) => trial.topic === topic) &&
      fitted.some((rule) => rule.model === model && rule.topic === ANY_TOPIC) &&
      !fitted.some((rule) => rule.model === model && rule.topic === topic)
    ).map(({ model, topic }) => ({ model, topic, multiplier: weightFor(fitted, model, topic) }));
    return [...fitted, ...hiding];
  };
  const under = (rules: Rule[]) => (model: string, topic: string) => weightFor(rules, model, topic);
  const changes = proposed(trials)
    .map((rule) => ({ ...rule, current: weightFor(rules, rule.model, rule.topic) }));
  if (changes.every(({ current, multiplier }) => Math.abs(multiplier - current) < LEAST_CHANGE)) {
    return null;
  }
  const today = trials.map((trial) => creditOf(trial, under(rules)));
  const unseen = crossValidate(trials, (seen) => under([...proposed(seen), ...rules]));
  const now = mean(today);
  const expected = mean(unseen);
  const gain = Number((expected - now).toFixed(4));
  const isBeyondChance = pairedP(unseen, today) < SIGNIFICANCE;
  // A loss within chance is no reason to hold back, as the fit uses more of the evidence than a count.
  if (gain < 0 && isBeyondChance) return null;
  const rise = `gain of ${(100 * gain).toFixed(1)} points`;
  const outlook = `${
    gain <= 0
      ? "No gain shows yet"
      : isBeyondChance
      ? `Expect a ${rise}`
      : `A ${rise} shows, which may be chance`
  }: ${percent(expected)} right on outcomes that the fit did not see, against ${percent(now)} now.`;
  return {
    rules: changes,
    gain,
    reason: `Fitted to ${plural(trials.length, "outcome")}. ${outlook}`,
    evidence: lessons.toReversed().slice(0, EVIDENCE_SHOWN)
      .map(({ id, kind, trials }) => ({ id, kind, note: plural(trials.length, "outcome") })),
  };
}

/** A dissent shows no fault, so it is never a reason to turn a juror down. Each is heard once. */
function fromDissents(records: JuryRecord[], rules: WeightRule[]): Proposal | null {
  const dissents = records.toSorted((a, b) => b.at - a.at).flatMap(({ id, topic, at, jurors }) =>
    jurors.filter(({ dissented, right }) => dissented && right === null)
      .map(({ model }) => ({ id, topic, at, model }))
  ).filter(({ model, topic, at }) =>
    weightFor(rules, model, topic) < MOST_WEIGHT &&
    !rules.some((rule) => rule.model === model && rule.topic === topic && rule.at >= at)
  );
  const [most = []] = [...Map.groupBy(dissents, ({ model, topic }) => `${topic}|${model}`).values()]
    .sort((a, b) => b.length - a.length);
  if (most.length < DISSENTS_NEEDED) return null;
  const [{ model, topic }] = most;
  const current = weightFor(rules, model, topic);
  const multiplier = Math.min(MOST_WEIGHT, Number((current + DISSENT_STEP).toFixed(2)));
  return {
    rules: [{ model, topic, current, multiplier }],
    gain: null,
    reason:
      `On ${topic}, ${model} dissented ${most.length} times. No outcome says who was right; more weight would make its dissent harder to outvote.`,
    evidence: most.slice(0, EVIDENCE_SHOWN).map(({ id }) => ({
      id,
      kind: "jury",
      note: "dissented",
    })),
  };
}

/** A record that release 0.1.0 wrote has no sides: those who did not dissent were on one. */
const lessonOf = ({ id, topic, at, jurors }: JuryRecord): Lesson => ({
  id,
  kind: "jury",
  at,
  trials: [{
    topic,
    votes: jurors.map(({ model, right, dissented, side }, place) => (
      { voter: model, side: right ? 0 : 1 + (side ?? (dissented ? 1 + place : 0)) }
    )),
  }],
});

/** After a dismissal, nothing is proposed until there is newer evidence. */
export function propose(
  records: JuryRecord[],
  evals: Lesson[],
  rules: WeightRule[],
  dismissedAt: number,
): Proposal | null {
  const outcomes = records.filter(({ jurors }) => jurors.some(({ right }) => right !== null));
  const lessons = [...outcomes.map(lessonOf), ...evals].sort((a, b) => a.at - b.at);
  const telling = lessons.filter(({ trials }) => trials.some(isTelling));
  if (!telling.length) return fromDissents(records.filter(({ at }) => at > dismissedAt), rules);
  return telling.some(({ at }) => at > dismissedAt) ? fromOutcomes(lessons, rules) : null;
}
