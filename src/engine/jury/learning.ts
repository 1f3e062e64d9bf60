// The weight rules, and how past juries went. None of a jury's words are kept here.
import * as z from "zod";
import type { Roster } from "../../connections/roster.ts";
import { once } from "../../lib/once.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { countingOf } from "../../rules/jury/grouping.ts";
import { type Proposal, propose } from "../../rules/jury/proposals.ts";
import type { Jury } from "../../rules/jury/state.ts";
import { finalTally } from "../../rules/jury/tally.ts";
import { ANY_TOPIC, topicName, TOPICS } from "../../rules/jury/topics.ts";
import {
  type JuryRecord,
  parseRule,
  recordOf,
  type Score,
  scoreboard,
  type WeightRule,
} from "../../rules/jury/weights.ts";
import { findWording, sameWording } from "../../rules/jury/wording.ts";
import type { Proceeding } from "../../rules/procedures.ts";
import type { Store, Table } from "../../store/store.ts";
import { EvalLessons } from "../eval/lessons.ts";

const Decided = z.object({ model: z.string(), topic: z.string(), at: z.number() });
const Record = z.object({
  id: z.string(),
  topic: z.string(),
  at: z.number(),
  jurors: z.array(
    z.object({
      model: z.string(),
      dissented: z.boolean(),
      right: z.boolean().nullable(),
      side: z.number().optional(),
    }),
  ),
});

const keyOf = ({ model, topic }: { model: string; topic: string }): string => `${topic}|${model}`;

export class Learning {
  #rules: Table<WeightRule>;
  #dismissals: Table<{ at: number }>;
  #evals: EvalLessons;
  #records: Table<JuryRecord>;

  /** The ids of juries that have had an outcome. */
  readonly scored: () => Promise<Set<string>> = once(async () => {
    const records = await this.#records.list();
    const known = records.filter(({ jurors }) => jurors.some(({ right }) => right !== null));
    return new Set(known.map(({ id }) => id));
  });

  constructor(
    store: Store,
    private roster: Roster,
    private onRules: (rules: WeightRule[]) => Promise<void>,
  ) {
    this.#rules = store.table("weights", Decided.extend({ multiplier: z.number() }));
    this.#dismissals = store.table("dismissed-weights", z.object({ at: z.number() }));
    this.#evals = new EvalLessons(store);
    this.#records = store.table("jury-records", Record);
  }

  rules(): Promise<WeightRule[]> {
    return this.#rules.list();
  }

  async topics(): Promise<string[]> {
    const own = (await this.rules()).map(({ topic }) => topic).filter((each) => each !== ANY_TOPIC);
    return [...new Set([...TOPICS, ...own])];
  }

  async learn(text: string): Promise<WeightRule> {
    const { juror, topic, multiplier } = parseRule(text);
    const rule = { model: await this.#modelNamed(juror), topic, multiplier, at: Date.now() };
    await this.#rules.put(keyOf(rule), rule);
    await this.onRules(await this.rules());
    return rule;
  }

  async unlearn(juror: string, topic: string): Promise<WeightRule> {
    const key = keyOf({ model: await this.#modelNamed(juror), topic: topicName(topic) });
    const rule = await this.#rules.get(key);
    if (!rule) {
      throw new Refusal(
        "not-found",
        `There is no rule for ${juror} on ${topic}. See \`moot weights\`.`,
      );
    }
    await this.#rules.delete(key);
    await this.onRules(await this.rules());
    return rule;
  }

  async approve(proposed: Omit<WeightRule, "at">[]): Promise<WeightRule[]> {
    const rules = proposed.map((rule) => ({ ...rule, at: Date.now() }));
    for (const rule of rules) await this.#rules.put(keyOf(rule), rule);
    await this.onRules(await this.rules());
    return rules;
  }

  /** An outcome scores the jury as the owner saw it, so one that sits again is not scored again. */
  async note(state: Proceeding): Promise<void> {
    if (state.procedure === "eval") await this.#evals.note(state);
    if (state.procedure === "jury" && !state.outcome) await this.score(state);
  }

  async score(jury: Jury): Promise<void> {
    const record = recordOf(jury);
    await (record ? this.#records.put(jury.id, record) : this.#records.delete(jury.id));
    if (jury.outcome) (await this.scored()).add(jury.id);
  }

  async forget(id: string): Promise<void> {
    await this.#records.delete(id);
    await this.#evals.forget(id);
  }

  async scoreboard(): Promise<Score[]> {
    return scoreboard(await this.#records.list());
  }

  async proposal(): Promise<Proposal | null> {
    const dismissedAt = Math.max(0, ...(await this.#dismissals.list()).map(({ at }) => at));
    const records = await this.#records.list();
    return propose(records, await this.#evals.list(), await this.rules(), dismissedAt);
  }

  dismiss(): Promise<void> {
    return this.#dismissals.put("latest", { at: Date.now() });
  }

  /** A model's own id comes first, as a proposal names one. Its connection may be gone by now. */
  async #modelNamed(juror: string): Promise<string> {
    const { connections } = this.roster;
    const known = [
      ...await connections.list(false),
      ...await this.rules(),
      ...await this.scoreboard(),
    ];
    if (known.some(({ model }) => model === juror)) return juror;
    return (await this.roster.describe(await connections.find(juror))).model;
  }
}

/** The position that the owner means: by any juror's words for it, or "none". */
export function outcomeFrom(jury: Jury, given: string | null): string | null {
  const tally = jury.status === "complete" && finalTally(jury);
  if (jury.simulated) {
    throw new Refusal("conflict", "A simulated jury never counts toward learning.");
  }
  if (!tally) {
    throw new Refusal("conflict", "This jury has reached no tally, so there is nothing to score.");
  }
  if (given === null) return null;
  const held = tally.sides.map(({ position }) => position);
  const stated = jury.jurors.flatMap(({ first, second }) => [first, second])
    .flatMap((opinion) => opinion?.position ?? []);
  const known = findWording([...stated, ...jury.options], given);
  if (known) {
    const counting = countingOf(jury);
    const label = counting.labelOfWords(known);
    return held.find((position) => sameWording(counting.labelOfWords(position), label)) ?? known;
  }
  if (sameWording(given, "none")) return null;
  throw new Refusal(
    "invalid",
    `No juror said "${given}". Give one of ${held.map((each) => `"${each}"`).join(", ")}, or none.`,
  );
}
