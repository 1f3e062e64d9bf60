import * as z from "zod";
import { refuseOversize } from "../../contract/document_limits.ts";
import { DocumentFacts, ShownDocument } from "../../rules/core/document.ts";
import { removeKeptResults } from "../../store/kept_results.ts";
import { about, idOf, json, query, routes } from "../context.ts";

const UploadQuery = z.object({
  name: z.string("Give the file's name as ?name=.").min(1, "The file's name is empty."),
  include: z.enum(["true", "false"]).optional().describe("Send it as it is, secrets and all"),
});
const FetchRequest = z.strictObject({
  url: z.string("Give the address as `url`.").max(8000, "The address is over 8,000 characters."),
  include: z.boolean().optional().describe("Send it as it is, secrets and all"),
  publicOnly: z.boolean().optional().describe(
    "Refuse a private address, as for a paired device. Set it for an address that a model chose",
  ),
});
const Preview = z.object({ text: z.string(), more: z.boolean() });
const Picture = z.object({ url: z.string().describe("A data URL") });
const Kept = z.object({ kept: z.boolean(), documents: z.array(ShownDocument) });

export const documentRoutes = routes()
  .post(
    "/documents",
    about("Upload a file as the raw body, for a meeting's `attachments`", DocumentFacts),
    query(UploadQuery),
    async (c) => {
      const { attachments } = c.env.app;
      const { name, include } = c.req.valid("query");
      refuseOversize(name, Number(c.req.header("content-length")));
      const content = c.req.raw.body ?? new Uint8Array();
      return c.json(await attachments.upload(name, content, include === "true"), 201);
    },
  )
  .post(
    "/documents/fetch",
    about("Fetch a web page or document, for a meeting's `attachments`", DocumentFacts),
    json(FetchRequest),
    async (c) => {
      const { url, include, publicOnly = false } = c.req.valid("json");
      const { fetchDocument } = await import("../../documents/web/download.ts");
      const fetched = await fetchDocument(url, {
        publicOnly: publicOnly || !!c.get("caller").device,
        signal: c.req.raw.signal,
      });
      return c.json(await c.env.app.attachments.keepDownload(fetched, include), 201);
    },
  )
  .get(
    "/documents/:id",
    about("An upload that no meeting has claimed", DocumentFacts),
    async (c) => c.json(await c.env.app.attachments.describe(c.req.param("id"))),
  )
  .get(
    "/documents/:id/preview",
    about("The start of an upload's text", Preview),
    async (c) => c.json(await c.env.app.attachments.preview(c.req.param("id"))),
  )
  .get(
    "/documents/:id/images/:at",
    about("One of an upload's `images`, counted from 0, as members get it", Picture),
    async (c) => {
      const { id, at } = c.req.param();
      return c.json(await c.env.app.attachments.image(id, Number(at)));
    },
  )
  .delete(
    "/documents/:id",
    about("Discard an upload", z.object({ discarded: z.literal(true) })),
    async (c) => {
      await c.env.app.attachments.discard(c.req.param("id"));
      return c.json({ discarded: true });
    },
  )
  .get(
    "/meetings/:id/documents",
    about("Its documents, and whether their text is still kept", Kept),
    async (c) => {
      const { attachments, scheduler, store } = c.env.app;
      const { id, documents } = await scheduler.read(idOf(c));
      return c.json({ kept: await attachments.kept(store.folder(id)), documents });
    },
  )
  .get(
    "/meetings/:id/documents/:document/preview",
    about("The start of a document's text", Preview),
    async (c) => {
      const { attachments, store } = c.env.app;
      return c.json(await attachments.preview(c.req.param("document"), store.folder(idOf(c))));
    },
  )
  .get(
    "/meetings/:id/documents/:document/images/:at",
    about("One of a document's `images`, counted from 0", Picture),
    async (c) => {
      const { attachments, store } = c.env.app;
      const { document, at } = c.req.param();
      return c.json(await attachments.image(document, Number(at), store.folder(idOf(c))));
    },
  )
  .delete("/meetings/:id/documents", about("Remove its documents' text", Kept), async (c) => {
    const { attachments, roster, scheduler, search, store } = c.env.app;
    const { id, documents } = await scheduler.read(idOf(c));
    await scheduler.exclusive(id, async () => {
      await removeKeptResults(store.folder(id));
      await attachments.forget(store.folder(id));
    });
    await roster.calls.forget(id); // Their prompts hold the text.
    await search.refresh(id);
    return c.json({ kept: false, documents });
  });
