import * as z from "zod";
import { HermesSetup } from "../../integrations/hermes/link.ts";
import { about, json, routes } from "../context.ts";

const Home = z.object({ home: z.string().nullable().describe("The linked home, if any.") });
const SetupRequest = z.strictObject({
  install: z.boolean().default(false).describe("Consent to installing Hermes if it is missing."),
});

export const hermesRoutes = routes()
  .get(
    "/hermes",
    about("The Hermes home that verdicts are mirrored into", Home),
    async (c) => c.json({ home: await c.env.app.hermes.home() }),
  )
  .post(
    "/hermes/setup",
    about("Give Hermes the providers and the council skill, and mirror verdicts", HermesSetup),
    json(SetupRequest),
    async (c) => {
      const { roster, hermes, scheduler } = c.env.app;
      const connections = await roster.connections.list();
      const setup = await hermes.setup(connections, c.req.valid("json").install);
      await hermes.renewMirrors((id) => scheduler.read(id));
      return c.json(setup);
    },
  )
  .delete(
    "/hermes/setup",
    about("Take all of that out of Hermes' home again", Home),
    async (c) => c.json({ home: await c.env.app.hermes.remove() }),
  );
