import type { Roster } from "../connections/roster.ts";
import type { Attachments } from "../documents/attachments.ts";
import type { Catalog } from "../history/catalog.ts";
import type { History } from "../history/history.ts";
import type { Store } from "../store/store.ts";
import type { Scheduler } from "./scheduler.ts";

/** What it takes to start or restart a proceeding. The server puts it together. */
export interface Engine {
  store: Store;
  catalog: Pick<Catalog, "resolve" | "all">;
  roster: Roster;
  scheduler: Scheduler;
  attachments: Attachments;
  history: Pick<History, "makeRoom">;
}
