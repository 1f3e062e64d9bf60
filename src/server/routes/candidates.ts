import * as z from "zod";
import { Result } from "../../reports/results.ts";
import { about, idOf, json, routes } from "../context.ts";
import { resultFor } from "../filing.ts";

const candidates = () => import("../../engine/meeting/candidate.ts");

const ApplyRequest = z.strictObject({
  commit: z.string().optional().describe("Refuses if this is no longer the candidate's commit."),
  confirmed: z.boolean().optional().describe("Needed when the council did not approve it."),
});
const Applied = z.object({ id: z.string(), commit: z.string(), merge: z.string() });
const DiscardRequest = z.strictObject({ confirmed: z.boolean().default(false) });

export const candidateRoutes = routes()
  .get(
    "/meetings/:id/diff",
    about("The candidate's diff, as voters read it", "text/plain"),
    async (c) => c.text(await (await candidates()).candidateDiff(c.env.app, idOf(c))),
  )
  .get(
    "/meetings/:id/patch",
    about("The candidate as a patch for git apply", "text/x-diff"),
    async (c) =>
      c.body(await (await candidates()).candidatePatch(c.env.app, idOf(c)), 200, {
        "content-type": "text/x-diff",
        "content-disposition": `attachment; filename="moot-${idOf(c)}.patch"`,
      }),
  )
  .post(
    "/meetings/:id/apply",
    about("Merge the candidate's commit into the workspace", Applied),
    json(ApplyRequest),
    async (c) => c.json(await (await candidates()).apply(c.env.app, idOf(c), c.req.valid("json"))),
  )
  .post(
    "/meetings/:id/discard",
    about("Delete the candidate's branch and checkout", Result),
    json(DiscardRequest),
    async (c) => {
      const { discard } = await candidates();
      return c.json(resultFor(c, await discard(c.env.app, idOf(c), c.req.valid("json").confirmed)));
    },
  );
