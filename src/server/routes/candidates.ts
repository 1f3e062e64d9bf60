import * as z from "zod";
import { Result } from "../../reports/results.ts";
import { about, idOf, json, query, routes } from "../context.ts";
import { resultFor } from "../results.ts";

const candidates = () => import("../../engine/meeting/candidate.ts");

const path = z.string().optional().describe("Where the repository is now, if it has moved.");
const Target = z.object({ commit: z.string(), repository: z.string(), branch: z.string() });
const ApplyRequest = z.strictObject({
  commit: z.string().optional().describe("Refuses if this is no longer the candidate's commit."),
  confirmed: z.boolean().optional().describe("Needed when the council did not approve it."),
  branch: z.string().optional().describe("Refuses if another branch is checked out."),
  path,
});
const Applied = z.object({
  id: z.string(),
  commit: z.string(),
  merge: z.string(),
  branch: z.string(),
  uncommitted: z.boolean().describe(
    "A fix of uncommitted work: the files changed, and no commit was made.",
  ),
  warning: z.string().nullable().describe("Names the implementer's files that were left out."),
});
const DiscardRequest = z.strictObject({ confirmed: z.boolean().default(false), path });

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
  .get(
    "/meetings/:id/target",
    about("The repository and branch that Apply would merge into", Target),
    query(z.object({ path })),
    async (c) => {
      const { applyTarget } = await candidates();
      return c.json(await applyTarget(c.env.app, idOf(c), c.req.valid("query").path));
    },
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
      return c.json(resultFor(c, await discard(c.env.app, idOf(c), c.req.valid("json"))));
    },
  );
