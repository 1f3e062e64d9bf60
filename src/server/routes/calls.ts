import type { Context } from "hono";
import * as z from "zod";
import type { CallLog } from "../../calls/call_log.ts";
import { CallDetail, CallSummary } from "../../contract/calls.ts";
import { printable } from "../../lib/text.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { about, type Env, query, routes } from "../context.ts";

const CallQuery = z.object({ meeting: z.string().optional().describe("Only this meeting's") });
const LogLines = z.object({ lines: z.array(z.string()) });

/** A call holds whole prompts, with every file that a member read, so a device may not see it. */
function ownersCalls(c: Context<Env>): CallLog {
  if (!c.var.caller.device) return c.env.app.roster.calls;
  throw new Refusal("forbidden", "Calls and the log can be read only on the server's own machine.");
}

export const callRoutes = routes()
  .get(
    "/calls",
    about("The latest calls to models, oldest first", z.array(CallSummary)),
    query(CallQuery),
    async (c) => {
      const calls = await ownersCalls(c).list();
      const { meeting } = c.req.valid("query");
      if (meeting === undefined) return c.json(calls);
      const { id } = c.env.app.catalog.resolve(meeting);
      return c.json(calls.filter((call) => call.meeting === id));
    },
  )
  .get(
    "/calls/:id",
    about("A call's requests and replies, without keys; the id may be `last`", CallDetail),
    async (c) => c.json(await ownersCalls(c).read(c.req.param("id"))),
  )
  .get("/logs", about("The server's log", LogLines), async (c) => {
    const calls = ownersCalls(c);
    await calls.idle();
    return c.json({ lines: calls.serverLog.lines().map(printable) });
  });
