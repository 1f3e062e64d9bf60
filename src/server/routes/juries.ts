import * as z from "zod";
import { JuryDraft, JuryRequest } from "../../contract/jury_requests.ts";
import { conveneJury, previewJury } from "../../engine/jury/convene.ts";
import { recordOutcome } from "../../engine/jury/steer.ts";
import { unusedModels } from "../../engine/jury/unused_weights.ts";
import { JuryResult } from "../../reports/jury/result.ts";
import { JuryPreview } from "../../contract/previews.ts";
import { LEAST_WEIGHT, MOST_WEIGHT } from "../../rules/jury/fitting.ts";
import { about, idOf, json, query, routes } from "../context.ts";
import { resultFor } from "../results.ts";

const text = z.string().max(1000);

const Started = JuryResult.extend({ estimate: JuryPreview.shape.estimate });
const About = z.object({ model: z.string(), topic: z.string() });
const Rule = About.extend({ multiplier: z.number(), at: z.number() });
const Weights = z.object({
  rules: z.array(Rule),
  unused: z.array(z.string()).describe("The models that have rules and no connection"),
  topics: z.array(z.string()),
  scoreboard: z.array(
    About.extend({ juries: z.int(), dissents: z.int(), right: z.int(), wrong: z.int() }),
  ),
});
const Reflection = z.object({
  proposal: z.object({
    rules: z.array(About.extend({ current: z.number(), multiplier: z.number() })),
    gain: z.number().nullable().describe("In accuracy, from 0 to 1, by cross-validation"),
    reason: z.string(),
    evidence: z.array(
      z.object({
        id: z.string(),
        kind: z.enum(["jury", "eval"]),
        note: z.string(),
        title: z.string(),
      }),
    ),
  }).nullable(),
});
const Approval = z.strictObject({
  rules: z.array(z.object({
    model: text,
    topic: z.string().regex(/^[^|]{1,40}$/, "A topic has 1 to 40 characters, and no |."),
    multiplier: z.number().min(LEAST_WEIGHT).max(MOST_WEIGHT),
  })),
});

export const juryRoutes = routes()
  .post(
    "/juries",
    about("Put a question to a jury; follow it under /meetings", Started),
    json(JuryRequest),
    async (c) => {
      const { state, estimate } = await conveneJury(c.env.app, c.req.valid("json"));
      return c.json({ ...resultFor(c, state), estimate }, 201);
    },
  )
  .post(
    "/juries/preview",
    about(
      "Who would sit on a jury, with what topic, weights and cost. Nothing starts",
      JuryPreview,
    ),
    json(JuryDraft),
    async (c) => c.json(await previewJury(c.env.app, c.req.valid("json"))),
  )
  .post(
    "/juries/:id/outcome",
    about("Record which position turned out right", JuryResult),
    json(z.strictObject({ position: text.nullable().describe("Null is none of them") })),
    async (c) =>
      c.json(resultFor(c, await recordOutcome(c.env.app, idOf(c), c.req.valid("json").position))),
  )
  .delete(
    "/juries/:id/outcome",
    about("Clear the outcome", JuryResult),
    async (c) => c.json(resultFor(c, await recordOutcome(c.env.app, idOf(c), undefined))),
  )
  .get(
    "/weights",
    about("The weight rules, the topics, and each model's record", Weights),
    async (c) => {
      const { learning, roster } = c.env.app;
      const rules = await learning.rules();
      return c.json({
        rules,
        unused: await unusedModels(roster, rules),
        topics: await learning.topics(),
        scoreboard: await learning.scoreboard(),
      });
    },
  )
  .post(
    "/weights",
    about("Set a rule: juror | topic | multiplier", Rule),
    json(z.strictObject({ rule: text })),
    async (c) => c.json(await c.env.app.learning.learn(c.req.valid("json").rule)),
  )
  .delete(
    "/weights",
    about("Remove a rule", Rule),
    query(z.object({ juror: text, topic: text })),
    async (c) => {
      const { juror, topic } = c.req.valid("query");
      return c.json(await c.env.app.learning.unlearn(juror, topic));
    },
  )
  .get(
    "/reflection",
    about("The weights that the record suggests. Nothing changes", Reflection),
    async (c) => {
      const { catalog, learning } = c.env.app;
      const proposal = await learning.proposal();
      if (!proposal) return c.json({ proposal });
      const evidence = proposal.evidence.map((each) => ({
        ...each,
        title: catalog.get(each.id)?.title ?? "",
      }));
      return c.json({ proposal: { ...proposal, evidence } });
    },
  )
  .post(
    "/reflection/approval",
    about("Set a proposal's rules, all at once", z.array(Rule)),
    json(Approval),
    async (c) => c.json(await c.env.app.learning.approve(c.req.valid("json").rules)),
  )
  .post(
    "/reflection/dismissal",
    about(
      "Dismiss a proposal, until there is new evidence",
      z.object({ dismissed: z.literal(true) }),
    ),
    async (c) => {
      await c.env.app.learning.dismiss();
      return c.json({ dismissed: true });
    },
  );
