// Lists again the folders in `meetings/` that the catalog lost, and deletes unfinished starts.
import { join } from "node:path";
import { workFolder } from "../host/folders.ts";
import { ifMissing } from "../lib/errors.ts";
import type { Outline } from "../rules/core/outline.ts";
import { outlineOf, type ProceedingEvent, replay } from "../rules/procedures.ts";
import { namesIn, remove } from "../store/files.ts";
import { forgetStarting, removeUnconvened, startingIds } from "../store/new_folder.ts";
import type { Store } from "../store/store.ts";
import type { Catalog } from "./catalog.ts";
import { RECOVERED_TAG } from "./retention.ts";

/** At start-up. Only a folder that is known to be a start cut short is ever deleted. */
export async function recoverUnlisted(store: Store, catalog: Catalog): Promise<void> {
  await removeUnstarted(store, catalog);
  for (const id of catalog.unlisted) {
    const folder = await Deno.stat(store.folder(id)).catch(ifMissing);
    if (!folder?.isDirectory) continue;
    const outline = await outlineFromLog(store, id) ?? unreadable(id, Number(folder.mtime));
    // On a full disk this waits for the next start.
    await catalog.put(outline).then(() => catalog.label(id, { tags: [RECOVERED_TAG] }))
      .catch(console.error);
  }
  await forgetStarting(store);
  // An eval's checkouts are made afresh on resuming, so a crash must leave none.
  for (const { id } of catalog.live().filter(({ procedure }) => procedure === "eval")) {
    await remove(join(workFolder(store.dataDir), id)).catch(console.error);
  }
}

/** Deletes what was kept for meetings that have not reached their first event. */
export async function removeUnstarted(store: Store, catalog: Catalog): Promise<void> {
  for (const id of await startingIds(store)) {
    const names = await namesIn(store.folder(id)).catch(ifMissing) ?? [];
    if (!names.includes("log.kv") && !catalog.get(id)) await removeUnconvened(store, id);
  }
}

async function outlineFromLog(store: Store, id: string): Promise<Outline | null> {
  try {
    const log = await store.openLog<ProceedingEvent>(id);
    const outline = outlineOf(replay(await log.read().finally(() => log.close())));
    return outline.id === id ? outline : null;
  } catch {
    return null;
  }
}

/** Listed, so that the owner can see why it does not open, and delete it. */
const unreadable = (id: string, at: number): Outline => ({
  id,
  procedure: "meeting",
  subject: "A record that cannot be read",
  status: "interrupted",
  createdAt: at,
  updatedAt: at,
  seq: 0,
  members: [],
  verdict: null,
  simulated: false,
  unapplied: false,
});
