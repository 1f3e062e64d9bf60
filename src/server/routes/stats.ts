import { OutcomeRequest, Stats } from "../../contract/stats.ts";
import { recordMeetingOutcome } from "../../engine/meeting/outcome.ts";
import { MeetingResult } from "../../reports/meeting/result.ts";
import { about, idOf, json, routes } from "../context.ts";
import { resultFor } from "../results.ts";

export const statsRoutes = routes()
  .get(
    "/stats",
    about("Spending by month, model and repository, and each model's work", Stats),
    async (c) => c.json(await c.env.app.statistics.totals()),
  )
  .post(
    "/meetings/:id/outcome",
    about("Record whether a meeting's verdict turned out right, or clear that", MeetingResult),
    json(OutcomeRequest),
    async (c) =>
      c.json(resultFor(c, await recordMeetingOutcome(c.env.app, idOf(c), c.req.valid("json")))),
  );
