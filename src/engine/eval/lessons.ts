// What finished evals showed of each model, for fitting weights. None of their words are kept here.
import { createHash } from "node:crypto";
import * as z from "zod";
import { trialOf } from "../../rules/eval/scores.ts";
import { evaluated, type Evaluation } from "../../rules/eval/state.ts";
import type { Lesson } from "../../rules/jury/proposals.ts";
import { ANY_TOPIC } from "../../rules/jury/topics.ts";
import type { Store, Table } from "../../store/store.ts";

/** A stored value has a size limit. */
const QUESTIONS_PER_PAGE = 2000;

const Page = z.object({
  id: z.string(),
  at: z.number(),
  models: z.array(z.string()),
  questions: z.array(
    z.object({ hash: z.string(), topic: z.string(), sides: z.array(z.number().nullable()) }),
  ),
});

export class EvalLessons {
  #pages: Table<z.infer<typeof Page>>;

  constructor(store: Store) {
    this.#pages = store.table("eval-records", Page);
  }

  async note(evaluation: Evaluation): Promise<void> {
    const { id, updatedAt, juries } = evaluation;
    const models = evaluated(evaluation).map(({ model }) => model);
    const graded = evaluation.questions.flatMap(({ question, options, topic }, at) => {
      const sides = juries[at]?.blind;
      if (!sides || juries[at]?.unheard) return [];
      const asked = JSON.stringify([question, options, models.toSorted()]);
      const hash = createHash("sha256").update(asked).digest("base64").slice(0, 12);
      return [{ hash, topic: topic || ANY_TOPIC, sides }];
    });
    for (let page = 0; graded.length; page++) {
      const questions = graded.splice(0, QUESTIONS_PER_PAGE);
      await this.#pages.put(`${id}|${page}`, { id, at: updatedAt, models, questions });
    }
  }

  async forget(id: string): Promise<void> {
    for (let page = 0; await this.#pages.get(`${id}|${page}`); page++) {
      await this.#pages.delete(`${id}|${page}`);
    }
  }

  /** A question that the same models have been asked again counts once, at its latest. */
  async list(): Promise<Lesson[]> {
    const pages = (await this.#pages.list()).sort((a, b) => a.at - b.at);
    const latest = new Map(
      pages.flatMap(({ id, at, models, questions }) =>
        questions.map(({ hash, topic, sides }) =>
          [hash, { id, at, trial: trialOf(sides, models, topic) }] as const
        )
      ),
    );
    return [...Map.groupBy(latest.values(), ({ id }) => id)].map(([id, own]) => (
      { id, kind: "eval", at: own[0].at, trials: own.map(({ trial }) => trial) }
    ));
  }
}
