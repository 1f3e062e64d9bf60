import * as z from "zod";
import { AlikeRequest, Keep, LabelChange } from "../../contract/history_requests.ts";
import {
  Alike,
  Deletion,
  HistoryPage,
  Overview,
  Recalled,
  Retention,
  Summary,
} from "../../contract/history_responses.ts";
import { expandHome, realLocation } from "../../workspace/paths.ts";
import { about, idOf, json, query, routes } from "../context.ts";
import { eventStream } from "../event_stream.ts";

/** Changes within this time reach a viewer as one. */
const GATHER_MS = 50;

const whole = (what: string) =>
  z.string().regex(/^\d+$/, `${what} must be a whole number.`).transform(Number).optional();
const archived = z.stringbool("`archived` must be true or false.");
const confirmed = z.boolean().optional().describe("Accepts what retention would then delete.");

const ListQuery = z.object({
  search: z.string().optional().describe('Every word or "quoted phrase" must occur.'),
  tag: z.union([z.string(), z.array(z.string())]).optional(),
  project: z.string().optional(),
  archived: archived.optional().describe("Left out, a search covers the archive too, last"),
  offset: whole("The offset"),
  limit: whole("The limit").describe("50 by default."),
});
const NO_WORDS = "Say which words to recall.";
const RecallQuery = z.object({ words: z.string(NO_WORDS).regex(/[^\s"]/, NO_WORDS) });

export const historyRoutes = routes()
  .get(
    "/meetings",
    about("List or search meetings and juries", HistoryPage),
    query(ListQuery),
    async (c) => {
      const { tag = [], ...rest } = c.req.valid("query");
      return c.json(
        await c.env.app.history.list({ ...rest, tags: [tag].flat() }, c.req.raw.signal),
      );
    },
  )
  .get(
    "/meetings/:id/labels",
    about("Its summary in the history", Summary),
    (c) => c.json(c.env.app.catalog.resolve(idOf(c))),
  )
  .patch(
    "/meetings/:id/labels",
    about("Rename, pin, tag, file or archive it", Summary),
    json(LabelChange.extend({ confirmed })),
    async (c) => {
      const { confirmed, ...change } = c.req.valid("json");
      return c.json(await c.env.app.history.label(idOf(c), change, confirmed));
    },
  )
  .get(
    "/meetings/:id/deletion",
    about("What deleting it would remove", Deletion),
    async (c) => c.json(await c.env.app.history.deletion(idOf(c))),
  )
  .delete(
    "/meetings/:id",
    about("Delete it for good", Summary),
    async (c) => c.json(await c.env.app.history.delete(idOf(c))),
  )
  .get(
    "/history",
    about("The tags and projects in use, and what retention removes next", Overview),
    query(z.object({ archived: archived.default(false) })),
    async (c) => c.json(await c.env.app.history.overview(c.req.valid("query").archived)),
  )
  .get(
    "/history/changes",
    about("Hear when the history changes", "text/event-stream"),
    (c) =>
      eventStream(c, ({ send }) => {
        // Whatever changed before the viewer connected.
        send("changed", {});
        let timer: ReturnType<typeof setTimeout> | undefined;
        return c.env.app.catalog.onChange(() => {
          timer ??= setTimeout(() => {
            timer = undefined;
            send("changed", {});
          }, GATHER_MS);
        });
      }),
  )
  .get(
    "/recall",
    about("Find what was decided", z.array(Recalled)),
    query(RecallQuery),
    async (c) => c.json(await c.env.app.history.recall.find(c.req.valid("query").words)),
  )
  .post(
    "/recall/alike",
    about("Earlier verdicts on a question like this one. Nothing starts", z.array(Alike)),
    json(AlikeRequest),
    async (c) => {
      const { folder, ...asked } = c.req.valid("json");
      const real = folder ? realLocation(expandHome(folder)) : undefined;
      const { history, catalog, statistics } = c.env.app;
      const found = await history.recall.alike({ ...asked, folder: real });
      return c.json(
        await Promise.all(found.map(async (each) => (
          { ...each, turnedOutWrong: await statistics.turnedOutWrong(catalog.resolve(each.id)) }
        ))),
      );
    },
  )
  .get(
    "/settings",
    about("Retention, and the space used", Retention),
    async (c) => c.json(await c.env.app.history.retention()),
  )
  .put(
    "/settings",
    about("Choose how many meetings to keep", Retention),
    json(z.strictObject({ keep: Keep, confirmed })),
    async (c) => {
      const { keep, confirmed } = c.req.valid("json");
      await c.env.app.history.setKeep(keep, confirmed);
      return c.json(await c.env.app.history.retention());
    },
  );
