import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Catalog } from "../../src/history/catalog.ts";
import { Search } from "../../src/history/search/search.ts";
import { newId, Store } from "../../src/store/store.ts";

export function outlineOf(fields = {}) {
  return {
    id: newId(),
    procedure: "meeting",
    subject: "A question",
    status: "complete",
    createdAt: 1,
    updatedAt: 1,
    seq: 1,
    members: ["Ada", "Bo"],
    verdict: { code: "approved", label: "Approved" },
    simulated: false,
    unapplied: false,
    ...fields,
  };
}

/** A store with its catalog and its search, which indexes what `passages` gives. */
export async function openHistory(dataDir, passages) {
  const store = await Store.open(dataDir);
  const catalog = await Catalog.load(store);
  const search = new Search(dataDir, catalog);
  search.start(passages);
  return { store, catalog, search, close: () => search.indexer.close().then(() => store.close()) };
}

/** Use with `await using`. Each meeting's log holds its passages, as its events. */
export async function scratchStore() {
  const dataDir = await Deno.makeTempDir({ prefix: "moot-store-" });
  let clock = 0;
  const scratch = {
    dataDir,
    async open() {
      Object.assign(scratch, await openHistory(dataDir, scratch.passages));
    },
    async reopen(meanwhile = () => {}) {
      await scratch.close();
      await meanwhile();
      await scratch.open();
    },
    async passages(id) {
      const log = await scratch.store.openLog(id);
      return (await log.read().finally(() => log.close())).map(({ event }) => event);
    },
    async add(text, fields = {}) {
      const outline = outlineOf({ updatedAt: ++clock, ...fields });
      const log = await scratch.store.openLog(outline.id, { create: true });
      await append(log, typeof text === "string" ? [{ field: "brief", text }] : text, clock);
      log.close();
      await scratch.catalog.put(outline);
      return outline.id;
    },
    indexed: () => scratch.search.indexer.idle(),
    find: (search) =>
      scratch.search.find(scratch.catalog.all(), search, { offset: 0, limit: 1000 }),
    ids: async (search) => (await scratch.find(search)).meetings.map(({ id }) => id),
    async [Symbol.asyncDispose]() {
      await scratch.close();
      await Deno.remove(dataDir, { recursive: true });
    },
  };
  await scratch.open();
  return scratch;
}

/** The files under a folder that hold a word, in any case, as UTF-8 or UTF-16. */
export function filesWith(folder, word) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  try {
    return files.filter((path) =>
      Buffer.from(Deno.readFileSync(path)).toString("latin1").replaceAll("\0", "").toLowerCase()
        .includes(word.toLowerCase())
    );
  } catch (error) {
    // A running server renamed a file after the listing, so the listing is out of date.
    if (error instanceof Deno.errors.NotFound) return filesWith(folder, word);
    throw error;
  }
}

/** The same invocation, seeing an empty disk of 24 MiB at `folder`. */
export function onSmallDisk(folder, { command, args }) {
  const mounts = ["--dev-bind", "/", "/", "--size", `${24 * 2 ** 20}`, "--tmpfs", folder];
  return { command: "bwrap", args: [...mounts, "--die-with-parent", command, ...args] };
}

export function smallDiskWorks() {
  const { command, args } = onSmallDisk(import.meta.dirname, { command: "true", args: [] });
  return spawnSync(command, args).status === 0;
}

export async function append(log, events, at) {
  const logged = log.chain(events, at);
  await log.append(logged);
  return logged;
}
