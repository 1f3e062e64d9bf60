import * as z from "zod";
import { DismissRequest, SavedDismissal } from "../../contract/dismissals.ts";
import { about, idOf, json, query, routes } from "../context.ts";

const dismissing = () => import("../../engine/review/dismiss.ts");

export const dismissalRoutes = routes()
  .post(
    "/meetings/:id/dismissals",
    about("Keep a finding aside in later reviews of its repository", SavedDismissal),
    json(DismissRequest),
    async (c) => {
      const { dismissFinding } = await dismissing();
      return c.json(await dismissFinding(c.env.app, idOf(c), c.req.valid("json")), 201);
    },
  )
  .get(
    "/dismissals",
    about("List dismissals: all, or those of a folder's repository", z.array(SavedDismissal)),
    query(z.object({ path: z.string().optional() })),
    async (c) => {
      const { path } = c.req.valid("query");
      const all = await c.env.app.store.dismissals.list();
      const { repositoryOf } = await import("../../engine/review/dismissals_in_force.ts");
      const repository = path && await repositoryOf(path);
      return c.json(all.filter((each) => !repository || each.repository === repository));
    },
  )
  .delete("/dismissals/:id", about("Undo a dismissal", SavedDismissal), async (c) => {
    const { undoDismissal } = await dismissing();
    return c.json(await undoDismissal(c.env.app.store, c.req.param("id")));
  });
