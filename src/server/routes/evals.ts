import * as z from "zod";
import { EvalRequest } from "../../contract/eval_requests.ts";
import { JuryPreview } from "../../contract/previews.ts";
import { conveneEval, planEval } from "../../engine/eval/convene.ts";
import { EvalResult } from "../../reports/eval/result.ts";
import { about, json, routes } from "../context.ts";
import { resultFor } from "../results.ts";

const EvalPreview = JuryPreview.pick({ jurors: true, debate: true, settings: true, estimate: true })
  .extend({ questions: z.int() });

export const evalRoutes = routes()
  .post(
    "/evals",
    about(
      "Measure a council on questions with known answers; follow it under /meetings",
      EvalResult.extend({ estimate: JuryPreview.shape.estimate }),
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
    about("Check a question file, and say what its eval would cost. Nothing starts", EvalPreview),
    json(EvalRequest),
    async (c) => {
      const { particulars, estimate } = await planEval(c.env.app, c.req.valid("json"));
      const { seats, members, debate, settings, questions } = particulars;
      const jurors = seats.slice(0, members);
      return c.json({ jurors, debate, settings, estimate, questions: questions.length });
    },
  );
