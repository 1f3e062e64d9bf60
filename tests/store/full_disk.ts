// Run by full_disk_test.ts, with a small disk of its own mounted at the folder given.
import assert from "node:assert/strict";
import { join } from "node:path";
import { Store } from "../../src/store/store.ts";
import { append, filesWith, outlineOf } from "./support.ts";

const [disk] = Deno.args;
const ballast = join(disk, "ballast");
const fill = () => assert.rejects(Deno.writeFile(ballast, new Uint8Array(2 ** 25)), /No space/);
const passages = () => [{ field: "brief", text: "about a quokka" }];
const found = async (store) =>
  (await store.search.find(store.catalog.all(), "quokka", { offset: 0, limit: 9 })).meetings.length;

let store = await Store.open(join(disk, "data"));
store.search.start(passages);
const outline = outlineOf({ subject: "quokka" });
await store.catalog.put(outline);
const log = await store.openLog(outline.id, { create: true });
const before = await append(log, ["before"], 1);
await store.search.indexer.idle();

await fill();
await assert.rejects(append(log, ["x".repeat(2e6)], 2), { code: "no-room" });
await assert.rejects(append(log, ["x".repeat(1e5)], 2), { code: "no-room" });
await assert.rejects(store.catalog.put(outlineOf()), { code: "no-room" });
await assert.rejects(store.catalog.label(outline.id, { name: "lost" }), { code: "no-room" });
assert.deepEqual(await log.read(), before);
assert.deepEqual(store.catalog.all().map(({ title }) => title), ["quokka"]);
assert.equal(await found(store), 1);

await Deno.remove(ballast);
const after = await append(log, ["after"], 3);
assert.deepEqual(await log.read(), [...before, ...after]);
log.close();
await store.close();

// Starting, reading and deleting are how an owner gets out of this, so they must work.
await fill();
store = await Store.open(join(disk, "data"));
store.search.start(passages);
await Deno.writeFile(ballast, new Uint8Array(2 ** 20), { append: true }).catch(() => {});
assert.equal(await found(store), 1);
await store.remove(outline.id);
await store.close();
assert.deepEqual(filesWith(join(disk, "data"), "quokka"), []);
console.log("survived");
