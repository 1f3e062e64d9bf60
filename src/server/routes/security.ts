import * as z from "zod";
import { installAgentsec } from "../../security/agentsec.ts";
import { ProbeTarget } from "../../security/boundaries.ts";
import { LabRequest } from "../../security/lab.ts";
import {
  AgentsecReport,
  LabResult,
  measureAll,
  reportWithAgentsec,
  runInLab,
  ScoreLimit,
  SecurityOverview,
  securityOverview,
  setScoreLimit,
} from "../../security/overview.ts";
import { about, json, routes } from "../context.ts";

const Limit = z.strictObject({ limit: ScoreLimit });
const AgentsecRequest = z.strictObject({
  ...ProbeTarget.shape,
  confirmed: z.boolean().default(false).describe("Accepts that it contacts outside hosts."),
});

export const securityRoutes = routes()
  .get(
    "/security",
    about("Each member's boundaries, as last measured", SecurityOverview),
    async (c) => c.json(await securityOverview(c.env.app)),
  )
  .post(
    "/security/measure",
    about("Measure every boundary with the built-in probe", SecurityOverview),
    async (c) => {
      await measureAll(c.env.app);
      return c.json(await securityOverview(c.env.app));
    },
  )
  .put(
    "/security/limit",
    about("Set the highest score that a level may have", Limit),
    json(Limit),
    async (c) => {
      const { limit } = c.req.valid("json");
      await setScoreLimit(c.env.app.store, limit);
      return c.json({ limit });
    },
  )
  .post(
    "/security/lab",
    about("Measure a named configuration or a container image", LabResult),
    json(LabRequest),
    async (c) => c.json(await runInLab(c.env.app.store, c.req.valid("json"))),
  )
  .post(
    "/security/agentsec/install",
    about("Install agentsec-pack", z.object({ path: z.string() })),
    async (c) => c.json({ path: await installAgentsec(c.env.app.store.dataDir) }),
  )
  .post(
    "/security/agentsec/run",
    about("Run agentsec-pack's probe inside a boundary", AgentsecReport),
    json(AgentsecRequest),
    async (c) => {
      const { confirmed, ...target } = c.req.valid("json");
      return c.json(await reportWithAgentsec(c.env.app.store, target, confirmed));
    },
  );
