// Run by full_disk_test.ts, with a small disk of its own mounted at the folder given.
import assert from "node:assert/strict";
import { join } from "node:path";
import { append, filesWith, openHistory, outlineOf } from "./support.ts";

const [disk] = Deno.args;
const ballast = join(disk, "ballast");
const fill = () => assert.rejects(Deno.writeFile(ballast, new Uint8Array(2 ** 25)), /No space/);
const passages = () => [{ field: "brief", text: "about a quokka" }];
const found = async (data) =>
  (await data.search.find(data.catalog.all(), "quokka", { offset: 0, limit: 9 })).meetings.length;

let data = await openHistory(join(disk, "data"), passages);
const outline = outlineOf({ subject: "quokka" });
await data.catalog.put(outline);
const log = await data.store.openLog(outline.id, { create: true });
const before = await append(log, ["before"], 1);
await data.search.indexer.idle();

await fill();
await assert.rejects(append(log, ["x".repeat(2e6)], 2), { code: "no-room" });
await assert.rejects(append(log, ["x".repeat(1e5)], 2), { code: "no-room" });
await assert.rejects(data.catalog.put(outlineOf()), { code: "no-room" });
await assert.rejects(data.catalog.label(outline.id, { name: "lost" }), { code: "no-room" });
assert.deepEqual(await log.read(), before);
assert.deepEqual(data.catalog.all().map(({ title }) => title), ["quokka"]);
assert.equal(await found(data), 1);

await Deno.remove(ballast);
const after = await append(log, ["after"], 3);
assert.deepEqual(await log.read(), [...before, ...after]);
log.close();
await data.close();

// Starting, reading and deleting are how an owner gets out of this, so they must work.
await fill();
data = await openHistory(join(disk, "data"), passages);
await Deno.writeFile(ballast, new Uint8Array(2 ** 20), { append: true }).catch(() => {});
assert.equal(await found(data), 1);
await data.search.indexer.erase(outline.id);
await data.close();
assert.deepEqual(filesWith(join(disk, "data"), "quokka"), []);
console.log("survived");
