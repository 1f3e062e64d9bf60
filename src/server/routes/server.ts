import * as z from "zod";
import { VERSION } from "../../host/version.ts";
import { plural } from "../../lib/format.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { about, json, routes } from "../context.ts";

const ServerState = z.object({
  url: z.string(),
  version: z.string(),
  pid: z.number(),
  dataDir: z.string(),
  background: z.boolean(),
  startedAt: z.number(),
  meetings: z.number().describe("How many are queued or running"),
});
const Token = z.object({ token: z.string() });

export const serverRoutes = routes()
  .get("/server", about("The server's state", ServerState), (c) => {
    const { app, lifetime } = c.env;
    return c.json({
      url: new URL(c.req.url).origin,
      version: VERSION,
      pid: Deno.pid,
      dataDir: app.store.dataDir,
      background: lifetime.background,
      startedAt: lifetime.startedAt,
      meetings: app.scheduler.busy,
    });
  })
  .post(
    "/server/stop",
    about("Stop the server", z.object({ stopping: z.literal(true) })),
    json(z.strictObject({ confirmed: z.boolean().optional() })),
    (c) => {
      const { app: { scheduler }, lifetime } = c.env;
      if (scheduler.busy && !c.req.valid("json").confirmed) {
        const message = `Stopping the server interrupts ${
          plural(scheduler.busy, "meeting")
        }, to be resumed later.`;
        throw new Refusal("needs-confirmation", message);
      }
      setTimeout(() => lifetime.end(), 5); // After this answer has left.
      return c.json({ stopping: true });
    },
  )
  .post(
    "/session",
    about("Exchange a sign-in link's token for the credential to keep", Token),
    (c) => c.json({ token: c.var.caller.token }),
  )
  .post(
    "/session/ticket",
    about("Make a token that signs in once, within two minutes", Token),
    (c) => {
      if (!c.var.caller.device) return c.json({ token: c.env.access.owner.newTicket() });
      throw new Refusal(
        "forbidden",
        "A ticket signs in as the owner, so a device cannot have one.",
      );
    },
  );
