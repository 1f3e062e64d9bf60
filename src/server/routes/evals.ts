import * as z from "zod";
import { EvalRequest } from "../../contract/eval_requests.ts";
import { JuryPreview } from "../../contract/previews.ts";
import { conveneEval, planEval } from "../../engine/eval/convene.ts";
import { EvalResult } from "../../reports/eval/result.ts";
import { PastBugsResult } from "../../reports/eval/review_result.ts";
import { about, json, routes } from "../context.ts";
import { resultFor } from "../results.ts";

const EvalPreview = JuryPreview.pick({
  jurors: true,
  council: true,
  debate: true,
  settings: true,
  estimate: true,
})
  .extend({
    questions: z.int(),
    commits: z.array(z.object({ commit: z.string(), subject: z.string() })).describe(
      "The fixes of a repository that would be reviewed",
    ),
  });
const estimated = { estimate: JuryPreview.shape.estimate };

export const evalRoutes = routes()
  .post(
    "/evals",
    about(
      "Measure a council on questions with known answers, or on past bugs; follow it under /meetings",
      z.union([EvalResult.extend(estimated), PastBugsResult.extend(estimated)]),
    ),
    json(EvalRequest),
    async (c) => {
      const plan = await planEval(c.env.app, c.req.valid("json"));
      const state = await conveneEval(c.env.app, plan);
      return c.json({ ...resultFor(c, state), estimate: plan.estimate }, 201);
    },
  )
  .post(
    "/evals/preview",
    about(
      "Check a question file or a repository, and say what its eval would cost. Nothing starts",
      EvalPreview,
    ),
    json(EvalRequest),
    async (c) => {
      const { particulars, estimate } = await planEval(c.env.app, c.req.valid("json"));
      const { seats, members, council, debate, settings, questions, repository } = particulars;
      const jurors = seats.slice(0, members);
      const commits = (repository?.bugs ?? []).map(({ commit, subject }) => ({ commit, subject }));
      return c.json({
        jurors,
        council,
        debate,
        settings,
        estimate,
        questions: questions.length,
        commits,
      });
    },
  );
