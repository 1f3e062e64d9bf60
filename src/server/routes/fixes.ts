import * as z from "zod";
import { FixRequest } from "../../contract/fix_request.ts";
import { MeetingPreview } from "../../contract/previews.ts";
import { about, idOf, json, routes } from "../context.ts";
import { reportContext } from "../results.ts";

export const fixRoutes = routes().post(
  "/meetings/:id/fix",
  about(
    "Start a meeting that fixes a review's findings",
    MeetingPreview.extend({ id: z.string(), url: z.string(), title: z.string().optional() }),
  ),
  json(FixRequest),
  async (c) => {
    const { conveneFix } = await import("../../engine/meeting/fix.ts");
    const convened = await conveneFix(c.env.app, idOf(c), c.req.valid("json"));
    return c.json({ ...convened, url: reportContext(c, convened.id).url }, 201);
  },
);
