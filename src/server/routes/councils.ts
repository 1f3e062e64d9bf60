import * as z from "zod";
import { editCouncil, saveCouncil } from "../../connections/save_council.ts";
import { exportCouncil, importCouncil } from "../../connections/share_council.ts";
import { CouncilEdit, CouncilRequest, CouncilView } from "../../contract/council.ts";
import { Imported, ImportRequest, SharedCouncil } from "../../contract/shared_council.ts";
import { about, json, routes } from "../context.ts";

const DefaultChoice = z.strictObject({
  council: z.string().nullable().describe("Null returns to seating the ready connections."),
});

export const councilRoutes = routes()
  .get(
    "/councils",
    about("List the saved councils", z.array(CouncilView)),
    async (c) => c.json(await c.env.app.roster.councils.list()),
  )
  .post("/councils", about("Save a council", CouncilView), json(CouncilRequest), async (c) => {
    const { catalog, roster, scheduler } = c.env.app;
    const request = c.req.valid("json");
    const from = request.from ? await scheduler.read(catalog.resolve(request.from).id) : undefined;
    return c.json(await saveCouncil(roster, request, from), 201);
  })
  .post(
    "/councils/import",
    about("Save a shared council, and add the connections that it lacks", Imported),
    json(ImportRequest),
    async (c) => c.json(await importCouncil(c.env.app.roster, c.req.valid("json")), 201),
  )
  .get(
    "/councils/:name/export",
    about("A council to share, without keys or header values", SharedCouncil),
    async (c) =>
      c.json(await exportCouncil(c.env.app.roster, c.req.param("name")), 200, {
        "content-disposition": 'attachment; filename="moot-council.json"',
      }),
  )
  .put(
    "/councils/default",
    about("Choose the default council", CouncilView.nullable()),
    json(DefaultChoice),
    async (c) => c.json(await c.env.app.roster.councils.setDefault(c.req.valid("json").council)),
  )
  .get(
    "/councils/:name",
    about("One council", CouncilView),
    async (c) => c.json(await c.env.app.roster.councils.find(c.req.param("name"))),
  )
  .patch(
    "/councils/:name",
    about("Rename a council, or replace its members, settings or jury", CouncilView),
    json(CouncilEdit),
    async (c) =>
      c.json(await editCouncil(c.env.app.roster, c.req.param("name"), c.req.valid("json"))),
  )
  .delete(
    "/councils/:name",
    about("Remove a council; its connections stay", CouncilView),
    async (c) => c.json(await c.env.app.roster.councils.remove(c.req.param("name"))),
  );
