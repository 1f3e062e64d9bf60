import { existsSync } from "node:fs";
import * as z from "zod";
import { MAX_FILE_BYTES } from "../../contract/document_limits.ts";
import {
  Cloned,
  FolderPath,
  Inspection,
  InspectRequest,
  Listing,
  Playbook,
  Reviewable,
} from "../../contract/folders.ts";
import { asMeeting } from "../../engine/meeting/steer.ts";
import { DocumentFacts } from "../../rules/core/document.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { PLAYBOOKS } from "../../workspace/playbooks.ts";
import { about, idOf, json, query, routes } from "../context.ts";

const RECENT_FOLDERS = 6;

const BrowseQuery = z.object({ path: z.string().optional() });
const FolderQuery = z.object({ path: FolderPath });
const CloneRequest = z.strictObject({
  url: z.string(),
  branch: z.string().trim().optional().describe("A branch or tag; the default branch without one"),
});
const AttachRequest = z.strictObject({ path: FolderPath, file: z.string() });

export const workspaceRoutes = routes()
  .get(
    "/playbooks",
    about("The ready briefs for a review", z.array(Playbook)),
    (c) => c.json(PLAYBOOKS),
  )
  .get("/workspaces/recent", about("The folders of recent meetings", z.array(z.string())), (c) => {
    const latest = c.env.app.catalog.all().toSorted((a, b) => b.createdAt - a.createdAt);
    const folders = new Set(latest.flatMap(({ folder, simulated }) => !simulated && folder || []));
    return c.json(
      folders.values().filter((path) => existsSync(path)).take(RECENT_FOLDERS).toArray(),
    );
  })
  .get(
    "/workspaces/browse",
    about("The folders in a folder", Listing),
    query(BrowseQuery),
    async (c) => {
      const { browse } = await import("../../workspace/browse.ts");
      return c.json(await browse(c.req.valid("query").path, c.env.app.store.dataDir));
    },
  )
  .get(
    "/workspaces/changes",
    about("The changes that a folder has to review, the likeliest first", z.array(Reviewable)),
    query(FolderQuery),
    async (c) => {
      const { reviewableIn } = await import("../../workspace/reviewable.ts");
      return c.json(await reviewableIn(c.req.valid("query").path, c.env.app.store.dataDir));
    },
  )
  .post(
    "/workspaces/inspect",
    about("Inspect a folder, and test the sandboxes", Inspection),
    json(InspectRequest),
    async (c) => {
      const { store, roster } = c.env.app;
      const { inspectWorkspace } = await import("../../security/inspect.ts");
      const types = (await roster.connections.list()).map(({ type }) => type);
      const clis = (["codex", "claude"] as const).filter((cli) => types.includes(cli));
      return c.json(await inspectWorkspace(c.req.valid("json"), store.dataDir, ["moot", ...clis]));
    },
  )
  .post(
    "/workspaces/clone",
    about("Clone a repository, or refresh its clone", Cloned),
    json(CloneRequest),
    async (c) => {
      const { cloneRepository } = await import("../../workspace/clone.ts");
      return c.json(
        await cloneRepository(c.req.valid("json"), c.env.app.store.dataDir, c.req.raw.signal),
      );
    },
  )
  .post(
    "/workspaces/attach",
    about("Read a folder's binary document as an attachment", DocumentFacts),
    json(AttachRequest),
    async (c) => {
      const { store, attachments } = c.env.app;
      const { path, file } = c.req.valid("json");
      const { documentBytes } = await import("../../security/inspect.ts");
      const bytes = await documentBytes(path, file, store.dataDir, MAX_FILE_BYTES);
      return c.json(await attachments.upload(file, bytes), 201);
    },
  )
  .get("/meetings/:id/change", about("The diff as it was reviewed", "text/x-diff"), async (c) => {
    const { scheduler, store } = c.env.app;
    const { id, workspace } = asMeeting(await scheduler.read(idOf(c)));
    if (!workspace?.change) throw new Refusal("not-found", "This meeting reviewed no change.");
    const { readDiff } = await import("../../workspace/diffs.ts");
    return c.body(await readDiff(store.folder(id), workspace.change.diff), 200, {
      "content-type": "text/x-diff; charset=utf-8",
      "content-disposition": `attachment; filename="moot-${id}.diff"`,
    });
  });
