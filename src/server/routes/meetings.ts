import * as z from "zod";
import {
  MeetingRequest,
  MessageRequest,
  ReconveneRequest,
  ResumeRequest,
} from "../../contract/meeting_requests.ts";
import { convene } from "../../engine/convene.ts";
import { conveneMeeting, previewMeeting } from "../../engine/meeting/convene.ts";
import { demoMeeting } from "../../engine/meeting/demo.ts";
import { reconveneMeeting, speak } from "../../engine/meeting/steer.ts";
import { runnerOf } from "../../engine/procedures.ts";
import { EXPORT_FORMATS, FORMAT_NAMES } from "../../reports/formats.ts";
import { Result } from "../../reports/results.ts";
import { MeetingPreview } from "../../contract/previews.ts";
import { about, idOf, json, parse, query, routes } from "../context.ts";
import { eventStream } from "../event_stream.ts";
import { reportContext, resultFor, resultWithTrackRecord } from "../results.ts";

const Seq = z.string().regex(/^\d+$/, "The event to go on from must be a whole number.");
const EventsQuery = z.object({
  after: Seq.optional().describe("The last event already seen. Last-Event-ID does the same."),
  signals: z.enum(["true", "false"]).optional().describe(
    "False leaves out the words as they stream.",
  ),
});
const ExportQuery = z.object({
  format: z.enum(FORMAT_NAMES, `The format must be one of ${FORMAT_NAMES.join(", ")}.`).default(
    "markdown",
  ),
});
const Started = MeetingPreview.extend({
  id: z.string(),
  url: z.string(),
  title: z.string().optional().describe("A review's: its repository and branch"),
});
const Estimated = MeetingPreview.extend({
  changed: z.array(z.string()).optional().describe("The files of the change under review"),
});
const DemoRequest = z.strictObject({
  paced: z.boolean().default(true),
  review: z.boolean().default(false).describe("Play the scripted review"),
});

export const meetingRoutes = routes()
  .post(
    "/meetings",
    about("Start a meeting", Started),
    json(MeetingRequest),
    async (c) => {
      const convened = await conveneMeeting(c.env.app, c.req.valid("json"));
      return c.json({ ...convened, url: reportContext(c, convened.id).url }, 201);
    },
  )
  .post(
    "/estimate",
    about("Who would sit, and what it would cost", Estimated),
    json(MeetingRequest),
    async (c) => c.json(await previewMeeting(c.env.app, c.req.valid("json"))),
  )
  .post("/demo", about("Play the scripted meeting", Result), json(DemoRequest), async (c) => {
    const { paced, review } = c.req.valid("json");
    const demo = review
      ? (await import("../../engine/meeting/demo_review.ts")).demoReview
      : demoMeeting;
    const state = await convene(c.env.app, { paced }, demo);
    return c.json(resultFor(c, state), 201);
  })
  .get(
    "/meetings/:id",
    about("A meeting's or jury's result so far", Result),
    async (c) => c.json(await resultWithTrackRecord(c, await c.env.app.scheduler.read(idOf(c)))),
  )
  .get(
    "/meetings/:id/events",
    about("Follow the log", "text/event-stream"),
    query(EventsQuery),
    (c) => {
      const { after = "0", signals } = c.req.valid("query");
      const seq = Number(parse(Seq, c.req.header("last-event-id") ?? after));
      const quiet = signals === "false";
      return eventStream(c, ({ send, end }) =>
        c.env.app.scheduler.watch(idOf(c), seq, {
          event: (entry) => send("log", entry, entry.seq),
          caughtUp: (live) => send("live", quiet ? { ...live, speech: {}, checks: {} } : live),
          publish: (update) =>
            quiet && !["trouble", "waiting"].includes(update.type) || send("signal", update),
          end,
        }));
    },
  )
  .get(
    "/meetings/:id/export",
    about("Export it", "application/octet-stream"),
    query(ExportQuery),
    async (c) => {
      const { format } = c.req.valid("query");
      const { state, events } = await c.env.app.scheduler.record(idOf(c));
      const { exportAs } = await import("../../reports/exports.ts");
      const { type, extension } = EXPORT_FORMATS[format];
      return c.body(exportAs(format, state, events, reportContext(c, state.id)), 200, {
        "content-type": `${type}; charset=utf-8`,
        "content-disposition": `attachment; filename="moot-${state.id}.${extension}"`,
      });
    },
  )
  .post(
    "/meetings/:id/messages",
    about("Speak as the owner", Result),
    json(MessageRequest),
    async (c) => c.json(resultFor(c, await speak(c.env.app, idOf(c), c.req.valid("json")))),
  )
  .post(
    "/meetings/:id/pause",
    about("Pause after the running step", Result),
    async (c) => c.json(resultFor(c, await c.env.app.scheduler.pause(idOf(c)))),
  )
  .post(
    "/meetings/:id/stop",
    about("Stop now", Result),
    async (c) => c.json(resultFor(c, await c.env.app.scheduler.stop(idOf(c)))),
  )
  .post(
    "/meetings/:id/resume",
    about("Resume, with any adjustments", Result),
    json(ResumeRequest),
    async (c) => {
      const { app } = c.env;
      const listed = app.catalog.resolve(c.req.param("id"));
      const state = await runnerOf(listed).resume(app, listed.id, c.req.valid("json"));
      return c.json(resultFor(c, state));
    },
  )
  .post(
    "/meetings/:id/reconvene",
    about("Open a new session", Result),
    json(ReconveneRequest),
    async (c) =>
      c.json(resultFor(c, await reconveneMeeting(c.env.app, idOf(c), c.req.valid("json")))),
  );
